"""The actions that both editions offer. Each edition lists them in its own `offers.py`."""
