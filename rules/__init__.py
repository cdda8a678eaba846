"""Encounters and the rules that change them. Nothing here needs a window."""
