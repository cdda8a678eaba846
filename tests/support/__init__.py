"""Builders, drivers and oracles that several folders of tests share.

- floors, stage, play: under any rule system, build a floor, put a cast on it, and carry out actions
- fnff, fnff2020, fudge: small fights under one rule system
- ready: scenes for one subject each, such as night, guards or a campaign
- driver, phones: work the window as a GM does, and a phone as a player does
- oracles, random_play: answers to compare with, and play at random
"""
