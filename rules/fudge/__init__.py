"""Fudge."""
