"""What the players' characters see, remember and are allowed to be shown."""
