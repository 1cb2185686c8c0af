"""Finds whatever a server's answers say about the squares of a board."""

import re

ROW = re.compile(r"[0-8HF?X*W]{5,}")


def squares_in(value):
    """Every row of a board that is not blank, and every square or run, anywhere in some JSON."""
    match value:
        case str() if ROW.fullmatch(value) and set(value) != {"H"}:
            return [value]
        case [int(), int(), *_]:
            return [value]
        case list():
            return [found for item in value for found in squares_in(item)]
        case dict():
            return [found for item in value.values() for found in squares_in(item)]
    return []


def shown_squares(messages):
    """The squares that a socket's snapshots and updates show as anything but covered."""
    runs = []
    for message in messages:
        rows = message.get("view", {}).get("rows", [])
        runs += [(row, 0, marks) for row, marks in enumerate(rows)]
        runs += [run for event in message.get("events", []) for run in event["runs"]]
    return {
        (row, col + n) for row, col, marks in runs for n, mark in enumerate(marks) if mark != "H"
    }


def requests_with(document, parameter):
    """The method and path of each operation in an OpenAPI document that has this parameter."""
    return [
        (method.upper(), path)
        for path, operations in document["paths"].items()
        if f"{{{parameter}}}" in path
        for method in operations
    ]
