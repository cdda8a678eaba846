"""Cold Chain: three fights in one night, with one party.

- crew: the party
- forecourt, office, lab: the encounters, in the order of play
"""

from rules.model.encounter import Encounter
from rules.samples.campaign import forecourt, lab, office


def build() -> Encounter:
    return forecourt.build()


def later() -> list[Encounter]:
    return [office.build(), lab.build()]
