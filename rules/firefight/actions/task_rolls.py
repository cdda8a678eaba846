"""A task roll for anything that has no action of its own."""

from rules.engine.orders import Offer, Preview
from rules.engine.step import Step
from rules.firefight.actions.handler import GM, SharedAction
from rules.firefight.combat.plan import Plan
from rules.firefight.combat.situation import Situation
from rules.firefight.combat.tasks import rated_task


def task_roll(situation: Situation) -> Plan:
    """Plans a roll of any stat and skill against a difficulty that the GM picks. It takes no action."""
    stats, skills = dict(situation.character.stat_names), dict(situation.character.skill_names)
    stat, skill = situation.pick("stat", "Stat", stats), situation.pick("skill", "Skill", {"none": "None"} | skills)
    task, difficulty = rated_task(situation, "task", stat.value, *([skill.value] if skill.value in skills else []))

    def run(step: Step) -> None:
        done, working = task.attempt(step)
        step.log("roll", f"{situation.who.name} {'succeeds' if done else 'fails'} at a task.", detail=working)

    choices = (stat, skill, difficulty)
    return Plan(
        Preview("Task roll", choices, (task.check,), chance=task.chance, chance_of="to succeed", free=True), run
    )


TASK_ROLL = SharedAction(
    Offer("task", "Task roll", "dice-d10", "Roll a stat and a skill. Takes no action.", group=GM), task_roll
)
