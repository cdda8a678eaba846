"""Changing a map: drawing, picking, moving and tagging its things, and finding its faults.

- edits, floors, scaling: changing a floor or the whole map
- heights: elevations, slabs and roofs
- lamps, daylight: kinds of lamp, circuits, and the time of day
- outlines, snapping, openings, objects: drawing
- picking, transforms, tagging: finding, moving and describing things
- gaps: cracks that let sight through
"""
