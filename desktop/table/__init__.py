"""The table window. It is handed scenes, and knows nothing of the encounter."""
