"""Races and daily boards in the lobby."""

import re

from tests.support.client import Client
from tests.support.server import eventually


def tiles(reader, page="/"):
    """The words of each race's tile, by its address."""
    found = re.findall(
        r'<li data-address="(/race/\w+)"(.*?)</li>', reader.http.get(page).text, re.S
    )
    return {
        address: " ".join(re.sub(r"^[^>]*>|<.*?>", "", html).split()) for address, html in found
    }


def test_a_listed_race_is_offered_to_all_and_any_race_to_its_own_racers(server):
    host, stranger = Client(server), Client(server)
    private, public = (
        host.http.post("/api/races", json={"name": "<Ann>", "listed": listed}).json()["address"]
        for listed in (False, True)
    )
    words = "Race · &lt;Ann&gt; Intermediate, 1 racer"
    assert tiles(host) == {private: f"{words} Return", public: f"{words} Return"}
    assert eventually(lambda: tiles(stranger, "/open-games").get(public)) == f"{words} Join"
    assert private not in tiles(stranger)


def test_today_s_board_is_started_on_the_daily_page_and_resumed_directly(server):
    player = Client(server)
    assert 'href="/daily#beginner" data-status="new"' in player.http.get("/").text
    game = player.http.post("/api/minesweeper/daily", json={"level": "beginner"}).json()
    assert f'href="{game["address"]}" data-status="playing"' in player.http.get("/").text
