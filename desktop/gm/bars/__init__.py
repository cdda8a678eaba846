"""The strips round the map: the tools, the order of play, the status line and the log."""
