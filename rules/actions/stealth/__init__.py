"""What the GM does before the shooting: posting guards, making noises and setting triggers."""
