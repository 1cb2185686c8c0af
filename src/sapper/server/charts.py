"""Charts as inline SVG. Their axes take the page's colours from static/records/records.css."""

import math
from collections.abc import Sequence
from statistics import fmean
from xml.etree import ElementTree

import leather
from markupsafe import Markup

WIDTH, HEIGHT = 420, 230
AVERAGED = 10
BLUE, AMBER = "#3d8fe0", "#d98a0b"


def progress_chart(values: Sequence[float], label: str) -> Markup:
    """A dot for each value in turn, and a line through their moving average."""
    chart, count = leather.Chart(), len(values)
    chart.add_x_scale(0, count + 1)
    chart.add_x_axis(ticks=range(1, count + 1, math.ceil(count / 8)))
    step = 10 ** math.floor(math.log10(max(*values, 0.001) / 2))
    step *= next(n for n in (1, 2, 5) if max(values) < 5 * n * step)
    ticks = [round(n * step, 6) for n in range(int(max(values) / step) + 2)]
    chart.add_y_scale(0, ticks[-1])
    chart.add_y_axis(ticks=ticks, tick_formatter=lambda value, *_: f"{value:g}")
    chart.add_dots(list(enumerate(values, 1)), name="Each win", fill_color=BLUE, radius=3)
    means = [(n, fmean(values[max(0, n - AVERAGED) : n])) for n in range(1, count + 1)]
    chart.add_line(means, name=f"Mean of the last {AVERAGED}", stroke_color=AMBER)
    frame = {"class": "chart", "viewBox": f"0 0 {WIDTH} {HEIGHT}", "role": "img"}
    picture = ElementTree.Element("svg", frame | {"aria-label": label})
    picture.append(chart.to_svg_group(WIDTH, HEIGHT))
    return Markup(ElementTree.tostring(picture, encoding="unicode"))
