"""The windows and the command line: the only package that imports Qt."""
