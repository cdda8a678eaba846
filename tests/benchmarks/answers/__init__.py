"""How soon the window answers a GM, beside the last release. See the README in the folder above."""
