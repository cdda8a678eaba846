"""Gear, saves, and what both editions keep of a character, a fight and the house rules."""
