"""What is saved: characters, weapons, wounds, house rules and the state of a fight."""
