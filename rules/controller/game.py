"""The game controller, through which the window and scripts change an encounter."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from maps.base.errors import Refusal
from maps.height.levels import open_to
from rules.actions.groups import MoveTogether, Together
from rules.actions.hazards import DealDamage
from rules.battlefield.leads import noticed
from rules.controller.change import Change, Part
from rules.controller.history import History
from rules.controller.labels import label_of
from rules.dice.asking import Question, Source, TypedDice
from rules.dice.notation import Purpose
from rules.engine.apply import Action, Applied, Asking, answered, apply, own_dice
from rules.engine.step import Breach
from rules.model.encounter import Encounter
from rules.model.events import Event
from rules.party.memory import update_party_knowledge, views_on_the_way
from rules.party.sight import ground_across, ground_in_view, seen, viewers
from rules.saving.validation import check_system_state
from rules.scenes.gm import guides
from rules.scenes.table import table_scene


@dataclass(frozen=True)
class PendingAction:
    """An action that has not happened yet, with what has been asked and answered about it."""

    action: Action
    anyway: bool = False
    """Go ahead even if it breaks a rule."""
    type_dice: bool = False
    """Ask for every die, whoever would throw it."""
    then: Callable[[], object] | None = None
    """Called once it has happened."""
    by_a_player: bool = False
    """It came from a phone, and so has nothing to do with the GM's card."""
    answers: Mapping[str, str] = field(default_factory=dict)
    questions: Mapping[str, Question] = field(default_factory=dict)
    so_far: tuple[str, ...] = ()
    """What has led up to the questions."""
    events: tuple[Event, ...] = ()
    involved: frozenset[int] = frozenset()
    """As in `Asking`."""
    breach: str = ""
    """The rule that it would break, which the GM may overrule."""


@dataclass(frozen=True)
class _Precomputed:
    result: Applied
    with_knowledge: Encounter


@dataclass(frozen=True)
class _Unlearned:
    """An action that has happened, but of which the party has yet to learn."""

    before: Encounter
    result: Applied


class GameController:
    """Holds the encounter, its undo list and the action that waits for an answer.

    Every action takes the same four steps: apply it, update what the party knows, check the result, and commit it.
    Listeners are called on the caller's thread.

    A `staged` controller commits first, so that the result can be shown at once, and leaves the party's knowledge
    to `learn`. Whatever changes the encounter next catches up first, so the states are the same either way.
    """

    def __init__(self, encounter: Encounter, staged: bool = False) -> None:
        self._staged = staged
        self._unlearned: _Unlearned | None = None
        self.history = History(encounter)
        self.waiting: PendingAction | None = None
        self.on_change: list[Callable[[Change], object]] = []
        self.amend_change: Callable[[Change], Change] = lambda change: change
        """Sees each change before the listeners do, and may `rewrite` the encounter."""
        self.on_waiting: list[Callable[[], object]] = []
        """Called when an action starts or stops waiting, or asks something else."""
        self.own_dice: Mapping[int, bool] = {}
        """Whether a combatant's player throws real dice, for those who say so themselves and not through their side."""
        self._dice_owed = False
        """The GM asked to type the dice of an action that was only declared."""
        self._precomputed: _Precomputed | None = None

    @property
    def encounter(self) -> Encounter:
        """The encounter as it stands. While `is_learning`, the party's knowledge is one action behind."""
        return self.history.present

    @property
    def is_learning(self) -> bool:
        """Whether the party has yet to learn of the last action."""
        return self._unlearned is not None

    def learn(self) -> Iterator[object]:
        """Does the work of `caught_up` in short pieces. It ends early if anything else catches up first."""
        if unlearned := self._unlearned:
            for piece in _looking(unlearned.before, unlearned.result):
                yield piece
                if self._unlearned is not unlearned:
                    return
            self.caught_up()

    def caught_up(self) -> Encounter:
        """The encounter with all that the party knows. Only this may be saved, or shown to the players.

        Listeners are not told, since they have heard of the action and its change included `Part.KNOWLEDGE`.
        """
        if unlearned := self._unlearned:
            self._unlearned, before, result = None, unlearned.before, unlearned.result
            try:
                self.history.amend(_learned(before, result))
            except Exception:
                # Half an action must not stand.
                self.history.withdraw()
                self._publish(Change.between(result.encounter, before))
                raise
        return self.encounter

    def rewrite(self, change: Callable[[Encounter], Encounter]) -> Encounter:
        """Makes one change to every state on the undo list, without telling the listeners."""
        self.caught_up()
        self._precomputed = None
        return self.history.rewrite(change)

    def load(self, encounter: Encounter, history: History | None = None) -> None:
        """Starts afresh with another encounter, and nothing to undo unless its `history` is given."""
        before, self.history, self._dice_owed = self.encounter, history or History(encounter), False
        self._unlearned = None
        self._publish(Change(before, encounter, (), ~Part(0), opened=True))

    def perform(self, action: Action, dice: Source | None = None) -> None:
        """Takes an action with nobody to ask, so a broken rule or an unanswered question raises a `Refusal`."""
        self._finish(action, answered(apply(self.caught_up(), action, dice)))

    def attempt(self, pending: PendingAction) -> bool:
        """Takes an action and gives True, or leaves it waiting for an answer and gives False.

        What cannot be done at all raises a `Refusal`, and changes nothing.
        """
        self.caught_up()
        typing = pending.type_dice or self._dice_owed
        try:
            result = apply(self.encounter, pending.action, self._dice(pending, typing), pending.anyway)
        except Breach as breach:
            self._wait(replace(pending, questions={}, breach=str(breach)))
            return False
        if isinstance(result, Asking):
            asked = replace(pending, questions=result.questions, so_far=result.so_far, breach="")
            self._wait(replace(asked, events=result.events, involved=result.involved))
            return False

        self._dice_owed = typing and not any(event.rolls for event in result.events)
        self._finish(pending.action, result)
        if pending.then:
            pending.then()
        return True

    def answer(self, answers: Mapping[str, str]) -> None:
        """Tries the waiting action again, with these answers to its questions."""
        if self.waiting:
            self.attempt(replace(self.waiting, answers={**self.waiting.answers, **answers}))

    def overrule(self) -> None:
        """Lets the waiting action break its rule."""
        if self.waiting:
            self.attempt(replace(self.waiting, anyway=True))

    def cancel(self) -> None:
        """Drops the waiting action, if there is one."""
        self._wait(None)

    def commit(self, encounter: Encounter, label: str, events: tuple[Event, ...] = ()) -> None:
        """Puts a finished encounter in place of this one, as one step of Undo."""
        before = self.caught_up()
        self.history.add(encounter, label)
        self._publish(Change.between(before, encounter, events))

    def undo(self) -> None:
        """Takes back the last step, if there is one."""
        if self.history.can_undo:
            self._go_to(self.history.done - 1)

    def redo(self) -> None:
        """Takes again the step that was last undone, if there is one."""
        if self.history.can_redo:
            self._go_to(self.history.done + 1)

    @property
    def precomputed(self) -> Encounter | None:
        """The encounter that `precompute` last worked out, until anything changes."""
        return self._precomputed.with_knowledge if self._precomputed else None

    def precompute(self, action: Action, actor: int) -> Iterator[object]:
        """Works out an action that the GM seems about to take, so that both displays can show it at once.

        Each item is one short piece of the work, so the caller can stop at any time. Nothing reaches the encounter or
        a display unless the action is then taken.
        """
        before = self.caught_up()
        try:
            result = apply(before, action)
        except Refusal:
            return
        if isinstance(result, Asking):
            return
        yield from _looking(before, result)
        if self.encounter is not before:
            return
        after = self._with_knowledge(result)
        self._precomputed = _Precomputed(result, after)
        yield after

        # Asking for both displays' figures fills the caches that they will read.
        who = after.combatant(actor)
        yield from guides(after, who)
        yield table_scene(after, who.floor, chosen=actor)

    def _dice(self, pending: PendingAction, typing: bool) -> TypedDice:
        """Asks for the rolls that each side throws, or for everyone's while the GM is `typing`."""
        encounter = self.encounter
        if typing:
            # None stands for the rolls that are nobody's.
            everyone = {*(who.id for who in encounter.combatants), *([None] if pending.type_dice else [])}
            return TypedDice(own_dice(encounter), pending.answers, everyone)
        sides = ((who, encounter.side_of(who)) for who in encounter.combatants)
        thrown: dict[int | None, tuple[Purpose, ...]] = {
            who.id: side.thrown for who, side in sides if self.own_dice.get(who.id, side.throws_dice)
        }
        return TypedDice(own_dice(encounter), pending.answers, thrown.keys(), thrown)

    def _finish(self, action: Action, result: Applied) -> None:
        if result.encounter == self.encounter:
            self.cancel()
            return
        # A state that could not be shown or saved must not take the place of one that can.
        check_system_state(result.encounter)
        # A line of the log would name only one of several.
        of_several = isinstance(action, Together | MoveTogether | DealDamage)
        label = ("" if of_several else label_of(self.encounter, result.encounter, result.events)) or action.label

        # The party learns nothing until play has started.
        if not self._staged or result.encounter.setup is None or self._precomputed_as(result):
            self.commit(self._with_knowledge(result), label, result.events)
            return
        change = Change.between(self.encounter, result.encounter, result.events)
        self._unlearned = _Unlearned(self.encounter, result)
        self.history.add(result.encounter, label)
        self._publish(replace(change, parts=change.parts | Part.KNOWLEDGE))

    def _precomputed_as(self, result: Applied) -> Encounter | None:
        known = self._precomputed
        return known.with_knowledge if known and known.result == result else None

    def _with_knowledge(self, result: Applied) -> Encounter:
        """The result with what the party saw of it, which is the precomputed one if it turned out the same."""
        return self._precomputed_as(result) or _learned(self.encounter, result)

    def _go_to(self, step: int) -> None:
        before = self.caught_up()
        self.history.done = step
        self._publish(Change.between(before, self.encounter))

    def _publish(self, change: Change) -> None:
        # Answers and precomputed work belong to the state that they started from.
        self._precomputed = None
        self.cancel()
        change = self.amend_change(change)
        for listener in self.on_change:
            listener(change)

    def _wait(self, pending: PendingAction | None) -> None:
        if pending is not self.waiting:
            self.waiting = pending
            for listener in self.on_waiting:
                listener()


def _learned(before: Encounter, result: Applied) -> Encounter:
    """The result with what the party saw of it, and what each side's tactics will act on."""
    return noticed(update_party_knowledge(before, result.encounter, result.events), result.events)


def _looking(before: Encounter, result: Applied) -> Iterator[object]:
    """Works out what the party sees of an action, a view at a time, which fills the caches that its knowledge needs."""
    after = result.encounter
    yield from views_on_the_way(before, after, result.events)
    for who in viewers(after):
        yield ground_in_view(after, who)
        for floor in open_to(after.map, who.floor):
            yield ground_across(after, who, floor)
    yield seen(after)
