from xml.etree import ElementTree

from hypothesis import example, given, settings
from hypothesis import strategies as st

from sapper.server.charts import HEIGHT, WIDTH, Point, progress_chart


@settings(max_examples=25)
@given(st.lists(st.integers(0, 10**10).map(lambda ms: ms / 1000), min_size=1, max_size=100))
@example([0.0])
@example([0.00002])
@example([5.0] * 100)
def test_any_run_of_wins_has_its_dots_inside_the_chart(values):
    points = [Point(x, y, x, "", f"/{x}", is_best=False) for x, y in enumerate(values)]
    dates = [(x, x) for x in sorted({0, len(values) - 1})]
    chart = ElementTree.fromstring(progress_chart("Time", points, [(0, values[0])], [], dates))
    assert [link.get("href") for link in chart.iter("a")] == [it.address for it in points]
    dots = list(chart.iter("circle"))
    assert all(0 <= float(dot.get("cx")) <= WIDTH for dot in dots)
    assert all(0 <= float(dot.get("cy")) <= HEIGHT for dot in dots)
