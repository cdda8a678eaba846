"""Floors to test on: built by hand, built at random, or painted as pictures."""
