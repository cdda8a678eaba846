"""Opening, saving and recovering encounters.

- commands, saving, exporting, new_encounter: the File menu
- autosave, locks, recovery_page: never losing work
- new_maps: the pages for making and importing maps
"""
