"""An encounter's file, its recovery copies, and opening whatever a GM names."""
