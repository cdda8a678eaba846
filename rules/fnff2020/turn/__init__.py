"""Whose go it is, and how far each can move."""
