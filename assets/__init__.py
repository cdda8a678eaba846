"""Art and theme, read through importlib.resources."""
