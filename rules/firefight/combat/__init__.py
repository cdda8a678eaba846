"""The steps of an attack that are alike: checks, range bands, hits and their locations.

- situation, plan: an order in its setting, and what is made of it
- tasks: task rolls and opposed rolls
- range_bands, darkness: range, and poor light
- ammunition, area_fire: rounds spent and rounds that hit, and fire at an area
- hits, hazards: hit locations and damage dice, and damage from no attack
"""
