"""Sheets, the rules page and the sides: forms that a rule system describes as data."""
