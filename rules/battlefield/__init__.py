"""What every rule system asks of the map: who perceives whom, where they can go, and what fire covers.

- distances, bodies, vehicles, falls, fall_rules: where people stand, and how they get up and down
- lighting, fires: the light in a fight, and burning ground
- perception, targets, landmarks: who sees whom, and what can be aimed at
- leads: where each side last saw or heard its foes
- gunfire, fire_rules: what a shot or an area of fire hits
- destruction: blasts, and things that break
- rulings: the GM's standing modifiers
"""
