"""What a move costs the party's memory and the table's scene, early in a session and late."""

from rules.actions.cast import Add
from rules.actions.fight import Begin
from rules.actions.movement import Move, Place
from rules.engine import new_encounter
from rules.table_scene import table_scene
from tests.benchmarks import seeded
from tests.benchmarks.harness import Result, cpu_ms
from tests.rules.knowing.house import do, person

MOVES = 10
SESSION = 500


def _jobs(name, on):
    spots = seeded.spots(on, SESSION + 2 * MOVES)
    cast = tuple(person("fnff", f"N{number}", at, 1 + number % 2) for number, at in enumerate(spots[:8]))
    state = [do(new_encounter("fnff", on), Add(cast), Begin())]

    def place(at):
        state[0] = do(state[0], Place(1, at))

    def walk(at):
        state[0] = do(state[0], Place(1, at), Move(1, ((at[0] + 6, at[1]),)))
        table_scene(state[0], 1)

    table_scene(state[0], 1)
    early = cpu_ms(walk, spots[:MOVES], rounds=1)
    yield Result(f"walk 6 m and build the table's scene, {name}", early)
    cpu_ms(place, spots[MOVES:-MOVES], rounds=1)
    yield Result(f"the same after {SESSION} moves", cpu_ms(walk, spots[-MOVES:], rounds=1), "at first", early)


def jobs():
    for kind, make in seeded.KINDS.items():
        yield from _jobs(f"{kind}, 2,000 walls", make(2_000))
