from xml.etree import ElementTree

from hypothesis import example, given
from hypothesis import strategies as st

from sapper.server.charts import HEIGHT, WIDTH, progress_chart


@given(st.lists(st.integers(0, 10**10).map(lambda ms: ms / 1000), min_size=1, max_size=100))
@example([0.0])
@example([0.00002])
@example([5.0] * 100)
def test_any_run_of_wins_has_its_dots_inside_the_chart(values):
    dots = list(ElementTree.fromstring(progress_chart(values, "Time")).iter("circle"))
    assert len(dots) == len(values)
    assert all(0 <= float(dot.get("cx")) <= WIDTH for dot in dots)
    assert all(0 <= float(dot.get("cy")) <= HEIGHT for dot in dots)
