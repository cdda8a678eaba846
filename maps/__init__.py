"""What a map is, and the facts that its geometry reports. No Qt and no game rules.

- base: errors, limits, frozen models, caches and safe files
- model: a map as it is saved, with bodies and grids
- geometry: a floor as arrays of panels
- queries: sight, cover, templates, paths, rooms and fog
- height: floors one above another
- editing: changing a map
- formats, tracing: maps from other programs, and walls found in a plain picture
"""
