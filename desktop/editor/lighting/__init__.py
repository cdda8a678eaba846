"""Lighting a map.

- lamps, switches, light_areas: the tools
- lamp_fields: the rows that the lamp tool and the Selection tab share
- preview: a lamp's light, rings and wires before it is put down
- time_of_day: day, dusk and night, in Prep and in Play
"""
