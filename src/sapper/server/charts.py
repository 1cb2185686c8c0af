"""Charts as inline SVG, which static/records/charts.css colours and charts.js makes interactive.

Importing pygal is slow, so import this module only when a chart is drawn.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain, pairwise
from xml.etree import ElementTree

import pygal
from markupsafe import Markup
from pygal.etree import etree
from pygal.style import Style

from sapper.core.i18n import format_number

WIDTH, HEIGHT, DATES = 440, 270, 5
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_DRAWN = {"a", "circle", "g", "path", "text"}

Line = Sequence[tuple[float, float]]

etree.to_etree()  # Otherwise pygal builds its tree with lxml, wherever that is installed.


@dataclass(frozen=True, slots=True)
class Point:
    x: float
    y: float
    at_ms: int
    text: str
    """Its value, as the player reads it."""
    address: str
    is_best: bool


def progress_chart(
    title: str,
    points: Sequence[Point],
    bests: Line,
    means: Line,
    dates: Sequence[tuple[float, int]],
) -> Markup:
    """A link for each point, a stepped line of bests and a line of means.

    `dates` labels the x axis: each is a position, and the time that belongs to it.
    """
    chart = pygal.XY(
        width=WIDTH,
        height=HEIGHT,
        margin=12,
        margin_right=28,
        margin_bottom=28,
        css=(),
        js=(),
        style=Style(label_font_size=14, major_label_font_size=14),
        show_legend=False,
        range=_padded([point.y for point in points] + [y for _, y in (*bests, *means)]),
        xrange=(dates[0][0] - 1, dates[0][0] + 1) if len(dates) == 1 else None,
        min_scale=3,
        max_scale=8,
        value_formatter=lambda value: format_number(value, "g"),
        truncate_label=-1,
        x_labels=[{"value": x, "label": _day(at_ms)} for x, at_ms in dates],
    )
    chart.add("means", list(means), show_dots=False)
    chart.add("bests", _stepped(bests), show_dots=False)
    chart.add("points", [_linked(point) for point in points], stroke=False, dots_size=3)
    picture = chart.render_tree()
    _fit_to_page(picture, title)
    labels = picture.iterfind(".//g[@class='axis x']//text")
    for label, (_, at_ms) in zip(labels, dates, strict=True):
        label.set("data-at", str(at_ms))
    return Markup(ElementTree.tostring(picture, encoding="unicode"))


def _padded(values: Sequence[float]) -> tuple[float, float]:
    low, high = min(values), max(values)
    room = max((high - low) / 10, high / 25, 0.01)
    return max(0, low - room), high + room


def _stepped(line: Line) -> Line:
    """Each value holds until the next."""
    steps = [((x, earlier), (x, y)) for (_, earlier), (x, y) in pairwise(line) if y != earlier]
    return [*line[:1], *chain.from_iterable(steps), *line[-1:]]


def _linked(point: Point) -> dict[str, object]:
    link = {"href": point.address, "aria-label": point.text, "data-at": point.at_ms}
    link["class"] = "point best" if point.is_best else "point"
    return {"value": (point.x, point.y), "xlink": link}


def _day(at_ms: int) -> str:
    return datetime.fromtimestamp(at_ms / 1000, UTC).date().isoformat()


def _fit_to_page(picture: ElementTree.Element, title: str) -> None:
    """Keeps only the drawing. Our security policy forbids pygal's inline styles and scripts."""
    picture.attrib = {"class": "chart", "viewBox": f"0 0 {WIDTH} {HEIGHT}", "role": "group"}
    picture.set("aria-label", title)
    for node in picture.iter():
        node.attrib.pop("style", None)
        if _XLINK_HREF in node.attrib:
            node.set("href", node.attrib.pop(_XLINK_HREF))
        node[:] = [child for child in node if child.tag in _DRAWN]
