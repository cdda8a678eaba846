"""Shows what happens between one scene and the next, from its cues and the two finished pictures."""
