"""One attack, worked out once for the card, the odds and the roll."""

from dataclasses import dataclass
from functools import cached_property

from maps.model.body import LOCATIONS, Location
from maps.model.facts import LineOfFire
from rules.battlefield import perception
from rules.battlefield.gunfire.in_the_way import stopping_power
from rules.battlefield.gunfire.locations import as_location, laid_open, location_options, showing, without_slivers
from rules.battlefield.targets import barrier_problem, target_problem
from rules.dice.asking import Option, options
from rules.dice.modifiers import Check
from rules.engine.orders import Choice, Order
from rules.fudge.combat.awareness import is_aware_of
from rules.fudge.combat.blanks import Risk, risk_of
from rules.fudge.combat.damage import damage_check
from rules.fudge.combat.defence import ATTACK, Alertness, Defence, IncomingAttack, can_parry, defence_of
from rules.fudge.combat.offence import against, cover, own_reasons, poor_light
from rules.fudge.combat.wielding import OrderChoices, Use, use_for
from rules.fudge.model.distance import band_of, shot_difficulty, shots_have_a_difficulty
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, combat_state
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.in_hand import is_empty
from rules.fudge.model.ladder import IMPOSSIBLE, POOR, rated, rungs, shift, word
from rules.fudge.model.traits import hopeless, rating
from rules.fudge.model.wounds import is_out, one_shot
from rules.fudge.turn.turn_order import has_turn_to_spare

_ALERTNESS = options(map="As the map says", aware="Aware", unseen="Cannot see the attacker", unaware="Unaware")
_ALERT: dict[str, Alertness] = {"aware": "aware", "unseen": "unseen", "unaware": "unaware"}


@dataclass(frozen=True)
class Attack(IncomingAttack):
    """An attack with everything settled but the dice."""

    order: Order
    check: Check
    risk: Risk
    defence: Defence
    alertness: Alertness
    notice: Check | None
    """From behind or from the dark: the roll that the target must make to get that defence."""
    called: Location | None
    reaction: str
    """A defence out of turn: "ask", "dodge", "parry" or "none"."""
    choices: tuple[Choice, ...]
    through: bool = False
    """It is fired through cover, which then counts as armour (house default)."""

    @cached_property
    def caught_out(self) -> Defence:
        """The defence that is left to a target who fails to notice the attack."""
        return defence_of(self, "unaware", "unaware")

    @property
    def ruled_line(self) -> LineOfFire:
        """The line of fire, with the GM's ruling on cover."""
        return _as_ruled(self.encounter, self.line, self.order)

    @property
    def open_to_it(self) -> tuple[Location, ...]:
        """The locations that the attack can strike."""
        if self.through:
            return LOCATIONS
        return showing(self.ruled_line.exposed) or LOCATIONS

    @property
    def obstacle(self) -> str:
        """Why the rules do not allow the attack from here. It is empty if they do."""
        if too_far := out_of_range(self.encounter.rules, self.use, self.band, self.line):
            return too_far
        if not (self.line.seen or self.through):
            return f"{self.who.name} cannot see {self.target.name}."

        # A blow or a grab needs a clear way at arm height (house default).
        return barrier_problem(self.encounter, self.who, self.target) if self.use.melee and self.line.obstacles else ""

    def damage(self, location: Location) -> Check:
        """The damage factors of a hit on this location."""
        stops = stopping_power(self.ruled_line, self.encounter.rules.toughness, self.through)[location]
        stopped = None if self.use.melee else shift("stopped", "What is in the way", -stops)
        return damage_check(self.encounter, self.who, self.target, self.use, location, self.overrides, stopped)


def _as_ruled(encounter: FudgeEncounter, line: LineOfFire, order: Order) -> LineOfFire:
    """The line of fire as the GM rules it: switching cover off opens every location, and slivers are hidden."""
    return laid_open(line) if (ATTACK, "cover") in order.overrides.off else without_slivers(encounter, line)


def _fires_through(card: OrderChoices, incoming: IncomingAttack) -> bool:
    """Whether a gun is fired through cover (house default). It is offered only where something hides the target."""
    if incoming.use.weapon.kind != "gun" or not any(obstacle.hides for obstacle in incoming.line.obstacles):
        return False
    return card.pick("cover", "Cover", options(around="Shoot at what shows", through="Fire through it")) == "through"


def out_of_range(rules: Rules, use: Use, band: int, line: LineOfFire) -> str:
    """Why the weapon cannot be used at this distance (Firefight!). It is empty within its listed range."""
    nearest, farthest = use.span
    if not use.reaches(rules, line):
        reach = "an arm's length" if farthest == POOR else f"{use.reach(rules):g} m"
        return f"Too far: {use.weapon.name} reaches {reach}."
    return f"Too close: {use.weapon.name} needs {word(nearest)} distance or more." if band < nearest else ""


def cannot_use(rules: Rules, use: Use) -> str:
    """Why the weapon cannot be used at all. It is empty if it can."""
    return f"{use.weapon.name} is empty. Reload it." if is_empty(rules, use.carried) else ""


def cannot_fire_again(encounter: FudgeEncounter, who: FudgeCombatant, use: Use) -> str:
    """Why no gun may be fired for the rest of this round (Firefight!, Ammunition). It is empty if one may."""
    ended = combat_state(encounter, who.id).shooting_ended
    if ended is None or use.weapon.kind != "gun":
        return ""
    return f"{who.name} {'came up empty' if ended == 'empty' else 'reloaded'} this round, and can fire no more in it."


def cannot_target(encounter: FudgeEncounter, who: FudgeCombatant, target: FudgeCombatant | None) -> str:
    """Why a person cannot attack this target. It is empty if they can."""
    if target and target.id != who.id and target.character.army:
        return "One person cannot fight an army. Give its foe the heroes' bonus instead."
    return target_problem(encounter, who, target)


def out_of_sight(encounter: FudgeEncounter, who: FudgeCombatant, target: FudgeCombatant) -> bool:
    """Whether the target cannot see its attacker, which only the Difficulty To Be Hit asks."""
    return not (encounter.rules.options.opposed or perception.sees(encounter, target, [who])[0])


def _alertness_on_the_map(incoming: IncomingAttack, unseen: bool) -> Alertness | None:
    """How alert the map says that the target is. It is None where that hangs on a Perception roll."""
    rules = incoming.encounter.rules

    # Nobody is aware of a hidden attacker, and one who is out, or an unaware guard, is aware of nothing.
    if incoming.who.hiding or incoming.target.is_unaware or is_out(incoming.target.character, rules):
        return "unaware"

    # An attack from the dark must be noticed (house default). Death Munchkin has "cannot see" for it.
    if incoming.line.from_the_dark and rules.options.opposed:
        return None

    # So must one from behind, unless the attacker already has been (house default).
    if incoming.line.from_behind and not is_aware_of(incoming.encounter, incoming.target.id, incoming.who.id):
        return None

    # "Cannot see the attacker" (Death Munchkin) holds too for one whose eyes are behind cover.
    blind = (incoming.line.eyes_hidden or incoming.line.from_the_dark) and not rules.options.opposed
    # One who fires blind gains nothing from being unseen (house default).
    return "unseen" if (unseen and incoming.line.light != "dark") or blind else "aware"


def _notice(incoming: IncomingAttack) -> Check:
    """The target's Perception roll to notice an attack from behind or from the dark."""
    rules, target = incoming.encounter.rules, incoming.target
    reasons = rating(incoming.encounter, target, rules.roles.perception)
    label = f"{'Attacker unseen: notices' if incoming.line.from_the_dark else 'Notices'} on {word(rules.combat.notice)}"
    return rated(f"notice:{target.id}", label, incoming.overrides, *reasons)


def _alertness(card: OrderChoices, incoming: IncomingAttack, unseen: bool | None) -> tuple[Alertness, Check | None]:
    """How alert the target is, and any roll that it must first make to be so. If `unseen` is None, the map says."""
    # The GM's word on the card comes before the map's.
    if ruled := _ALERT.get(card.ruling("alertness", "Target is", _ALERTNESS)):
        return ruled, None

    if unseen is None:
        unseen = out_of_sight(incoming.encounter, incoming.who, incoming.target)
    if alertness := _alertness_on_the_map(incoming, unseen):
        return alertness, None

    # One who has taken on too many actions cannot make the roll (Firefight!, Multiple Actions).
    notice = _notice(incoming)
    return ("unaware", None) if hopeless(notice) else ("aware", notice)


def _called(card: OrderChoices, rules: Rules, target: FudgeCombatant, line: LineOfFire) -> Location | None:
    """The location of a called attack (Wounds and options). It is offered only where the place matters."""
    if line.light == "dark":
        return None
    gaps = any(piece.covers != "all" for piece in target.character.armour)
    if rules.options.called == "never" or one_shot(target.character, rules) or not (rules.options.locational or gaps):
        return None
    among = (Option("anywhere", "Anywhere"), *location_options(showing(line.exposed)))
    return as_location(card.pick("called", "Aim at", among))


def reactions(incoming: IncomingAttack) -> tuple[Option, ...]:
    """The defences that the target could give up its turn for, were it aware (Death Munchkin)."""
    encounter, target = incoming.encounter, incoming.target
    state = combat_state(encounter, target.id)
    if not encounter.rules.options.out_of_turn or state.guard or not has_turn_to_spare(encounter, target):
        return ()
    return (
        options(dodge="Dodge", parry="Parry") if can_parry(encounter, target, incoming.use) else options(dodge="Dodge")
    )


def _reaction(card: OrderChoices, incoming: IncomingAttack, alertness: Alertness) -> str:
    """The target's defence out of turn, which needs awareness and is declared before the roll (Death Munchkin)."""
    if alertness == "unaware" or not (among := reactions(incoming)):
        return "none"
    # A player is always asked. For the GM's own, the card is the question.
    preset = "" if incoming.encounter.side_of(incoming.target).players else "none"
    return card.ruling("reaction", "Out of turn", (*options(ask="Ask", none="No defence"), *among), preset=preset)


def _difficulty(card: OrderChoices, rules: Rules, use: Use, band: int) -> int:
    """What an opposed attack must reach (Fudge SRD): Poor for a blow, and for a shot what the range or the GM says."""
    if use.melee or not shots_have_a_difficulty(rules):
        return rules.combat.floor
    usual = min(shot_difficulty(rules, use.span[1], band), IMPOSSIBLE)
    among = (Option("usual", f"{word(usual)} at this range"), *rungs(IMPOSSIBLE))
    chosen = card.ruling("difficulty", "Must reach", among)
    return usual if chosen == "usual" else int(chosen)


def _incoming(
    card: OrderChoices, encounter: FudgeEncounter, order: Order, supposed: LineOfFire | None
) -> IncomingAttack:
    """Who attacks whom, with what, and from how far."""
    who, target = encounter.combatant(order.actor), encounter.combatant(order.target)
    line = supposed or perception.line_to(encounter, who, target)

    # Two who are side by side, with either holding the other, are at grappling distance.
    holds = combat_state(encounter, who.id).grabbing == target.id
    is_held = combat_state(encounter, target.id).grabbing == who.id
    band = band_of(encounter.rules, line, grappling=(holds or is_held) and line.adjacent)
    use = use_for(encounter, who, order, line)
    return IncomingAttack(
        encounter, who, target, use, line, band, order.overrides, _difficulty(card, encounter.rules, use, band)
    )


def _attack_check(incoming: IncomingAttack, defence: Defence) -> Check:
    """The attacker's roll: its own skill and circumstances, what the target carries, cover and light."""
    encounter, use, line = incoming.encounter, incoming.use, incoming.line
    own = own_reasons(encounter, incoming.who, use, incoming.band)
    carried = against(encounter, use, incoming.target, line.from_behind)

    # Those who trade blows are hindered alike by what stands between them, so cover does not count.
    covered = None if defence.reply else cover(encounter.rules, line)
    light = poor_light(encounter.rules, line.light, line.light_reason)
    return rated(ATTACK, "Attack", incoming.overrides, *own, *carried, covered, light)


def plan(encounter: FudgeEncounter, order: Order, supposed: LineOfFire | None = None, unseen: bool = False) -> Attack:
    """Works out an attack, up to the point where dice are rolled.

    `supposed` takes the place of the map's line of fire, and `unseen` then says that the target cannot see back.
    """
    card = OrderChoices(order)
    incoming = _incoming(card, encounter, order, supposed)
    through = _fires_through(card, incoming)
    open_line = laid_open(incoming.line) if through else _as_ruled(encounter, incoming.line, order)
    called = _called(card, encounter.rules, incoming.target, open_line)

    alertness, notice = _alertness(card, incoming, unseen if supposed else None)
    defence = defence_of(incoming, alertness)
    reaction = _reaction(card, incoming, alertness)

    return Attack(
        **vars(incoming),
        order=order,
        check=_attack_check(incoming, defence),
        risk=risk_of(encounter, incoming.who, incoming.use),
        defence=defence,
        alertness=alertness,
        notice=notice,
        called=called,
        reaction=reaction,
        choices=(*incoming.use.choices, *card.choices),
        through=through,
    )
