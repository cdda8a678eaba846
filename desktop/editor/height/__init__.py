"""Floors one above another.

- stairs: stairs, ladders and lifts
- slabs: what there is to stand on, and which rooms have a roof
- ghost: the floor below, to draw by
"""
