"""Files as each version of Enfilade saved them. Those of a released version never change."""
