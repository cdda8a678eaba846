"""Guards and triggers change no byte of a player's view until the party could know of them."""

from maps.model.map import Lamp
from rules.actions.movement import Move
from rules.actions.stealth.guards import MakeNoise
from rules.actions.stealth.triggers import ConfirmTrigger, SetTrigger
from rules.model.briefing import Spot
from rules.model.triggers import Trigger
from rules.party.player_view import player_view
from rules.planning.patrols import LetTimePass
from rules.scenes.table import table_scene
from tests.support.floors.floor_plans import rectangle, wall
from tests.support.ready.guards import ADA, GUARD, OTHER, caught, guard, guarded, rolls, states, with_luck


def sent(encounter):
    return player_view(encounter).model_dump_json(), player_view(encounter, ADA).model_dump_json()


def test_a_roll_against_a_guard_in_the_dark_shows_nowhere(system):
    watched = guarded(system, Lamp(at=(10, 5), bright=2, dim=4), ambient="dark")
    empty = watched.without([GUARD])
    for action in (Move(ADA, ((5, 5),)), LetTimePass(), Move(ADA, ((10, 5),)), LetTimePass()):
        watched, empty = with_luck(watched, action), with_luck(empty, action)
        assert sent(watched) == sent(empty)
    assert rolls(watched) >= 2


def test_patrols_alarms_and_arrivals_behind_a_wall_show_nowhere(system):
    cast = [guard(system, patrol=((20, 10), (10, 10))), guard(system, "Backup", (5, 30))]
    secret = guarded(system, wall(22, 0, 22, 70), Lamp(at=(5, 5), circuit="Inner"), guards=cast)
    plain = secret.without([GUARD, OTHER])
    trip = Trigger(cause="area", area=rectangle(24, 8, 30, 9), note="Tripwire")
    secret = with_luck(
        secret, SetTrigger(Trigger(brings=(OTHER,), circuit="Inner", lit=False, alerts=True)), SetTrigger(trip)
    )
    for action in (LetTimePass(), Move(ADA, ((25, 20),)), MakeNoise("shot", Spot(floor=1, at=(15, 15))), LetTimePass()):
        secret, plain = caught(secret, action), caught(plain, action)
        assert sent(secret) == sent(plain)
    assert [trigger.state for trigger in secret.triggers] == ["due", "due"]
    secret = caught(secret, ConfirmTrigger(1), ConfirmTrigger(2))
    assert states(secret) == ["alert", "alert"]
    assert sent(secret) == sent(plain)


def test_the_table_has_no_view_patrol_or_state_of_a_guard_in_sight(system):
    watching = with_luck(guarded(system, guards=[guard(system, state="suspicious", patrol=((20, 10), (9, 9)))]))
    idle = watching.with_combatants(watching.combatant(GUARD).but(watch=None))
    one, other = table_scene(watching, 1), table_scene(idle, 1)
    assert len(one.tokens) == 2
    assert (one.tokens, one.figures) == (other.tokens, other.figures)


def test_the_party_is_told_of_a_shout_that_it_sees(system):
    assert player_view(caught(guarded(system), Move(ADA, ((5, 5),)))).news == ("Guard shouts the alarm",)


def test_an_unseen_guards_shout_is_heard_but_not_placed(system):
    view = player_view(caught(guarded(system, ambient="dark", light="torch"), Move(ADA, ((5, 5),))))
    assert (view.news, [who.name for who in view.combatants]) == (("Someone shouts the alarm",), ["Ada"])
