"""How each thing on the map looks.

- floor, tokens: the things of a floor, and combatants
- light, fire, fight_marks: what lies on the ground
- roles, emblems, wounds, materials: the looks of figures, sides, wounds and materials
- drawings, soft, fields, clouds: the means of drawing them
"""
