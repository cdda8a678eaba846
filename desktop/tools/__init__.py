"""What the pointer does on the GM's map. One tool is in hand at a time."""
