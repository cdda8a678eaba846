"""The tools that draw walls, doors, props, areas and labels."""
