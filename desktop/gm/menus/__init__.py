"""The menu bar, the commands that belong to no feature, and the pages of Help."""
