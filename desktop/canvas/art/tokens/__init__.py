"""Tokens: people and armies seen from above, their weapons, and the base and badges round them."""
