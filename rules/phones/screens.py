"""Fills in a phone's screen from its player's standpoint."""

import math
from collections.abc import Iterator
from dataclasses import replace

import shapely

from maps.base.caching import by_identity
from maps.base.words import listed
from rules.engine.apply import turn_of
from rules.engine.systems import system_of
from rules.model.seats import Seat
from rules.model.view import Figure, FogView, Ring, Scene, ShapeFigure
from rules.party.ground.known_ground import within_known
from rules.party.player_view import PlayerView
from rules.party.told.public_facts import SeenCombatant
from rules.party.working_copy import WorkingCopy
from rules.phones.drawing import drawn
from rules.phones.replies import MapToken, PhoneMap, Screen, Sheet
from rules.phones.standpoint import Standpoint
from rules.phones.wishes import buttons
from rules.scenes.gm import reach_figures
from rules.scenes.table import scene_of_view

_LOG_LINES = 60


def scene_for(standpoint: Standpoint) -> Scene:
    """The character's floor as the table would draw it."""
    return scene_of_view(standpoint.view, standpoint.view.floors[0], standpoint.seen_as.number)


def screen_for(standpoint: Standpoint, scene: Scene) -> Screen:
    """The screen of a player of whom nothing is being asked, and who has asked for nothing."""
    view = standpoint.view
    seat = next(seat for seat in view.seats if seat.number == standpoint.seen_as.number)
    marks = {token.id: token.shot for token in (*scene.tokens, *scene.other_tokens)}
    tokens = (_token(standpoint, who, marks[who.number]) for who in view.combatants if who.number in marks)
    figures = drawn(_figures(standpoint, scene))
    return Screen(
        name=seat.name,
        status=_status(standpoint, seat),
        clock=scene.clock,
        sheet=_sheet(standpoint, seat),
        map=PhoneMap(width=view.width, height=view.height, cell=view.grid.cell, tokens=tuple(tokens), figures=figures),
        buttons=tuple(buttons(standpoint)),
        news=view.news,
        log=view.log[-_LOG_LINES:],
    )


def _status(standpoint: Standpoint, seat: Seat) -> str:
    view = standpoint.view
    if seat.harm in ("out", "dead"):
        return "Dead" if seat.harm == "dead" else "Out of the fight"
    if view.turn is None:
        return "No fight is on"
    turn = turn_of(standpoint.known)
    if turn and standpoint.who in turn.acting:
        return "Your go: move only" if turn.moves_only else "Your go"
    up = [who.name for who in view.combatants if who.number in view.turn.acting and who.number != seat.number]
    waiting = f"Waiting for {listed(up) or 'the GM'}" if len(up) < 3 else f"Waiting for {len(up)} others"
    if system_of(standpoint.known).declared(standpoint.known, standpoint.me):
        return f"Declared. {waiting}"
    return f"You are next. {waiting}" if seat.go == "next" else waiting


def _sheet(standpoint: Standpoint, seat: Seat) -> Sheet:
    known, me = standpoint.copy.present, standpoint.copy.present.combatant(standpoint.who)
    system = system_of(known)
    counted = {supply.name: supply.count for supply in system.downtime.supplies(me.character, known.rules)}
    names = (armament.name for armament in system.tactics.armaments(me, known.rules) if not armament.unarmed)
    weapons = (name for name in names if name and name not in counted)
    supplies = (f"{name} ×{count}" for name, count in counted.items())
    thrown = (f"{kind.capitalize()} ×{count}" for kind, count in me.throwables if count)
    left = system.allowance(standpoint.known, standpoint.me).left if standpoint.is_up else math.inf
    return Sheet(
        seat=seat,
        headline=next(sheet.headline for sheet in standpoint.view.sheets if sheet.number == seat.number),
        tags=(*([me.stance] if me.stance != "standing" else []), *standpoint.seen_as.tags),
        gear=(*weapons, *supplies, *thrown, *([me.light.capitalize()] if me.light else [])),
        movement=f"{left:.1f} m to move" if left < math.inf else "",
    )


def _token(standpoint: Standpoint, who: SeenCombatant, shot: str) -> MapToken:
    turn, real = standpoint.view.turn, standpoint.ids[who.number]
    elsewhere = "" if who.floor == standpoint.floor.id else "on another floor"
    hurt = "" if who.harm == "unhurt" else who.harm if who.harm in ("out", "dead") else f"{who.harm} wound"
    return MapToken(
        number=standpoint.numbers.of(real),
        name=who.name,
        at=who.at,
        facing=who.facing,
        size=who.size,
        stance=who.stance,
        colour=who.colour,
        emblem=who.emblem,
        harm=who.harm,
        kind="me" if real == standpoint.who else "friend" if who.in_party else "foe",
        acting=bool(turn and who.number in turn.acting),
        note=" · ".join(filter(None, (hurt, *who.tags, elsewhere))),
        shot=shot,
    )


@by_identity(4)
def _reach_of_those_up(copy: WorkingCopy, view: PlayerView) -> dict[int, list[ShapeFigure]]:
    """It stops at the fog, as on the table. The known ground is slow to find, so it is found once for them all."""
    known, fog = copy.next_go, view.floors[0].ground
    up = (who for who in copy.acting if known.side_of(who).players and who.floor == view.floors[0].things.id)
    reach = {who.id: [each for each in reach_figures(known, who) if isinstance(each, ShapeFigure)] for who in up}
    if fog is None or not (shapes := [each.shape for own in reach.values() for each in own if each.shape.area]):
        return reach
    round_them = shapely.box(*shapely.total_bounds(shapes)).buffer(view.grid.cell).envelope
    ground = within_known(round_them, FogView(fog.visible, fog.remembered, fog.revealed), view.grid.cell)
    return {
        who: [replace(each, shape=each.shape.boundary & ground) for each in own if each.shape.area]
        for who, own in reach.items()
    }


def _figures(standpoint: Standpoint, scene: Scene) -> Iterator[Figure]:
    if standpoint.is_up:
        yield from _reach_of_those_up(standpoint.copy, standpoint.view).get(standpoint.who, ())
    yield from scene.figures
    yield from (Ring("ghost", token.at, token.size / 2) for token in scene.last_seen)
