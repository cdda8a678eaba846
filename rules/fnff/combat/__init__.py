"""An attack, from its modifiers to the wound.

- situation, plan: an order in its setting, and what is made of it
- attack, fire_modes: the attack roll, called shots, bursts and full auto
- defence, range_bands, cover, facing: the number to beat, and surprise from behind
- area_fire, bystanders: who else is caught
- damage: location, armour and the wound
- exchange, outcomes: playing it all out, and its exact odds
"""
