"""What the players' characters see, remember and are allowed to be shown.

- sight, ground, other_floors: what the party sees now
- memory, names, known_marks, whereabouts: what it remembers
- witness, seen_walks: what it sees of an action while that happens
- working_copy, reach: asking the rules with nobody unseen in the answer
- player_view, told: all that a player may be sent
"""
