"""Dice: how they are written, asked for and modified, and their exact odds.

- notation: writing and typing dice
- asking, handfuls: who answers a roll or a choice, and which rolls are typed together
- modifiers: checks and their reasons
- odds: exact chances
"""
