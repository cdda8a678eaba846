"""The part of a waiting action's questions that is put to one player."""

from collections.abc import Mapping
from dataclasses import dataclass

from maps.base.errors import Refusal
from rules.dice import asking
from rules.dice.asking import Choose
from rules.dice.handfuls import Handful, handfuls
from rules.model.encounter import Encounter
from rules.party.names import retold_without_the_unseen
from rules.party.told.throws import dice_wanted
from rules.phones.replies import Question

_MOST_FACES = 12
"""A die with more is typed in digits."""


@dataclass(frozen=True)
class Asked:
    """One question as the phone shows it, and the keys of what it answers, which name people and so are not sent."""

    question: Question
    keys: tuple[str, ...]
    source: Handful | Choose

    def read(self, typed: str) -> dict[str, str]:
        """The answers by their keys. Raises a `Refusal` for dice that cannot have fallen, or for no such option."""
        if isinstance(self.source, Handful):
            return self.source.read(typed)
        for place, option in enumerate(self.source.options):
            if typed == str(place):
                return {self.keys[0]: option.value}
        raise Refusal("That is not one of the answers.")


def asked_of(encounter: Encounter, questions: Mapping[str, asking.Question], who: int) -> Asked | None:
    """The next question for the player of the character with this id. Choices come before dice."""
    own = {key: question for key, question in questions.items() if question.who == who}
    for key, choice in own.items():
        if isinstance(choice, Choose):
            title, *options = (
                retold_without_the_unseen(encounter, text)
                for text in (choice.label, *(option.label for option in choice.options))
            )
            return Asked(Question(title=title, options=tuple(options)), (key,), choice)
    if not own:
        return None

    handful, wanted = handfuls(own)[0], dice_wanted(own, who)[0]
    dice, question = handful.rolls[0].dice, Question(title=f"Roll {wanted}", dice=wanted.dice)
    if dice.sides == "F":
        question = question.but(keys=("−", "0", "+"), presses=dice.count)
    elif dice.count == 1 and dice.sides <= _MOST_FACES:
        question = question.but(keys=tuple(map(str, dice.faces)), presses=len(handful.rolls))
    else:
        question = question.but(keys=tuple("1234567890"))
    return Asked(question, handful.keys, handful)
