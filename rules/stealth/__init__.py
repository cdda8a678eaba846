"""Guards under any rule system: what they see and hear, what they make of it, and the triggers that wait on it.

- guards, house_rules: who is on watch, and the numbers
- spotting, noise, blackout: what guards see and hear, and lamps that go out
- triggers, ambush: what waits on an alarm, and how the fight begins
- follow_up: all of that after each action
- watched_ground: where a guard would see someone, for the GM's map

A combatant is a guard if it has a `watch`. Nothing here touches an encounter that has neither guards nor triggers.
"""
