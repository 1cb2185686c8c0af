"""Each visitor of a game reads their own language, whoever caused the message."""

import pytest

from sapper.core.codec import encode
from sapper.translations import pseudo
from tests.flags.fields import played
from tests.support.client import Client

TAGS = ("en", pseudo.TAG)
NUMBER = (1, 0)
"""A square of the known field that ends the turn."""


class Reader(Client):
    def __init__(self, server, tag):
        super().__init__(server)
        self.tag, self.http.headers["Accept-Language"] = tag, tag
        self.http.get("/flags")

    def join(self, room):
        return super().join(room, **{"Accept-Language": self.tag})

    def advice(self, room, kind):
        return self.http.post(f"/api/games/{room}/advice/{kind}").json()

    def check(self, *sentences):
        assert sentences
        for sentence in sentences:
            assert sentence.startswith(pseudo.OPEN) == (self.tag == pseudo.TAG), sentence
            # A value in the other language, such as a square, would show here.
            assert (pseudo.OPEN if self.tag == "en" else "column") not in sentence

    def check_tables(self, line):
        shown = [event["table"] for message in line.heard for event in message.get("events", [])]
        assert shown
        self.check(
            *(it for table in (line.snapshot["view"], *shown) for it in table["no_bomb"] if it)
        )


@pytest.fixture(params=[TAGS, TAGS[::-1]], ids="-then-".join)
def readers(request, server):
    return [Reader(server, tag) for tag in request.param]


def test_two_friends_get_views_refusals_and_a_review_in_their_own_languages(readers):
    ann, bo = readers
    room = ann.create("flags", [{"name": "Ann"}, {"friend": True}])
    bo.http.post(f"/api/games/{room}/accept", json={}).raise_for_status()
    with ann.join(room) as first, bo.join(room) as second:
        ann.check(first.play({"kind": "bomb", "square": [0, 0]})["reason"])
        bo.check(second.play({"kind": "open", "square": [0, 0]})["reason"])
        assert first.play({"kind": "open", "square": [0, 0]})["type"] == "update"
        for reader in readers:
            reader.check(reader.advice(room, "hint")["error"])
        assert second.play({"kind": "resign"})["type"] == "update"
        ann.check_tables(first)
        bo.check_tables(second)
    for reader in readers:
        reader.check(reader.advice(room, "review")["steps"][0]["words"])


def test_a_player_and_a_watcher_get_the_computers_turn_in_their_own_languages(server, readers):
    player, watcher = readers
    seated = player.create("flags", [{}, {"computer": "easy"}])
    address = server.plant("flags", list(map(encode, played().events)), seated)
    room = address.rsplit("/", 1)[1]
    with player.join(room) as playing, watcher.join(room) as watching:
        player.check(player.advice(room, "hint")["words"])
        playing.play({"kind": "open", "square": NUMBER})
        for reader, line in ((player, playing), (watcher, watching)):
            while line.table["last"][1] is None:
                line.receive()
            reader.check_tables(line)
