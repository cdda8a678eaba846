"""What happens in play. No Qt: usable from a Python prompt."""
