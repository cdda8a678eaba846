"""Armour in layers: what they stop together, and how they wear."""

from collections.abc import Iterable

from maps.model.body import Location
from rules.fnff2020.model.character import Character
from rules.fnff2020.model.gear import Layer
from rules.fnff2020.model.house_rules import Rules


def layered(stops: Iterable[int], rules: Rules) -> int:
    """What layers stop together, taken from the inside out.

    Two give the greater, and a bonus that is larger the closer they are. It is never more than the lesser [house].

    >>> from rules.fnff2020.model.house_rules import BOOK
    >>> layered([14, 20], BOOK.defaults), layered([4, 10], BOOK.defaults), layered([4, 2], BOOK.defaults)
    (24, 14, 6)
    """
    total = 0
    for layer in stops:
        lesser, greater = sorted((total, layer))
        bonus = next((row.bonus for row in rules.layering if greater - lesser <= row.up_to), 0) if lesser else 0
        total = greater + (min(bonus, lesser) if rules.layers.bonus_limited else bonus)
    return total


def places_that_count(who: Character, location: Location, rules: Rules) -> list[int]:
    """The places of the worn layers that count on a location: the best three, of which at most one is hard."""
    counted: list[int] = []
    for place in sorted(range(len(who.armour)), key=lambda place: -who.armour[place].at(location)):
        layer, hard = who.armour[place], sum(who.armour[other].hard for other in counted)
        if layer.at(location) and len(counted) < rules.layers.most and hard + layer.hard <= rules.layers.most_hard:
            counted.append(place)
    return sorted(counted)


def layers_at(who: Character, location: Location, rules: Rules) -> list[Layer]:
    """The layers on a location, from the inside out: cyberware, and then what is worn."""
    built_in: list[Layer] = [piece for piece in who.cyberware if piece.at(location)]
    return built_in + [who.armour[place] for place in places_that_count(who, location, rules)]


def stopping_power(who: Character, location: Location, rules: Rules, blade: bool = False, cover: int = 0) -> int:
    """What a location's armour stops. A blade halves each soft layer, and cover is the outermost layer."""
    stops = (
        layer.at(location) // (rules.damage.blade_divisor if blade and not layer.hard else 1)
        for layer in layers_at(who, location, rules)
    )
    return layered((*stops, cover), rules)


def pierced(who: Character, location: Location, rules: Rules) -> Character:
    """The character after a hit has gone through the armour on a location, where each layer loses a point."""

    def worn(layer: Layer) -> Layer:
        return layer.but(**{location: max(layer.at(location) - rules.layers.wear, 0)}) if layer.at(location) else layer

    return who.but(armour=tuple(map(worn, who.armour)), cyberware=tuple(map(worn, who.cyberware)))
