"""One attack, worked out once for the card, the odds and the roll."""

from dataclasses import dataclass
from functools import cached_property

from maps.body import LOCATIONS, Location
from maps.facts import LineOfFire
from rules import ground
from rules.asking import Option, options
from rules.fudge.blanks import Risk, risk_of
from rules.fudge.damage import damage_check
from rules.fudge.defence import ATTACK, Alertness, Defence, Threat, can_parry, defence_of
from rules.fudge.distance import band_of, reach_of
from rules.fudge.fight import Fighter, Fray, footing
from rules.fudge.ladder import POOR, rated, word
from rules.fudge.offence import against, cover, own_reasons
from rules.fudge.settings import Rules
from rules.fudge.traits import hopeless, rating
from rules.fudge.turn_order import has_turn_to_spare
from rules.fudge.wielding import Card, Use, is_empty, use_for
from rules.fudge.wounds import is_out, one_shot
from rules.locations import as_location, laid_open, location_options, showing
from rules.modifiers import Check
from rules.orders import Choice, Order

_ALERTNESS = options(map="As the map says", aware="Aware", unseen="Cannot see the attacker", unaware="Unaware")
_ALERT: dict[str, Alertness] = {"aware": "aware", "unseen": "unseen", "unaware": "unaware"}


@dataclass(frozen=True)
class Attack(Threat):
    order: Order
    check: Check
    risk: Risk
    defence: Defence
    alertness: Alertness
    notice: Check | None
    """From behind: the roll that the target must make to get that defence."""
    called: Location | None
    reaction: str
    """A defence out of turn: "ask", "dodge", "parry" or "none"."""
    choices: tuple[Choice, ...]

    @cached_property
    def caught_out(self) -> Defence:
        """What is left to a target who fails to notice."""
        return defence_of(self, "unaware", "unaware")

    @property
    def ruled_line(self) -> LineOfFire:
        return _as_ruled(self.line, self.order)

    @property
    def open_to_it(self) -> tuple[Location, ...]:
        return showing(self.ruled_line.exposed) or LOCATIONS

    @property
    def obstacle(self) -> str:
        """Why the rules do not allow it from here."""
        if not self.line.seen:
            return f"{self.who.name} cannot see {self.target.name}."
        return out_of_range(self.encounter.rules, self.use, self.band)

    def damage(self, location: Location) -> Check:
        return damage_check(self.encounter, self.who, self.target, self.use, location, self.overrides)


def _as_ruled(line: LineOfFire, order: Order) -> LineOfFire:
    """Switching cover off opens every location."""
    return laid_open(line) if (ATTACK, "cover") in order.overrides.off else line


def out_of_range(rules: Rules, use: Use, band: int) -> str:
    nearest, farthest = use.span
    if band > farthest:
        reach = "an arm's length" if farthest == POOR else f"{reach_of(rules, farthest):g} m"
        return f"Too far: {use.weapon.name} reaches {reach}."
    return f"Too close: {use.weapon.name} needs {word(nearest)} distance or more." if band < nearest else ""


def cannot_use(rules: Rules, use: Use) -> str:
    return f"{use.weapon.name} is empty. Reload it." if is_empty(rules, use.carried) else ""


def cannot_target(who: Fighter, target: Fighter | None) -> str:
    if target is None or target.id == who.id:
        return "Click a target."
    if target.character.army:
        return "One person cannot fight an army. Give its foe the heroes' bonus instead."
    return f"{target.name} is on another floor." if target.floor != who.floor else ""


def out_of_sight(encounter: Fray, who: Fighter, target: Fighter) -> bool:
    """Whether the target cannot see its attacker, which only the Difficulty To Be Hit asks."""
    return not (encounter.rules.options.opposed or ground.seen_by(encounter, target, [who])[0])


def _alertness(threat: Threat, unseen: bool) -> Alertness | None:
    """None where it hangs on a Perception roll."""
    if threat.who.hiding or is_out(threat.target.character, threat.encounter.rules):
        return "unaware"
    if threat.line.from_behind:
        return None
    blind = threat.line.eyes_hidden and not threat.encounter.rules.options.opposed
    return "unseen" if unseen or blind else "aware"


def _notice(threat: Threat) -> Check:
    rules, target = threat.encounter.rules, threat.target
    reasons = rating(threat.encounter, target, rules.roles.perception)
    return rated(f"notice:{target.id}", f"Notices on {word(rules.combat.notice)}", threat.overrides, *reasons)


def _called(card: Card, rules: Rules, target: Fighter, line: LineOfFire) -> Location | None:
    gaps = any(piece.covers != "all" for piece in target.character.armour)
    if rules.options.called == "never" or one_shot(target.character, rules) or not (rules.options.locational or gaps):
        return None
    among = (Option("anywhere", "Anywhere"), *location_options(showing(line.exposed)))
    return as_location(card.pick("called", "Aim at", among))


def reactions(threat: Threat) -> tuple[Option, ...]:
    """The defences that the target could give up its turn for, were it aware."""
    encounter, target = threat.encounter, threat.target
    standing = footing(encounter, target.id)
    if not encounter.rules.options.out_of_turn or standing.guard or not has_turn_to_spare(encounter, target):
        return ()
    return options(dodge="Dodge", parry="Parry") if can_parry(encounter, target, threat.use) else options(dodge="Dodge")


def plan(encounter: Fray, order: Order, supposed: LineOfFire | None = None, unseen: bool = False) -> Attack:
    """`supposed` takes the place of what the map says, and `unseen` then says that the target cannot see back."""
    rules, who, target = encounter.rules, encounter.combatant(order.actor), encounter.combatant(order.target)
    line = supposed or ground.line(encounter, who, target)
    grappling = target.id == footing(encounter, who.id).grabbing or who.id == footing(encounter, target.id).grabbing
    band = band_of(rules, line, grappling and line.adjacent)
    use, card = use_for(encounter, who, order, band), Card(order)
    threat = Threat(encounter, who, target, use, line, band, order.overrides)
    called = _called(card, rules, target, _as_ruled(line, order))
    alertness = _ALERT.get(card.pick("alertness", "Target is", _ALERTNESS))
    alertness = alertness or _alertness(threat, unseen if supposed else out_of_sight(encounter, who, target))
    notice = None if alertness else _notice(threat)
    if notice and hopeless(notice):
        alertness, notice = "unaware", None
    defence, reaction = defence_of(threat, alertness or "aware"), "none"
    if alertness != "unaware" and (among := reactions(threat)):
        reaction = card.pick("reaction", "Out of turn", (Option("ask", "Ask"), Option("none", "No defence"), *among))
    reasons = [*own_reasons(encounter, who, use, band), *against(encounter, use, target, line.from_behind)]
    # Those who trade blows are hindered alike by what stands between them.
    check = rated(ATTACK, "Attack", order.overrides, *reasons, None if defence.reply else cover(rules, line))
    return Attack(
        **vars(threat),
        order=order,
        check=check,
        risk=risk_of(encounter, who, use),
        defence=defence,
        alertness=alertness or "aware",
        notice=notice,
        called=called,
        reaction=reaction,
        choices=(*use.choices, *card.choices),
    )
