from sapper.minesweeper.school.exercise import judge
from sapper.minesweeper.school.messages import Click
from sapper.minesweeper.school.mistakes import RETURNS_AFTER_MS, Mistake
from sapper.minesweeper.school.weaknesses import weakest

MISTAKE = Mistake(("HHH", "121"), ((0, 0), (0, 2)), "1-2-1", (1, 1), played_ms=0)
WRONG, RIGHT = (judge(MISTAKE.exercise, [Click("dig", (0, col))]) for col in (0, 1))


def test_a_position_that_is_missed_again_returns_until_it_is_solved_cleanly():
    put_off = MISTAKE.after(WRONG, 0).after(RIGHT, 0)
    assert put_off.due_ms == RETURNS_AFTER_MS
    assert put_off.after(RIGHT, 1) == put_off.after(WRONG, 1) == put_off
    assert put_off.after(RIGHT, RETURNS_AFTER_MS) is None


def test_the_most_missed_pattern_is_the_weakest_and_then_the_slowest():
    figures = [
        ("full", 50, 0, 9000),
        ("1-1", 2, 1, 100),
        ("holes", 1, 0, 4000),
        ("1-2", 1, 1, 900),
        ("1-1", 3, 1, 200),
    ]
    names = ("pattern", "clicks", "errors", "spent_ms")
    found = weakest(dict(zip(names, it, strict=True)) for it in figures)
    assert [tuple(it.values()) for it in found] == [("1-1", 5, 2, 300), figures[3], figures[2]]
