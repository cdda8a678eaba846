"""Changing a map: drawing, picking, moving and tagging its things, and finding its faults."""
