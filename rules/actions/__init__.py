"""Everything that can be done to an encounter. Each action is a value with a label and a `run` for the engine.

- fight, movement, lights: playing a fight, getting about, and working switches
- hazards, rulings, groups, marks: the GM's own hand in it
- combatants, briefings, stealth: who is there, their orders, and guards and triggers
- prep, rescale, switching: changing the map, its scale and the rules
- showing: what the players are shown
- between_fights: healing and supplies
"""
