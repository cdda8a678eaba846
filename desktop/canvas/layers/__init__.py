"""The layers of a scene, from the floor up to the captions.

- floors, backdrop, floor_tile, below: the floor in tiles, and the one that shows under it
- light, fog, fog_edge, coverage: what lights it and what hides it
- overlay, figures, marks, lettering: what is drawn and written on the ground
- tokens, captions: the combatants, and the words round them
"""
