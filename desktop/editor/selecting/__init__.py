"""Selecting what is on the map, and changing it by drags and in the Selection tab."""
