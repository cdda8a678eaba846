"""The working parts under the queries: a floor as arrays of upright panels, and the sums on them.

- panels, walls, solids, plates: what a floor is turned into
- floor: all of those together, and the caches
- viewpoint, eye_level, sweep, silhouette, occluders: what an eye sees
- movement, blockers, lattice: where a walker can go
"""
