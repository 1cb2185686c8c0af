"""Reads a route's answer in a form that outlasts changes to a page's wording and layout."""

import re

ANSWERS = ".answers.json"
"""The suffix of the file that holds a recorded database's answers."""

_FACT = re.compile(
    r"<bdi>(.*?)</bdi>"  # A player's name.
    r'|href="/\w+/(\w+)(?:/replay)?"'  # A game's id.
    r"|>(\d+\.\d{3})</a>"  # A time that links to its replay.
    r"|>(\d+/\d+)</td>"  # Games won and played.
)


def read(client, address):
    """A route's JSON or, for PAGE#ID, the facts in each row of the table with that id."""
    path, _, table = address.partition("#")
    answer = client.http.get(path).raise_for_status()
    if not table:
        return answer.json()
    body = re.search(rf'<table id="{table}".*?<tbody>(.*?)</tbody>', answer.text, re.DOTALL)
    assert body, f"There is no table at {address}."
    return [list(map("".join, _FACT.findall(row))) for row in body[1].split("</tr>")[:-1]]


def post(client, path, **body):
    answer = client.http.post(path, json=body)
    assert answer.is_success, answer.text
    return answer.json()
