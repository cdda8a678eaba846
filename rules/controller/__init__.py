"""The game in progress: the encounter, its undo list and the action that waits for dice. It needs no window."""
