"""Draws a scene, for the GM, the table and exports alike."""
