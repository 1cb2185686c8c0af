"""A page fetches a replay as changes, and must arrive at the tables that a program is sent."""

import gzip
import json
import random

import pytest

from sapper.core.codec import encode
from sapper.core.room_log import Entry
from sapper.rooms.replay import packed_replay
from tests.support.wander import wander

LOAD = """async () => {
    const { loadReplay } = await import("/static/replay/replay_data.js");
    return new Promise((done) => loadReplay((reel) => done(JSON.stringify(reel))));
}"""


@pytest.mark.parametrize("game", ["minefield", "flags", "puzzles"])
def test_the_changes_add_up_to_the_whole_tables(page, game):
    *_, play = wander(game, random.Random(5), 150)
    entries = [Entry(seq, seq, [encode(event)]) for seq, event in enumerate(play.events)]
    whole, brief = (
        gzip.decompress(packed_replay(game, entries, 0, {}, changes=changes))
        for changes in (False, True)
    )
    assert len(brief) < len(whole) * 0.75
    page.goto("/")
    page.route("**/replay?changes=1", lambda route: route.fulfill(body=brief))
    assert json.loads(page.evaluate(LOAD)) == json.loads(whole)
