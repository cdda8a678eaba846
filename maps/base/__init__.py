"""What everything else builds on: errors, limits, frozen models, caches and reading files."""
