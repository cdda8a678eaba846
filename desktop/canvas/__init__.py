"""Draws a scene, for the GM, the table and exports alike.

- map_view, camera, pointer: the widget and its input
- renderer, frame, sprite, pictures: composing and painting
- layers: the floor, fog, figures, tokens and captions
- effects: what happens between one scene and the next
- art: how each thing looks
"""
