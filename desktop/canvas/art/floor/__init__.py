"""How the things of a floor look: its ground, walls, doors, props, ladders and lamps."""
