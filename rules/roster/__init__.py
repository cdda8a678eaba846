"""People between encounters: the roster, spreadsheets of combatants and weapons, and putting them on a map."""
