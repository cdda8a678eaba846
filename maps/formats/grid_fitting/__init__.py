"""Fitting a grid to a picture, from the lines that are drawn on it or from the GM's two marks."""
