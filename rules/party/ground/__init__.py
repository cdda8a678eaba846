"""The ground and the things on it, as far as the party makes them out or remembers them."""
