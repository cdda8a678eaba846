"""What the two editions of Friday Night Firefight share. It is no rule system itself.

It has the shape of one, and each edition builds on the folder of the same name. A rule is here only if both editions
play it alike, with at most a number or a skill between them.
"""
