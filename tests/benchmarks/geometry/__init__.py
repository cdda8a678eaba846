"""Sight, cover, paths, edits to a map and finding walls, with no window."""
