"""Light and darkness in a fight, and the senses that see without light."""
