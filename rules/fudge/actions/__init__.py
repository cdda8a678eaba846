"""What a combatant can be told to do, with one file for each subject of the rules.

To add an action, write a `FudgeAction` beside its rule and name it in the list in `offers.py`. The shortest one to copy
is `DEFEND` in `defending.py`. A comment that names a rule gives its source in brackets: the Fudge SRD, one of the four
articles (Firefight!, Wounds and Options, Death Munchkin, Battles), or "house" where they are silent.
"""
