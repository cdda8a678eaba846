"""What a GM feels in the real windows: starting, dragging, doors, effects, night, phones and a long evening."""
