"""What can be asked of a floor: sight, light, cover, templates, paths, rooms and remembered ground."""
