"""An encounter as it is saved, and the scene that a display draws.

- encounter, events: the encounter and its log
- briefing, watch, triggers, rulings: orders and leads, guards, triggers and standing rulings
- knowledge, story, marks, handouts, framing: what the players know and are shown
- view, cues, inset, seats: what a display is given to draw
"""
