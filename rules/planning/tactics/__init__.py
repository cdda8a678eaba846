"""What a combatant does with its go, under any rule system. Suggestions and rehearsals both play by it.

- beliefs, nerve: what it knows of its foes, and whether it is beaten
- matchups, weapons: what each weapon does to each foe at each distance, and which to use
- ground/: the places worth standing, and the ways to them
- prospects: what a shooter could do from each position, and what would be done to it there
- shooting_positions, closing_in, armies, searching, fleeing: the kinds of move, among which manoeuvre chooses
- acting: what it does once it has moved
- go: all of that as one action
"""
