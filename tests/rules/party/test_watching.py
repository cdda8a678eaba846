import pytest
from shapely import Point

from maps.base.errors import Refusal
from maps.editing import edits
from maps.model.map import Label, Stroke, Wall
from maps.queries import fog
from rules.actions.combatants import Add, Remove, ReplaceCombatant
from rules.actions.fight import Begin, Restart
from rules.actions.movement import Face, Move, Place, UseDoor
from rules.actions.prep import EditMap
from rules.actions.showing.fog import Brush, ResetFog, SetFog, ToggleRoom
from rules.fudge.model.character import Wound, person
from rules.model.events import Event
from rules.model.view import Line, Mark, Ring
from rules.party.ground import public_map
from rules.party.memory import update_party_knowledge
from rules.party.sight import fog_view, in_sight, known_floor, seen
from rules.saving.saves import Saved, load, save
from rules.scenes.table import table_scene
from tests.support.floors.floor_plans import prop, wall
from tests.support.fudge import ann, fight, foe, shooter
from tests.support.play import as_gm
from tests.support.ready.house import ATTIC, CRATE, DOOR, STORE, house, things
from tests.support.stage import ready_made

OPEN, SHUT = UseDoor(1, DOOR, "open"), UseDoor(1, DOOR, "closed")


def remembers(encounter, at):
    return fog.contains(encounter.knowledge.memory(1).remembered, at)


def with_lurker(at=STORE, **fields):
    return as_gm(house(), Add((ready_made("fnff", "Lurker", at, 2, **fields),)))


def edited(encounter, change):
    return as_gm(encounter, EditMap(encounter.map.with_floor(change(encounter.map.floor(1)))))


def test_an_enemy_shows_once_the_door_is_open():
    shut = with_lurker()
    assert seen(shut) == {1, 2, 3}
    assert seen(as_gm(shut, OPEN)) == {1, 2, 3, 4}


@pytest.mark.parametrize(
    ("at", "fields", "shows"),
    [
        ((6, 6), {"hiding": True}, False),
        ((6, 6), {"shown": "never"}, False),
        (ATTIC, {"shown": "always", "hiding": True}, True),
    ],
)
def test_hiding_and_the_gms_word(at, fields, shows):
    assert (4 in seen(with_lurker(at, **fields))) == shows


def test_the_party_always_shows():
    assert 2 in seen(as_gm(house(), SetFog("one", 1), Place(2, ATTIC)))


def test_one_characters_sight_and_facing():
    split = as_gm(with_lurker(), Place(2, (12, 5)))
    assert 4 in seen(split)
    assert 4 not in seen(as_gm(split, SetFog("one", 1)))
    facing = as_gm(split, SetFog("one", 2, by_facing=True))
    assert 4 in seen(facing)
    away = as_gm(facing, Face(2, 180))
    assert 4 not in seen(away)
    assert not in_sight(away, 1, STORE)


def test_without_fog_only_those_who_hide_are_unseen():
    off = as_gm(with_lurker(), SetFog("off"))
    assert fog_view(off, 1) is None
    assert 4 in seen(off)
    assert 4 not in seen(as_gm(off, ReplaceCombatant(off.combatant(4).but(hiding=True))))


def test_placing_tokens_in_prep_remembers_nothing():
    assert as_gm(house(), Place(1, ATTIC), Place(1, (5, 5))).knowledge.memories == ()


def test_ground_is_remembered_along_the_path_walked():
    start = as_gm(house(), Place(1, (9, 0.5)), Place(2, (9, 19)), OPEN)
    assert not remembers(start, STORE)
    walked = as_gm(start, Move(1, ((9, 9.5),)))
    assert not in_sight(walked, 1, STORE)
    assert remembers(walked, STORE)
    assert not remembers(as_gm(start, Place(1, (9, 9.5))), STORE)
    assert not remembers(as_gm(walked, Restart()), STORE)


def test_an_enemys_move_reveals_nothing():
    start = as_gm(with_lurker(), Begin())
    assert as_gm(start, Move(4, ((18, 8),))).knowledge is start.knowledge


def test_the_thing_that_blocks_the_view_is_shown():
    assert in_sight(house(), 1, (4, 13.8))


def test_things_stay_as_they_were_last_seen():
    assert known_floor(house(), 1).thing(CRATE) is None
    looked = as_gm(house(), OPEN, SHUT)
    crate = looked.map.floor(1).thing(CRATE)
    changed = edited(looked, lambda floor: edits.remove(edits.add(floor, [prop(13, 5, 14, 6)]), {CRATE}))
    assert known_floor(changed, 1) == known_floor(looked, 1)
    assert crate in known_floor(changed, 1).props
    assert set(known_floor(as_gm(changed, OPEN), 1).props) == set(changed.map.floor(1).props)


def test_a_door_opened_out_of_sight_stays_shut_on_the_table():
    away = as_gm(house(), Begin(), Place(1, ATTIC), Place(2, ATTIC), OPEN)
    assert known_floor(away, 1).thing(DOOR).door == "closed"


def test_what_stands_against_the_far_side_of_a_wall_is_not_learnt():
    behind = house(built=[*things(), wall(10, 15, 14, 15), prop(10, 16, 11, 17)])
    assert known_floor(behind, 1) == known_floor(house(), 1)


def test_locks_notes_and_secret_doors_are_kept_back():
    built = [
        wall(10, 0, 10, 4, material="stone"),
        wall(10, 4, 10, 6, door="closed", secret=True, material="wood"),
        wall(10, 6, 10, 10, material="stone"),
        wall(10, 10, 10, 12, door="locked"),
        Label(at=(5, 5), text="Trap"),
        Label(at=(5, 6), text="Hall", secret=False),
        Stroke(points=((1, 1), (2, 2))),
    ]
    start = house(built=built)
    for floor in (known_floor(start, 1), table_scene(start, 1, fog=False).floor):
        assert floor.walls == (wall(10, 0, 10, 10, material="stone", id=1), wall(10, 10, 10, 12, door="closed", id=4))
        assert [label.text for label in floor.labels] == ["Hall"]
        assert len(floor.strokes) == 1
    opened = known_floor(as_gm(start, OPEN), 1).thing(DOOR)
    assert (opened.door, opened.secret) == ("open", False)


def test_a_field_that_is_not_listed_is_secret(monkeypatch):
    monkeypatch.setitem(public_map.PUBLIC, Wall, public_map.PUBLIC[Wall] - {"material"})
    assert {each.material for each in known_floor(house(), 1).walls} == {"brick"}


def test_a_click_reveals_a_room_and_who_is_in_it():
    by_hand = as_gm(with_lurker(), SetFog("by_hand"))
    assert seen(by_hand) == {1, 2}
    shown = as_gm(by_hand, ToggleRoom(1, STORE))
    assert seen(shown) == {1, 2, 4}
    assert known_floor(shown, 1).thing(CRATE)
    assert not in_sight(shown, 1, ATTIC)
    assert not as_gm(shown, ToggleRoom(1, STORE)).knowledge.memory(1).revealed.tiles
    assert not as_gm(shown, ResetFog()).knowledge.memories
    with pytest.raises(Refusal, match="off the map"):
        as_gm(shown, ToggleRoom(1, (-5, 3)))


def test_hiding_a_room_leaves_its_neighbour_the_wall_between_them():
    left = as_gm(house(), SetFog("by_hand"), ToggleRoom(1, STORE), ToggleRoom(1, ATTIC), ToggleRoom(1, ATTIC))
    assert in_sight(left, 1, (15, 9.95))
    assert not any(in_sight(left, 1, at) for at in (ATTIC, (15, 10.3), (10, 15)))


def test_the_brush_hides_remembered_ground_too():
    looked = as_gm(house(), OPEN, SHUT)
    assert remembers(looked, STORE)
    assert not remembers(as_gm(looked, Brush(1, Point(STORE).buffer(1), reveal=False)), STORE)


def test_knowledge_survives_saving(tmp_path):
    played = as_gm(house(), OPEN, SHUT, ToggleRoom(1, ATTIC), Begin())
    save(Saved(played), tmp_path / "a.enfilade")
    assert table_scene(load(tmp_path / "a.enfilade").encounter, 1) == table_scene(played, 1)


def test_walking_old_ground_stores_nothing_new():
    there, back = Move(1, ((5.5, 2.5),)), Move(1, ((5.5, 5.5),))
    once = as_gm(house(), there, back)
    assert as_gm(once, there, back).knowledge is once.knowledge


def shot(encounter, actor, target):
    path = (encounter.combatant(actor).at, encounter.combatant(target).at)
    event = Event(kind="attack", text="", actor=actor, target=target, act=f"{actor} fires", effect="Hit", path=path)
    return update_party_knowledge(encounter, encounter, [event])


def traces(encounter):
    return [each for each in table_scene(encounter, 1).figures if each.role == "tracer"]


def test_a_seen_shot_has_a_tracer_and_an_unseen_one_only_its_effect():
    start = as_gm(with_lurker(), Begin())
    assert table_scene(shot(start, 3, 1), 1).news == ("3 fires", "Hit")
    assert traces(shot(start, 3, 1)) == [Line("tracer", ((8.5, 15.5), (5.5, 5.5)))]
    assert table_scene(shot(start, 4, 1), 1).news == ("Hit",)
    assert traces(shot(start, 4, 1)) == [Ring("tracer", (5.5, 5.5), 0.8)]
    assert table_scene(shot(start, 1, 4), 1).news == ("1 fires",)
    assert traces(shot(start, 1, 4)) == []


def test_long_news_keeps_its_cause_and_its_end():
    start = as_gm(with_lurker(), Begin())
    events = [Event(kind="action", text="", actor=1, act=f"line {number}") for number in range(7)]
    assert update_party_knowledge(start, start, events).knowledge.news.lines == ("line 0", "line 4", "line 5", "line 6")


def test_only_what_the_party_sees_clears_the_news():
    told = shot(as_gm(with_lurker(), Begin()), 3, 1)
    assert as_gm(told, Move(4, ((16, 6),))).knowledge.news == told.knowledge.news
    assert table_scene(as_gm(told, Move(3, ((8, 16),))), 1).news == ()


def test_reach_keeps_to_known_ground():
    def reach(encounter):
        (shape,) = (each.shape for each in table_scene(encounter, 1).figures if each.role == "reach")
        return shape

    ajar = as_gm(house(), Place(1, (9, 0.5)), Place(2, (9, 2)), Remove((3,)), OPEN, Begin())
    whole = reach(as_gm(ajar, SetFog("off")))
    assert whole.contains(Point(12, 2))
    in_the_store = whole.boundary & Point(12, 2).buffer(whole.boundary.distance(Point(12, 2)) + 0.2)
    assert not reach(ajar).intersects(in_the_store.buffer(0.05))
    assert reach(as_gm(ajar, Place(2, STORE), Place(2, (9, 2)))).intersects(in_the_store.buffer(0.05))
    assert whole.boundary.buffer(0.05).contains(reach(ajar)), "no line runs along the edge of the fog"


def test_a_dragged_enemy_shows_no_numbers_and_no_way_into_the_dark():
    def paths(who, to):
        return [each.label for each in table_scene(house(), 1, dragging=(who, to)).figures if each.role == "path"]

    assert paths(1, (5.5, 2.5)) == ["3.0 m"]
    assert paths(3, (8.5, 12.5)) == [""]
    assert paths(3, STORE) == []


@pytest.mark.parametrize(("at", "shows"), [((6.0, 6.0), True), (ATTIC, False)])
def test_a_dropped_weapon_shows_only_in_sight(at, shows):
    start = as_gm(house("fudge"), Begin())
    thug = start.combatant(3)
    dropped = thug.character.weapons[0].but(state="dropped", lies=(1, at))
    now = start.with_combatants(thug.but(character=thug.character.but(weapons=(dropped,))))
    assert any(isinstance(each, Mark) and each.at == at for each in table_scene(now, 1).figures) == shows


def test_attacks_that_land_together_each_keep_their_outcome():
    start = as_gm(with_lurker(), Begin())

    def news(*events):
        return update_party_knowledge(start, start, events).knowledge.news.lines

    def attack(actor, target, effect):
        return Event(kind="attack", text="", actor=actor, target=target, act=f"{actor} fires", effect=effect)

    def fall(who):
        return Event(kind="wound", text="", target=who), Event(kind="save", text="", target=who, effect=f"{who} falls")

    turns = Event(kind="save", text="", target=1, effect="1 turns")
    hits = (attack(1, 3, "3 is hit"), *fall(3), attack(3, 1, "1 is hit"), *fall(1))
    assert news(*hits) == ("1 fires", "3 falls", "3 fires", "1 falls")
    assert news(turns, attack(2, 1, "Miss"), turns, attack(3, 1, "Miss")) == ("2 fires", "Miss", "3 fires", "Miss")


def test_a_blast_told_in_brief_tells_of_the_party_first_and_of_the_fallen_last():
    down = foe(person(wounds=[Wound(level=4)]), 4, name="Cy")
    start = fight(shooter(), foe(person(), 3, y=12), down, ann(person(), (11, 12), name="Di"))

    def told_of_blast(*caught):
        thrown = Event(kind="attack", text="", actor=1, act="Ann throws")
        wounds = (Event(kind="wound", text="", target=who, effect=f"{who} is hit") for who in caught)
        reply = Event(kind="attack", text="", actor=2, act="Bob fires")
        return update_party_knowledge(start, start, (thrown, *wounds, reply)).knowledge.news.lines[1]

    assert (told_of_blast(4, 2, 3), told_of_blast(2, 3)) == ("4 is hit", "2 is hit")
