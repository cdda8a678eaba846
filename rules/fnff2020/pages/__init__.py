"""The sheet, the rules page, spreadsheet columns and ready-made combatants."""
