"""The parts of `System` that serve one feature each. A rule system provides them all."""
