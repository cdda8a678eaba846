"""The theme, icons, keys and settings that every window shares."""
