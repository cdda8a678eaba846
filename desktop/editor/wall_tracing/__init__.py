"""Finding the walls in a floor's picture.

- pixels: a decoded picture as the tracer wants it
- search: what has been pointed out so far
- tool: the strokes, the slider and the button that accepts
"""
