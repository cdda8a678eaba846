from random import Random

import pytest

from rules.actions.fight import Act, Begin, Pass
from rules.actions.movement import Place
from rules.controller.game import PendingAction
from rules.dice.asking import Choose, Roll, options
from rules.dice.notation import Dice
from rules.engine.apply import preview, turn_of
from rules.engine.orders import SET_WOUND
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.fnff.model.wounds import with_wound
from rules.phones.messages import ATTACK, WALK
from rules.phones.questions import asked_of
from rules.phones.requests import TOO_LATE
from rules.samples import SAMPLES
from tests.support.floors.floor_plans import map_of
from tests.support.phones import Evening
from tests.support.play import as_gm
from tests.support.random_play import is_over, random_action
from tests.support.ready.house import DOOR, house
from tests.support.stage import encounter_on, ready_made


def until_up(evening, name):
    while evening.named(name).id not in (turn := turn_of(evening.encounter)).acting or turn.moves_only:
        evening.perform(Pass(turn.acting))


def plain_attack(evening, attacker, target):
    encounter = evening.encounter
    return system_of(encounter).tactics.attacks(encounter, evening.named(attacker), evening.named(target))[0][1]


@pytest.fixture(params=NAMES)
def fight(request):
    """Under each rule system. Ada has a phone and is up, with the thug beside her."""
    evening = Evening(as_gm(house(request.param), Place(3, (5.5, 6.5)), Begin()))
    until_up(evening, "Ada")
    return evening, evening.join("Ada")


@pytest.fixture
def equals():
    """Marlow, Dace and Heron have equal REF, and it is their go. Tully is slower."""
    places = {"Marlow": (11.5, 11.5), "Dace": (9.5, 11.5), "Heron": (15.5, 3.5), "Tully": (5.5, 3.5)}
    cast = [ready_made("fnff", name, at, 1 + number // 2) for number, (name, at) in enumerate(places.items())]
    cast = [who.but(character=who.character.but(ref=5 if who.name == "Tully" else 9)) for who in cast]
    evening = Evening(as_gm(encounter_on(map_of(), "fnff", cast), Begin()))
    return evening, evening.join("Marlow"), evening.join("Dace")


def test_a_tap_moves_to_the_middle_of_the_square_and_can_be_undone(fight):
    evening, ada = fight
    assert ada.screen["status"].startswith("Your go")
    assert ada.look(WALK, points=[[6.8, 5.1]])["title"] == "Move 1.0 m"
    ada.ask(WALK, points=[[6.8, 5.1]])
    assert evening.named("Ada").at == (6.5, 5.5)
    evening.game.undo()
    evening.settle()
    assert [token["at"] for token in ada.screen["map"]["tokens"] if token["kind"] == "me"] == [[5.5, 5.5]]


def test_an_attack_from_a_phone_is_the_gms_own_with_the_same_modifiers(fight):
    evening, ada = fight
    order = plain_attack(evening, "Ada", "Thug")
    expected, own = as_gm(evening.encounter, Act(order)), preview(evening.encounter, order).checks[0]
    card = ada.look(ATTACK, target=ada.number_of("Thug"))
    assert card["checks"][0]["total"] == own.total_shown and "in the open" in card["facts"][0]
    ada.ask(ATTACK, target=ada.number_of("Thug"))
    while evening.game.waiting:
        evening.game.answer(dict.fromkeys(evening.game.waiting.questions, ""))
    assert evening.encounter == expected


def test_a_repeated_message_does_nothing_twice(fight):
    evening, ada = fight
    moment, steps = ada.screen["moment"], evening.game.history.done
    for settle in (False, False, True, True):
        ada.say("ask", settle, moment=moment, wish={"action": "@crouching"})
    assert evening.game.history.done == steps + 1 and ada.notices == [TOO_LATE] * 3


def test_a_wish_from_an_earlier_go_is_refused_in_a_later_one(fight):
    evening, ada = fight
    moment = ada.screen["moment"]
    evening.perform(Pass((1,)))
    until_up(evening, "Ada")
    ada.say("ask", moment=moment, wish={"action": WALK, "points": [[6.5, 5.5]]})
    assert ada.notices == [TOO_LATE] and evening.named("Ada").at == (5.5, 5.5)


def test_what_cannot_be_done_is_refused_with_the_reason(fight):
    evening, ada = fight
    before = evening.encounter
    ada.ask(WALK, points=[[-1, 5]])
    ada.ask(WALK, target=ada.number_of("Thug"))
    ada.ask(ATTACK, target=99)
    ada.ask(SET_WOUND)
    ada.answer("7")
    assert evening.encounter is before
    evening.perform(Pass((1,)))
    while 1 in (acting := turn_of(evening.encounter).acting):
        evening.perform(Pass(acting))
    for action in (WALK, "@pass", "@prone"):
        ada.ask(action, points=[[6.5, 5.5]])
    assert ada.notices == [
        "That is off the map.",
        "Ada cannot stop on Thug.",
        "That target is not in sight.",
        "Ada cannot do that now.",
        TOO_LATE,
        *["It is not Ada's go."] * 3,
    ]


def test_a_player_cannot_make_the_gms_rulings(fight):
    evening, ada = fight
    evening.host.queue.one_by_one = True
    rulings = {"aware": "unaware", "alertness": "unaware", "reaction": "none"}
    wish = {"target": ada.number_of("Thug"), "choices": rulings}
    assert not {setting["key"] for setting in ada.look(ATTACK, **wish)["settings"]} & rulings.keys()
    ada.ask(ATTACK, **wish)
    (request,) = evening.host.queue.requests
    assert evening.host.queue.action_of(request) == Act(plain_attack(evening, "Ada", "Thug"))
    assert not {"rest", "knock_out", "luck_returns"} & {button["action"] for button in ada.screen["buttons"]}


def test_one_by_one_each_request_waits_for_the_gm(fight):
    evening, ada = fight
    queue = evening.host.queue
    queue.one_by_one = True
    for end in (queue.turn_down, lambda _: ada.say("withdraw"), queue.let_through):
        ada.ask(WALK, points=[[6.5, 5.5]])
        assert (ada.screen["request"], evening.named("Ada").at) == ("Move 1.0 m", (5.5, 5.5))
        end(queue.requests[0])
        evening.settle()
        assert not ada.screen["request"]
    assert evening.named("Ada").at == (6.5, 5.5) and ada.notices == ["The GM did not let that through."]


def test_a_door_is_offered_only_within_reach():
    evening = Evening(house())
    ada = evening.join("Ada")
    assert not any("door" in button["label"] for button in ada.screen["buttons"])
    ada.ask(WALK, points=[[9.5, 5.5]])
    ada.ask(ada.button("Open door"))
    assert evening.encounter.map.floor(1).thing(DOOR).door == "open" and ada.button("Close door")


def test_two_who_act_together_both_land(equals):
    evening, marlow, dace = equals
    marlow.ask(WALK, settle=False, points=[[12.5, 12.5]])
    dace.ask(WALK, points=[[8.5, 11.5]])
    assert (evening.named("Marlow").at, evening.named("Dace").at) == ((12.5, 12.5), (8.5, 11.5))


def test_of_two_who_want_one_square_the_second_is_told_why_not(equals):
    evening, marlow, dace = equals
    marlow.ask(WALK, settle=False, points=[[10.5, 12.5]])
    dace.ask(WALK, points=[[10.5, 12.5]])
    assert evening.named("Marlow").at == (10.5, 12.5) and dace.notices == ["Dace cannot stop on Marlow."]


def test_equals_declare_in_private(equals):
    evening, marlow, dace = equals
    seen = []
    for target, called in (("Tully", "head"), ("Heron", "torso")):
        marlow.ask(ATTACK, target=marlow.number_of(target), choices={"called": called})
        assert not marlow.notices and marlow.screen["status"].endswith("Waiting for Dace and Heron")
        seen.append(dace.screen)
        evening.game.undo()
        evening.settle()
    assert seen[0] == seen[1] and seen[0]["status"] == "Your go"


def test_whoever_has_declared_is_told_so(equals):
    _, marlow, _ = equals
    marlow.ask(ATTACK, target=marlow.number_of("Tully"))
    assert marlow.screen["status"] == "Declared. Waiting for Dace and Heron"


def test_the_card_for_an_aim_says_what_it_is_worth(equals):
    _, marlow, _ = equals
    assert marlow.look("aim")["problem"] == "Tap a target or a spot."
    assert marlow.look("aim", target=marlow.number_of("Tully"))["notes"][0] == "+2 to shoot this target."


def test_the_card_for_a_grenade_names_whoever_is_caught_and_speaks_of_no_chances():
    evening = Evening(SAMPLES["campaign"].build())
    until_up(evening, "Brick")
    brick = evening.join("Brick")
    card = brick.look(brick.button("Throw a grenade"), points=[[24.5, 10.5]])
    assert [fact.split(" · ")[0] for fact in card["facts"]] == ["Jackal 1"]
    assert "range" in card["notes"][0] and "chance" not in " ".join(card["notes"])


def test_the_players_learn_that_aid_failed_and_that_the_patient_died():
    start = house()
    bo = start.combatant(2)
    dying = bo.but(at=(5.5, 6.5), character=with_wound(bo.character, "torso", "mortal")[0])
    evening = Evening(as_gm(start.with_combatants(dying), Begin()))
    until_up(evening, "Ada")
    ada, patient = evening.join("Ada"), evening.join("Bo")
    ada.ask("aid", target=ada.number_of("Bo"))
    assert ada.screen["news"] == ["Ada gives aid", "Bo is still dying"]
    evening.game.commit(start.with_combatants(dying.but(character=dying.character.but(state="dead"))), "death")
    evening.settle()
    assert patient.screen["status"] == "Dead"


def test_the_gear_counts_grenades_and_spare_magazines():
    start = SAMPLES["campaign"].build()
    evening = Evening(start.but(rules=system_of(start).downtime.counting_spares(start.rules, True)))
    spares = evening.named("Brick").character.weapons[0].spares
    gear = evening.join("Brick").screen["sheet"]["gear"]
    assert gear == ["Assault rifle", "Club", f"Assault rifle magazines ×{spares}", "Grenade ×3"]


def test_each_player_is_asked_for_their_own_dice_and_the_gm_can_answer_for_one(equals):
    evening, marlow, dace = equals
    for phone in (marlow, dace):
        phone.say("own_dice", on=True)
        phone.ask(ATTACK, target=phone.number_of("Tully"))
    evening.game.attempt(PendingAction(Pass((evening.named("Heron").id,))))
    evening.settle()
    assert marlow.screen["question"]["title"] == "Roll 2 × d10 to attack"
    moment = marlow.screen["moment"]
    marlow.answer("11 1")
    marlow.answer("9 8")
    marlow.say("answer", moment=moment, typed="1 1")
    assert marlow.notices == ["1d10 gives 1 to 10.", TOO_LATE]
    assert dace.screen["question"] and not marlow.screen["question"]
    evening.game.answer(dict.fromkeys(evening.game.waiting.questions, "2"))
    evening.settle()
    assert not dace.screen["question"]
    assert [phone.screen["sheet"]["seat"]["throws"][0]["fell"] for phone in (marlow, dace)] == [["9", "8"], ["2", "2"]]


def test_whether_one_can_delay_goes_by_the_real_order_of_play():
    cast = [ready_made("fnff", name, (x, 5.5), side) for name, x, side in (("Ada", 5.5, 1), ("Thug", 9.5, 2))]
    cast = [who.but(character=who.character.but(ref=ref)) for who, ref in zip(cast, (10, 9), strict=True)]
    ada = Evening(as_gm(encounter_on(map_of(), "fnff", cast), Begin())).join("Ada")
    ada.ask(ada.button("Delay"))
    assert not ada.notices and ada.screen["status"].endswith("Waiting for Thug")


def test_while_an_attack_waits_for_an_unseen_equal_the_phones_wait_for_the_gm_and_are_asked_for_dice():
    places = (("Ada", 5.5, 1, 10), ("Thug", 9.5, 2, 9), ("Lurker", 15.5, 2, 9))
    cast = [(ready_made("fnff", name, (x, 5.5), side), ref) for name, x, side, ref in places]
    ada, thug, lurker = (who.but(character=who.character.but(ref=ref)) for who, ref in cast)
    evening = Evening(as_gm(encounter_on(map_of(), "fnff", [ada, thug, lurker.but(shown="never")]), Begin()))
    phone = evening.join("Ada", own_dice=True)
    evening.perform(Pass((1,)), Act(plain_attack(evening, "Thug", "Ada")))
    assert phone.screen["status"].endswith("Waiting for the GM")
    evening.game.attempt(PendingAction(Pass((evening.named("Lurker").id,))))
    evening.settle()
    assert phone.screen["question"]["title"].endswith("to defend")


def test_a_player_whose_action_the_gm_cancels_is_told(equals):
    evening, marlow, _ = equals
    evening.perform(Pass((2, evening.named("Heron").id)))
    marlow.say("own_dice", on=True)
    marlow.ask(ATTACK, target=marlow.number_of("Tully"))
    evening.game.cancel()
    evening.settle()
    assert marlow.notices == ["The GM did not let that through."] and marlow.screen["status"] == "Your go"


@pytest.mark.parametrize(
    ("dice", "times", "keys", "presses", "typed"),
    [(Dice(4, "F"), 1, 3, 4, "+ − 0 +"), (Dice(1, 10), 3, 10, 3, "10 1 5"), (Dice(5, 6), 2, 10, 0, "17 22")],
)
def test_the_pad_fits_the_dice(dice, times, keys, presses, typed):
    asked = asked_of(house(), {str(n): Roll("Ada's roll", dice, who=1) for n in range(times)}, 1)
    assert (len(asked.question.keys), asked.question.presses) == (keys, presses)
    assert len(asked.read(typed)) == times


def test_a_choice_names_nobody_unseen():
    thugs = ready_made("fnff", "Thug 7", (15, 15), 2).but(id=4), house().combatant(3).but(name="Thug 9")
    encounter = house().but(combatants=(*house().combatants[:2], *thugs))
    choice = Choose("Thug 7 and Thug 9 move. Does Ada fire?", options(fire="Fire", hold="Hold"), 1)
    asked = asked_of(encounter, {"key": choice}, 1)
    assert asked.question.title == "someone and Thug 1 move. Does Ada fire?" and asked.read("1") == {"key": "hold"}
    assert asked_of(encounter, {"key": choice}, 2) is None


def any_wish(phone, random):
    screen = phone.screen
    tokens, board = screen["map"]["tokens"], screen["map"]
    me = next(token["at"] for token in tokens if token["kind"] == "me")
    limits = board["width"], board["height"]
    points = [
        [min(max(at + random.uniform(-3, 3) * board["cell"], 0), most) for at, most in zip(me, limits, strict=True)]
        for _ in range(2)
    ]
    button = random.choice([*screen["buttons"], *[{"action": ATTACK, "aims": "combatant"}, {"action": WALK}] * 6])
    wish = {"target": random.choice(tokens)["number"]} if button.get("aims") == "combatant" else {"points": points}
    settings = phone.look(button["action"], **wish)["settings"]
    choices = {each["key"]: random.choice(each["options"])[0] for each in settings if each["options"]}
    return button["action"], wish | {"choices": choices if random.random() < 0.4 else {}}


def any_answer(question, random):
    if question["options"]:
        return str(random.randrange(len(question["options"])))
    return " ".join(random.choices(question["keys"], k=question["presses"]))


def play_from_phones(encounter, steps, seed):
    """Gives the requests that reached the game, and those that only the GM could let through."""
    random, evening = Random(seed), Evening(encounter if encounter.fight else as_gm(encounter, Begin()))
    game, landed, held = evening.game, [], []
    evening.host.queue.on_taken.append(landed.append)
    party = [who for who in game.encounter.combatants if game.encounter.side_of(who).players]
    phones = {who.id: evening.join(who.name, own_dice=True) for who in party}
    for _ in range(steps):
        acting = turn_of(game.encounter).acting
        if asked := next((phone for phone in phones.values() if phone.screen["question"]), None):
            asked.answer(any_answer(asked.screen["question"], random))
        elif game.waiting:
            game.answer(dict.fromkeys(game.waiting.questions, ""))
        elif is_over(game.encounter):
            break
        elif phone := next((phones[who] for who in acting if who in phones), None):
            action, wish = any_wish(phone, random)
            if not phone.look(action, **wish)["problem"]:
                phone.ask(action, **wish)
            held += evening.host.queue.requests
            phone.say("withdraw")
        else:
            game.attempt(PendingAction(random_action(game.encounter, random), anyway=True))
        evening.settle()
    assert [notice for phone in phones.values() for notice in phone.notices] == []
    return landed, held


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_sample_can_be_played_from_phones_at_random(sample):
    landed, held = play_from_phones(SAMPLES[sample].build(), steps=25, seed=0)
    assert len(landed) > len(held)
