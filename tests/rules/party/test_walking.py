import pytest

from maps.model.map import Floor
from maps.queries import fog
from rules.model.events import Event
from rules.party.ground import last_seen
from rules.party.memory import views_on_the_way
from rules.party.sight import ground_in_view, viewers
from rules.samples import SAMPLES


@pytest.mark.parametrize("by_facing", [False, True])
@pytest.mark.parametrize("name", ["nightclub", "ambush"])
def test_a_walk_teaches_as_much_as_standing_at_each_stride(name, by_facing):
    built = SAMPLES[name].build()
    encounter = built.but(knowledge=built.knowledge.but(by_facing=by_facing))
    who = viewers(encounter)[0]
    x, y = who.at

    def learnt(shapes):
        shapes, blank = [ground_in_view(encounter, who), *shapes], fog.GroundBitmap()
        things = last_seen.updated(Floor(), encounter.map.floor(who.floor), shapes, blank)
        return fog.with_shapes(blank, shapes, fog.pixel_for(encounter.map)), things

    walk = Event(kind="move", text="", actor=who.id, path=((x, y), (x + 3, y)))
    walking = learnt(shape for _, shape in views_on_the_way(encounter, encounter, [walk]))
    standing = learnt(ground_in_view(encounter, who.but(at=(x + step / 2, y), facing=0)) for step in range(6))
    assert walking == standing != learnt([])
