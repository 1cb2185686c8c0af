from sapper.core.grid import find
from sapper.minefield import Position


def position(picture, dice=(2,), face=2, **changes):
    """S and N are markers, # is frozen, a digit is that face, and the rest show `face`."""
    rows = picture.split()
    markers = {"south": find(rows, "S"), "north": find(rows, "N")}
    off = changes.pop("off", {"south": 0, "north": 0})
    return Position.from_dict(
        {
            "board": [[int(mark) if mark.isdigit() else face for mark in row] for row in rows],
            "frozen": find(rows, "#"),
            "markers": markers,
            "home": {side: 4 - len(markers[side]) - off[side] for side in markers},
            "off": off,
            "turn": "south",
            "dice": dice,
            **changes,
        }
    )
