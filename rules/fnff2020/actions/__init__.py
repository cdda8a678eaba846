"""What a combatant can be told to do. `offers` lists it all."""
