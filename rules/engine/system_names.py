"""The rule systems' keys and names. It imports nothing, so that the command line's help can list them at once."""

NAMES = {"fnff": "Friday Night Firefight", "fnff2020": "Friday Night Firefight 2020", "fudge": "Fudge"}

FIRST_SYSTEM = next(iter(NAMES))
