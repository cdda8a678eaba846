"""The GM's map: everything, with what the party cannot see marked as such."""

from collections.abc import Iterator
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from maps.base.caching import by_identity
from maps.height.levels import level_of, levels
from maps.height.slabs import open_air
from maps.model.grid import towards
from maps.queries.light import Lighting
from rules.battlefield.gunfire import zones
from rules.battlefield.lighting.light import lighting_on
from rules.effects.marks import marks_on
from rules.engine.apply import turn_of
from rules.engine.systems import statuses, system_of
from rules.engine.turns import Status
from rules.model.encounter import Combatant, Encounter
from rules.model.view import Figure, FogView, Glow, Line, Scene, ShapeFigure, Token
from rules.party.names import table_name
from rules.party.other_floors import shown_across
from rules.party.reach import reach_of
from rules.party.sight import fog_view, seen
from rules.stealth.guards import alertness_tag

_ARC, _ARC_TICK = 1.5, 1.15
"""The facing arc's radius, and that to which its ends turn in, in bases."""
_FURNITURE = 6.25
"""The area, in squares of the mover's own width, up to which a hole in someone's reach is not drawn."""


def gm_scene(encounter: Encounter, floor_id: int, selected: int | None = None, fog: bool = True) -> Scene:
    """Builds what the GM's map shows of a floor."""
    scene = unlit_scene(encounter, floor_id, selected)
    return with_fog(scene, encounter) if fog else _lit(scene, encounter)


def _lit(scene: Scene, encounter: Encounter) -> Scene:
    below = scene.below and _lit(scene.below, encounter)
    return replace(scene, glows=_glows(lighting_on(encounter, scene.floor.id)), below=below)


def with_fog(scene: Scene, encounter: Encounter) -> Scene:
    """The GM's scene, with its light and the fight's latest marks, and with what the party cannot see shown as such."""
    unseen = {token.id for token in (*scene.tokens, *scene.other_tokens)} - seen(encounter)
    names = {who.id: table_name(encounter, who) for who in encounter.combatants}
    if scene.below:
        scene = replace(scene, below=with_fog(scene.below, encounter))
    scene = replace(
        scene, glows=_glows(lighting_on(encounter, scene.floor.id)), marks=marks_on(encounter, scene.floor.id)
    )
    return _fogged(scene, fog_view(encounter, scene.floor.id), unseen, names)


def with_fog_of(scene: Scene, earlier: Scene) -> Scene:
    """The GM's scene under an earlier one's fog and lamplight, which serve until its own are worked out."""
    if scene.below and earlier.below:
        scene = replace(scene, below=with_fog_of(scene.below, earlier.below))
    tokens = *earlier.tokens, *earlier.other_tokens
    unseen, names = {token.id for token in tokens if token.unseen}, {token.id: token.table_name for token in tokens}
    return _fogged(replace(scene, glows=earlier.glows), earlier.fog_view, unseen, names)


def _fogged(scene: Scene, fog: FogView | None, unseen: set[int], names: dict[int, str]) -> Scene:
    def mark(token: Token) -> Token:
        hidden, name = token.id in unseen, names.get(token.id, "")
        return (
            token
            if (token.unseen, token.table_name) == (hidden, name)
            else replace(token, unseen=hidden, table_name=name)
        )

    def marked(tokens: tuple[Token, ...]) -> tuple[Token, ...]:
        return tuple(map(mark, tokens))

    return replace(scene, tokens=marked(scene.tokens), other_tokens=marked(scene.other_tokens), fog_view=fog)


def unlit_scene(encounter: Encounter, floor_id: int, selected: int | None) -> Scene:
    """The GM's scene without its two slow parts, the fog and the lamplight."""
    turn, on, scene = turn_of(encounter), encounter.map, _without_tokens(encounter, floor_id)

    def token_of(who: Combatant) -> Token:
        plain = _token(encounter, who, statuses(encounter)[who.id], acting=turn is not None and who.id in turn.acting)
        return replace(
            plain,
            tags=(*plain.tags, *alertness_tag(encounter, who)),
            selected=who.id == selected,
            unseen=who.hiding,
            rise=0.0 if who.floor == floor_id else level_of(on, who.floor).elevation - level_of(on, floor_id).elevation,
        )

    across = shown_across(encounter, floor_id, open_air(on, floor_id), statuses(encounter).keys(), encounter.combatants)
    tokens = tuple(map(token_of, encounter.on_floor(floor_id)))
    return replace(scene, tokens=tokens, other_tokens=tuple(map(token_of, across)))


def _without_tokens(encounter: Encounter, floor_id: int) -> Scene:
    figures = (
        *zones.figures(encounter, floor_id),
        *system_of(encounter).figures(encounter, floor_id),
        *_declared(encounter, floor_id),
    )
    on, air = encounter.map, open_air(encounter.map, floor_id)
    upwards = [level.id for level in levels(on)]
    return Scene(
        on.width,
        on.height,
        on.grid,
        on.floor(floor_id),
        (),
        figures,
        for_gm=True,
        marks=marks_on(encounter, floor_id),
        open_air=None if air.is_empty else air,
        below=None if air.is_empty else _without_tokens(encounter, upwards[upwards.index(floor_id) - 1]),
    )


@by_identity(4)
def _glows(light: Lighting) -> tuple[Glow, ...]:
    return tuple(Glow(pool.lamp, pool.ground) for pool in light.pools)


def token(encounter: Encounter, who: Combatant, acting: bool = False) -> Token:
    """A combatant's token, with all that the GM has written on it."""
    return _token(encounter, who, system_of(encounter).describe(encounter, who), acting)


def _token(encounter: Encounter, who: Combatant, status: Status, acting: bool) -> Token:
    side = encounter.side_of(who)
    return Token(
        id=who.id,
        name=who.name,
        at=who.at,
        facing=who.facing,
        stance=who.stance,
        size=who.size,
        colour=encounter.colour_of(who),
        emblem=side.emblem,
        harm=status.condition.harm,
        portrait=who.portrait,
        tags=(*status.tags, *(("dazzled",) if who.dazzled else ()), *who.conditions),
        army=status.condition.army,
        gear=status.gear,
        acting=acting,
    )


def guides(encounter: Encounter, who: Combatant) -> Iterator[Figure]:
    """The figures that stand in for a tape measure: reach, the front half, and the weapon's range bands."""
    system = system_of(encounter)
    if system.condition(encounter, who).out:
        return
    yield from reach_figures(encounter, who)
    arc = [towards(who.at, who.facing + angle, who.size * _ARC) for angle in range(-90, 91, 6)]
    # A bare line, since a filled fan would be taken for light on the ground.
    left, right = (towards(who.at, who.facing + angle, who.size * _ARC_TICK) for angle in (-90, 90))
    yield ShapeFigure("facing", shapely.LineString([left, *arc, right]))
    yield from system.rings(encounter, who)


def reach_figures(encounter: Encounter, who: Combatant) -> Iterator[Figure]:
    """The outline of where a combatant can still get to, and of how far it can go without a penalty."""
    if reach := reach_of(encounter, who):
        allowance = system_of(encounter).allowance(encounter, who)
        yield ShapeFigure("reach", _uncluttered(reach.outline(), who.size))
        if 0 < allowance.free < allowance.left:
            yield ShapeFigure("walk", _uncluttered(reach.outline(allowance.free), who.size))


def _uncluttered(outline: BaseGeometry, size: float) -> BaseGeometry:
    """The outline without a ring round every table and pillar, where plainly nobody stands."""
    parts = [part for part in shapely.get_parts(outline) if not part.is_empty]
    holes = ([hole for hole in part.interiors if shapely.Polygon(hole).area > _FURNITURE * size**2] for part in parts)
    return shapely.MultiPolygon([(part.exterior, kept) for part, kept in zip(parts, holes, strict=True)])


def _declared(encounter: Encounter, floor_id: int) -> Iterator[Figure]:
    """The attacks that wait to land. They are never for the table: their aim would tell of someone unseen."""
    for who in encounter.on_floor(floor_id):
        for figure in system_of(encounter).declared(encounter, who):
            if isinstance(figure, ShapeFigure) and figure.role == "template":
                yield ShapeFigure("declared", figure.shape, f"Declared by {who.name}")
            elif isinstance(figure, Line) and figure.role == "fire":
                yield Line("declared", figure.points)
