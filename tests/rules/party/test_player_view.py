"""Two encounters that differ only in secrets must give a player the same bytes."""

import json
from dataclasses import fields, is_dataclass
from random import Random
from typing import Annotated, get_args, get_origin, get_type_hints

import pytest
from pydantic import BaseModel

from maps.base.errors import Refusal
from maps.model.map import Floor, Label, Window
from rules.actions.combatants import Add
from rules.actions.fight import Act, Begin, Pass, Restart
from rules.actions.movement import Move, UseDoor
from rules.actions.prep import EditMap
from rules.engine.apply import new_encounter, preview, turn_of
from rules.engine.orders import Order
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.model.briefing import Briefing, Lead, SideMemory, Spot
from rules.model.encounter import Combatant, Encounter, Zone
from rules.model.events import Event
from rules.model.handouts import Handout
from rules.model.knowledge import News
from rules.model.marks import FightMark
from rules.model.rulings import Ruling
from rules.model.triggers import Trigger
from rules.model.watch import Watch
from rules.pages.forms import with_values
from rules.party.memory import update_party_knowledge
from rules.party.player_view import PlayerView, numbered_combatants, player_view
from rules.party.working_copy import working_copy
from rules.scenes.table import scene_of_view, table_scene
from tests.support.floors.floor_plans import map_of, prop, rectangle, wall
from tests.support.play import as_gm
from tests.support.ready.house import ATTIC, DOOR, STORE, house, things
from tests.support.stage import ahead, ready_made

ADA, BO, THUG, SNIPER = 1, 2, 3, 4
OPEN, SHUT = UseDoor(1, DOOR, "open"), UseDoor(1, DOOR, "closed")


@pytest.fixture(params=NAMES)
def system(request):
    return request.param


def sent(encounter, viewer=None):
    return player_view(encounter, viewer).model_dump_json()


def named(encounter, name):
    return next(who for who in encounter.combatants if who.name == name)


def suppression(who):
    x, y = who.at
    return Order(actor=who.id, action="suppress", point=(x, y - 0.9), area=rectangle(x - 1, y - 0.9, x + 1, y - 0.1))


def sniper(system):
    """Somebody in the attic who can lay a zone."""
    start = as_gm(house(system), Begin())
    made = (ready_made(system, "Sniper", ATTIC, 2, n) for n in range(len(system_of(start).templates(start.rules))))
    return next(who for who in made if not preview(as_gm(start, Add((who,))), suppression(who.but(id=SNIPER))).refusal)


def tougher(who):
    """With other figures and spare gear, but as quick as before: the order of goes is there for all to see."""
    sheet = who.character
    better = {"body": 10, "rifle": 9, "ma": 9} if hasattr(sheet, "body") else {"scale": 2, "trained": True}
    return who.but(character=sheet.but(weapons=sheet.weapons * 2, **better), conditions=("a traitor",))


def twins(system):
    """The same house twice. The second is full of secrets, and everything in it has another id."""
    plain = house(system)
    plain = plain.with_combatants(*(ahead(who, 3 - who.id) for who in plain.combatants))
    built = things()
    built[3:4] = [
        wall(10, 20, 10, 15.5, material="stone"),
        wall(10, 14, 10, 15.5, door="locked", secret=True, material="steel"),
        wall(10, 10, 10, 14, material="stone"),
    ]
    built[1] = built[1].but(door="locked")
    unexplored = [wall(12, 17, 18, 17), prop(17, 11, 18, 12), Label(at=(5, 5), text="Trap")]
    plan = map_of(*built[:2], *unexplored, *built[2:])
    plan = plan.but(floors=(plan.floors[0].but(name="The killing floor"), Floor(id=2, name="Cellar")))
    ada, bo, thug = plain.combatants
    ghost = ready_made(system, "Ghost", (2.5, 2.5), 2, floor=2)
    cast = (ahead(sniper(system)), ada, ahead(ghost), bo, tougher(thug))
    secret = new_encounter(system, plan, "The butler did it").but(rules=plain.rules, seed=99, steps=7)
    return plain, as_gm(secret, Add(cast))


def test_secrets_change_no_byte_before_or_during_a_fight(system):
    rng, (plain, secret) = Random(1), twins(system)
    assert sent(secret) == sent(plain)
    plain, secret = (as_gm(state, OPEN, SHUT, Begin()) for state in (plain, secret))
    hidden, zones_laid = {named(secret, name).id for name in ("Sniper", "Ghost")}, 0
    for _ in range(12):
        assert sent(secret, named(secret, "Bo").id) == sent(plain, BO)
        mover = plain.combatant(turn_of(plain).acting[0])
        twin = named(secret, mover.name)
        while twin.id not in turn_of(secret).acting:
            unseen = secret.combatant(min(hidden & set(turn_of(secret).acting)))
            order = suppression(unseen)
            secret = as_gm(secret, Pass((unseen.id,)) if preview(secret, order).refusal else Act(order))
            zones_laid += len(secret.zones)
            assert sent(secret) == sent(plain)
        to = (mover.at[0] + rng.uniform(-0.2, 0.2), mover.at[1] + rng.uniform(-0.2, 0.2))
        plain = as_gm(plain, Move(mover.id, (to,)), Pass((mover.id,)))
        secret = as_gm(secret, Move(twin.id, (to,)), Pass((twin.id,)))
    assert zones_laid
    assert turn_of(plain).number > 1


def changed(encounter, who, **changes):
    return encounter.with_combatants(encounter.combatant(who).but(**changes))


def zone_of(owner):
    return (Zone(owner=owner, floor=1, rings=(rectangle(2, 2, 4, 4),)),)


# Every field is classed here, by a change to it that a player must be told of, or must not.
SHOWN_OF_AN_ENEMY = {
    "name": "Brute",
    "public_name": "Man in a hat",
    "miniature": True,
    "side": 1,
    "floor": 2,
    "at": (8.0, 15.0),
    "facing": 45.0,
    "stance": "crouching",
    "size": 1.5,
    "colour": "#123456",
    "portrait": "face.png",
    "hiding": True,
    "dazzled": True,
    "shown": "never",
}
SECRET_OF_AN_ENEMY = {
    "id": lambda thug: 77,
    "kit": lambda thug: {"Flares": 3},
    "character": lambda thug: tougher(thug).character,
    "conditions": lambda thug: ("a traitor",),
    "riding": lambda thug: 6,
    "light": lambda thug: "torch",
    "senses": lambda thug: "thermal",
    "muzzle_flash": lambda thug: True,
    "dazzled_until": lambda thug: 2.5,
    "throwables": lambda thug: thug.throwables.but(smoke=2),
    "briefing": lambda thug: Briefing(task="guard", spot=Spot(floor=1, at=(3, 3)), nerve="shaky"),
    "watch": lambda thug: Watch(state="suspicious", patrol=((3, 3), (4, 4)), drawn_to=Spot(floor=1, at=(3, 3))),
    "gave_up": lambda thug: "fled",
    "roster_revision": lambda thug: "abc",
    "member": lambda thug: "abc",
    "shelved": lambda thug: {"other": {"ref": 10}},
}
SHOWN_OF_AN_ENCOUNTER = {
    "map": lambda state: state.map.but(width=40.0),
    "sides": lambda state: (state.sides[0], state.sides[1].but(emblem="star")),
    "combatants": lambda state: state.combatants[:2],
    "fight": lambda state: as_gm(state, Begin()).fight,
    "zones": lambda state: zone_of(THUG),
    "marks": lambda state: (FightMark(kind="hole", floor=1, at=(5, 6), radius=0.2),),
    "knowledge": lambda state: state.knowledge.but(news=News(lines=("Ada fires",))),
}
HOUSE_RULE = {
    "fnff": {("options", "move_only_when_acting"): True},
    "fnff2020": {("damage", "head"): 3},
    "fudge": {("options", "backdrop_every"): 7},
}
SECRET_OF_AN_ENCOUNTER = {
    "name": lambda state: "The butler did it",
    "rules": lambda state: with_values(state.rules, HOUSE_RULE[state.system]),
    "side_memories": lambda state: (SideMemory(side=2, leads=(Lead(spot=Spot(floor=1, at=(3, 3))),)),),
    "reserves": lambda state: (state.combatant(THUG).but(id=40, at=(4, 4)),),
    "triggers": lambda state: (Trigger(id=1, cause="area", area=rectangle(2, 2, 9, 9), note="Mines", state="due"),),
    "last_id": lambda state: 50,
    "setup": lambda state: as_gm(state, Begin()).setup,
    "log": lambda state: state.log.plus([Event(kind="gm", text="The sniper wakes.", actor=THUG, act="Thug signals")]),
    "rulings": lambda state: (Ruling(reason="Cursed", value=-2, who=(THUG,)),),
    "handouts": lambda state: (Handout(title="The will", picture="will.png"),),
    "seed": lambda state: 12345,
    "steps": lambda state: 9,
    "shelved": lambda state: {"other": {}},
}


def test_every_field_of_a_combatant_is_classed_as_shown_or_secret(system):
    assert sorted([*SHOWN_OF_AN_ENEMY, *SECRET_OF_AN_ENEMY]) == sorted(Combatant.model_fields)
    start = house(system)
    start = as_gm(start, EditMap(start.map.but(floors=(*start.map.floors, Floor(id=2)))))
    thug = start.combatant(THUG)
    for name, value in SHOWN_OF_AN_ENEMY.items():
        assert sent(changed(start, THUG, **{name: value})) != sent(start), name
    for name, value in SECRET_OF_AN_ENEMY.items():
        other = thug.but(**{name: value(thug)})
        assert other != thug
        assert sent(start.but(combatants=(*start.combatants[:2], other))) == sent(start), name


def test_every_field_of_an_encounter_is_classed_as_shown_or_secret(system):
    assert sorted(["system", *SHOWN_OF_AN_ENCOUNTER, *SECRET_OF_AN_ENCOUNTER]) == sorted(Encounter.model_fields)
    start = house(system)
    assert player_view(start).system == system
    for name, value in SHOWN_OF_AN_ENCOUNTER.items():
        assert sent(start.but(**{name: value(start)})) != sent(start), name
    for name, value in SECRET_OF_AN_ENCOUNTER.items():
        assert sent(start.but(**{name: value(start)})) == sent(start), name


def borrowed_types(annotation):
    """The fields of each class in a view that was not written for it."""
    if get_origin(annotation) is Annotated:
        return borrowed_types(get_args(annotation)[0])
    if not (is_dataclass(annotation) or (isinstance(annotation, type) and issubclass(annotation, BaseModel))):
        return {name: names for part in get_args(annotation) for name, names in borrowed_types(part).items()}
    if is_dataclass(annotation):
        hints = {field.name: get_type_hints(annotation)[field.name] for field in fields(annotation)}
    else:
        hints = {name: field.annotation for name, field in annotation.model_fields.items() if not field.exclude}
    found = {} if annotation.__module__.startswith("rules.party") else {annotation.__name__: " ".join(hints)}
    if annotation is Floor:
        # A floor is written by a list of its own, and only these parts of it are written whole.
        return borrowed_types(hints["picture"]) | borrowed_types(Window)
    return found | {name: names for hint in hints.values() for name, names in borrowed_types(hint).items()}


def test_a_new_field_of_a_type_that_the_view_borrows_must_be_listed():
    assert borrowed_types(PlayerView) == {
        "Grid": "kind cell offset",
        "Picture": "name at width height",
        "Window": "sill head broken",
        "GroundBitmap": "pixel tiles",
        "Tile": "column row bits",
        "Line": "role points label",
        "Ring": "role centre radius label",
        "Mark": "role at label",
        "FightMark": "kind floor at radius facing material",
        "Gear": "weapon shield helmet",
        "Seat": "number name colour go harm body track wounds weapon rounds dice_wanted throws",
        "TrackLevel": "label filled size harm",
        "DiceWanted": "dice purpose wanted",
        "Throw": "fell wanted outcome made",
    }


def test_a_player_has_the_partys_sheets_and_nobody_elses(system):
    _, secret = twins(system)
    view = player_view(secret, named(secret, "Bo").id)
    assert [(who.number, who.name) for who in view.combatants] == [(1, "Ada"), (2, "Bo"), (3, "Thug")]
    assert [who.name for who in numbered_combatants(secret).values()] == ["Ada", "Bo", "Thug"]
    assert view.viewer == 2
    own = [named(secret, name).character.model_dump(mode="json") for name in ("Ada", "Bo")]
    assert [sheet.character for sheet in view.sheets] == own
    for stranger in (named(secret, "Sniper").id, 999):
        with pytest.raises(Refusal, match="not one of the players' characters"):
            player_view(secret, stranger)


def test_one_who_is_kept_off_the_table_still_sees_themselves(system):
    kept_back = changed(house(system), BO, shown="never")
    assert [who.name for who in player_view(kept_back, ADA).combatants] == ["Ada", "Thug"]
    assert [who.name for who in player_view(kept_back, BO).combatants] == ["Ada", "Bo", "Thug"]


def test_a_view_is_read_back_whole_and_can_be_drawn(system):
    played = as_gm(house(system), Add((ready_made(system, "Lurker", STORE, 2),)), OPEN, Begin()).but(
        zones=zone_of(THUG)
    )
    played = changed(played, THUG, character=sniper(system).character)
    received = PlayerView.model_validate_json(sent(played))
    assert json.loads(received.model_dump_json()) == json.loads(sent(played))
    scene, table = scene_of_view(received, received.floors[0]), table_scene(played, 1)
    assert (scene.tokens, scene.up, scene.clock) == (table.tokens, table.up, table.clock)
    assert [figure.label for figure in scene.figures] == ["Thug suppresses"]
    assert len(scene.floor.walls) == len(table.floor.walls)
    assert scene.fog_view.remembered == table.fog_view.remembered
    assert scene.fog_view.visible[0].area == pytest.approx(table.fog_view.visible[0].area, abs=0.05)


def test_the_working_copy_has_no_seed_and_no_trace_of_the_unseen(system):
    unseen = 987_654
    start = as_gm(house(system).but(seed=123_456, steps=5, last_id=unseen - 1), Add((sniper(system),)), Begin())
    start = as_gm(start, Act(suppression(start.combatant(unseen))))
    aimed = Order(actor=THUG, action="shoot" if system == "fnff" else "attack", target=unseen)
    fight = start.fight
    state = next(iter(fight.footings.values()))
    if system == "fnff":
        declared = get_args(type(fight).model_fields["declared"].annotation)[0].of(start, aimed)
        fight = fight.but(declared=(*fight.declared, declared), ambushers=(unseen,))
        state = type(state)(unaware_of=(unseen,), held_by=unseen)
    elif system == "fnff2020":
        state = type(state)(initiative=9, surprises=(unseen,), held_by=unseen, mark={"who": unseen})
    else:
        held = {"hold": {"order": aimed, "degree": 1}, "declared": [{"order": aimed}]}
        state = type(state)(grabbing=unseen, braved=(unseen,), cowed=(unseen,), **held)
    start = start.but(fight=fight.but(footings={**fight.footings, THUG: state}))
    copy = working_copy(start, start.map.floor(1))
    assert str(unseen) in start.fight.model_dump_json()
    for known in (copy.present, copy.next_go):
        assert str(unseen) not in known.model_dump_json()
        assert (known.seed, known.steps) == (0, 0)


def test_the_log_holds_what_was_heard_at_the_time(system):
    def fires(encounter, actor):
        shot = Event(kind="attack", text="14 beats 9", actor=actor, target=ADA, act=f"{actor} fires", effect="Hit")
        return update_party_knowledge(encounter, encounter, [shot])

    start = as_gm(house(system), Add((ready_made(system, "Lurker", STORE, 2),)), Begin())
    found_out = as_gm(fires(fires(start, 4), THUG), OPEN)
    assert player_view(found_out).log == ("Hit", "3 fires", "Hit")
    assert player_view(fires(found_out, 4)).log[3:] == ("4 fires", "Hit")
    assert player_view(as_gm(found_out, Restart())).log == ()
