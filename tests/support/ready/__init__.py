"""Ready scenes, each for the tests of one subject."""
