"""What lasts from one go to the next."""
