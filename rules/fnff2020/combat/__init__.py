"""An attack, from its modifiers to the wound.

- situation, plan: an order in its setting, and what is made of it
- attack, modifiers, fire_modes: the roll with a gun, all that is added to it, bursts and full auto
- melee: the roll hand to hand
- fumbles: the fumble table, and jams
- cover, damage: what hides a location, armour and the wound; layers of armour add up in `model.armour`
- exchange, outcomes: playing it all out, and its exact odds
"""
