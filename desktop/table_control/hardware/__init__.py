"""The displays that are plugged in: finding them, keeping the table's window on one, and keeping them awake."""
