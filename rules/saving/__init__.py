"""A campaign's file, its recovery copies, and opening whatever a GM names.

- saves, archive, layout, migrations, validation: the .enfilade file
- encounters, store: a campaign's other encounters
- opening, placeholders: opening a file, a map or a sample
- recovery: unsaved work
"""
