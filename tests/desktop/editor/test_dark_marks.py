from desktop.canvas.layers import overlay
from tests.support.floors.floor_plans import wall
from tests.support.ready.guards import guarded


def test_opening_a_door_in_the_dark_does_not_draw_the_marks_of_far_doors_again(gm, monkeypatch):
    gm.load(guarded("fnff", wall(30, 2, 30, 4, door="closed"), wall(60, 2, 60, 4, door="closed"), ambient="dark"))
    gm.key("Ctrl+2")
    drawn, trace = [], overlay.traced
    monkeypatch.setattr(
        overlay, "traced", lambda frame, figure, *rest: drawn.append(figure) or trace(frame, figure, *rest)
    )
    gm.click((30, 3))
    assert [round(figure.shape.centroid.x, -1) for figure in drawn if figure.role == "door"] == [30]
