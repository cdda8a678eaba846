"""The GM's say in what the players are shown: fog, handouts, and what the table tells."""
