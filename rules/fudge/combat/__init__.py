"""An attack, from its modifiers to the wound.

- wielding, offence: the weapon and how it is used, and the attacker's modifiers
- defence, awareness: what the attack must beat, and noticing a foe behind
- blanks, mishaps: empty guns, jams, Ammo Dice, fumbles and broken weapons
- spraying, bystanders: who else is caught
- hit_location, damage: where it lands, and the wound
- attack_plan, attack_odds, attack_roll: all of that for the card, the odds and the roll
- blasts, hazards: explosives, and damage from no attack
"""
