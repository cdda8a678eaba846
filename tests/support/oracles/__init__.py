"""Slow and obvious ways to the same answers, which share no code with the real thing."""
