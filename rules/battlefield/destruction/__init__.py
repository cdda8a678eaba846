"""Explosions, thrown flares and smoke, and the breaking of things."""
