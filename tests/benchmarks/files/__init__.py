"""Opening, importing, saving and autosave."""
