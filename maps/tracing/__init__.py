"""Finding the walls in a plain picture, from a stroke along one of them or a click inside a room.

- lamplight: the picture without the light and shade that are painted into it
- raster: the picture at a fixed number of pixels to a square
- styles: what the wall under a stroke looks like in cross-section
- matching: how like that each pixel of the picture is
- limit: how unlike it a wall may be
- centre_lines: from a mask of pixels to lines
- straightening: from wobbly lines to straight runs, corners that meet, and doors
- rooms: the edge of the ground round a click
- tracer: the walls like those under some strokes, in metres
- proposal: all that the GM has pointed out, as the walls and doors that a floor still lacks
"""
