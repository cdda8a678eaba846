"""The right-hand panel: the selected combatant, the card and the last result."""
