"""Everything that can be done to an encounter. Each action is a value with a label and a `run` for the engine."""
