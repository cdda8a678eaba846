import sys
from concurrent.futures import ThreadPoolExecutor

from maps.base.caching import RecentItems, by_fields, by_identity
from maps.model.map import Grid, Map


def test_the_item_used_longest_ago_is_dropped():
    recent = RecentItems(2)
    for item in ("a", "b", "a", "c"):
        assert recent.use(item) is item
    assert recent.items == ("c", "a")


def test_an_answer_is_given_again_only_for_the_very_same_argument():
    copy = by_identity(2)(list)
    one, equal = [1], [1]
    assert copy(one) is copy(one)
    assert copy(equal) is not copy(one)


def test_threads_lose_none_of_each_others_items():
    recent = RecentItems(1000)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda start: [recent.use(number) for number in range(start, 1000, 4)], range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert sorted(recent.items) == list(range(1000))


def test_a_new_object_never_gets_the_answer_of_a_dead_one():
    first = by_identity(4)(lambda items: items[0])
    assert [first([number]) for number in range(50)] == list(range(50))


def test_copies_share_an_answer_until_a_field_that_it_reads_changes():
    asked = []
    squares = by_fields(2, "width", "grid")(lambda on: asked.append(on) or on.width / on.grid.cell)
    on = Map(width=20, grid=Grid(cell=2))
    assert [squares(each) for each in (on, on.but(height=7.0), on.but(width=30.0))] == [10, 10, 15]
    assert len(asked) == 2
