"""When a map's scale is put right, whatever lay on it keeps its place."""

from maps.editing.scaling import with_cell
from rules.actions.fight import Act, Pass
from rules.actions.rescale import Rescale
from rules.engine.apply import play
from rules.engine.orders import Order
from rules.engine.systems import system_of
from rules.fudge.model.character import carry, person
from tests.support import fnff, fudge
from tests.support.play import do


def doubled(encounter):
    return play(encounter, Rescale(*with_cell(encounter.map, 2 * encounter.map.grid.cell)))


def last_flight(encounter):
    return [event.path for event in encounter.log.events() if event.kind == "attack" and event.path][-1]


def test_a_dropped_weapon_stays_where_it_lay():
    dropped = carry("Medium handgun", state="dropped", lies=(1, (11, 10)))
    now = doubled(fudge.arena(fudge.ann(person(weapons=[dropped]))))
    assert now.combatant(1).at == (20, 20)
    assert [each.at for each in system_of(now).figures(now, 1)] == [(22, 20)]


def test_a_declared_shot_flies_between_the_same_two_people():
    now = doubled(do(fnff.fight(fnff.scar("Hunting rifle"), fnff.luger(ref=9)), fnff.shot()))
    assert last_flight(play(now, Pass((2,)))) == ((10, 20), (30, 20))


def test_a_declared_grenade_is_thrown_at_the_same_spot():
    now = fnff.fight(fnff.scar("Grenade"), fnff.luger(ref=9))
    now = doubled(do(now, fnff.order("throw_grenade", point=(12, 10))))
    assert [each.point for each in now.fight.declared] == [(24, 20)]

    now = fudge.fight(fudge.ann(person(weapons=["Grenade"])), fudge.foe(person(), 8), pacing="simultaneous")
    now = doubled(play(now, Act(Order(actor=1, action="blast", point=(17, 10)))))
    assert [each.order.point for each in now.fight.footings[1].declared] == [(34, 20)]
