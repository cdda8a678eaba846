"""A map as it is saved, and the plain values that describe bodies, grids and lines of fire."""
