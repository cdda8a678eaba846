"""The table window. It is handed scenes, and knows nothing of the encounter.

- window, renderer: showing a frame
- profile, pattern: measuring a display
- banners, seats, edge_arrows, edge_room: what is written along the edges
- inset, handout: another floor in a corner, and a picture in place of the map
"""
