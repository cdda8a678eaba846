"""The windows and the command line: the only package that imports Qt."""

__version__ = "0.2.0"
