"""From an encounter to what each display draws."""
