"""What the players know, as it is saved."""

from maps.frozen import Frozen


class Knowledge(Frozen):
    pass
