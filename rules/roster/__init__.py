"""People between encounters: the roster, spreadsheets of combatants and weapons, and putting them on a map.

- store: the roster file
- sheets, xlsx, headers, reading, actors: importing a spreadsheet or a Foundry character
- writing, details: exporting one
- placing: putting combatants on a map
"""
