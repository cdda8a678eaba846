"""The tools with which the GM lifts the fog and draws for the players."""
