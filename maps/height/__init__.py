"""Floors one above another.

- levels: how high each floor is, and which are open to one another
- slabs, roofs: what lies flat between them
- stack: several floors as one geometry, of which all of sight and fire can be asked
- spill: light from the lamps of another floor
- side_view: a shot drawn from the side
- drops: what is underfoot, and where a fall ends
"""
