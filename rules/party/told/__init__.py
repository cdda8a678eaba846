"""What the players are told: the parts of their view, the news of each action and the story of the fight."""
