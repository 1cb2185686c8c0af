"""Playing on from a position in a finished game for two."""

import pytest

from sapper.core import chance
from sapper.core.codec import encode
from sapper.flags import events as flags_events
from sapper.flags.play_on import play_on as play_flags_on
from sapper.minefield.events import EndTurn, Step
from sapper.minefield.play_on import play_on as play_minefield_on
from sapper.minefield.review import review
from tests.support.client import Client
from tests.support.play import Play


def minefield(choices=8):
    play = Play("minefield")
    for number in range(choices):
        play.do(EndTurn() if number % 3 == 2 else Step(*play.state.position.legal_moves()[0]))
    return play


def flags(moves=8):
    play = Play("flags")
    for _ in range(moves):
        covered = "".join(play.state.rows).index("H")
        play.do(flags_events.Open(divmod(covered, 16)))
    return play


def resign(client, room):
    with client.join(room) as line:
        assert line.play({"kind": "resign"})["type"] != "refused"


def plant(server, client, game):
    play = {"minefield": minefield, "flags": flags}[game]()
    like = client.create(game, [{}, {}])
    return server.plant(game, [encode(it) for it in play.events], like).rpartition("/")[2]


def ask(client, room, **body):
    return client.http.post(f"/api/games/{room}/play-on", json={"step": 0, "seat": 0, **body})


def test_minefield_starts_at_the_reviews_step_and_rolls_from_the_new_secret():
    source = minefield()
    source.record(source.rules.forfeit(source.state, 0))
    steps = review(source.observation)["steps"][:-1]
    assert len(steps) == 8
    for number, step in enumerate(steps):
        play = Play("minefield", events=play_minefield_on(source.state, number, b"new"))
        assert {key: play.view[key] for key in step["table"]} == step["table"]
        assert play.view["inherited"] == step["told"] == len(play.view["log"])
        assert play.view["log"][-1]["last_inherited"]
        rolls = play.state.rolls
        play.do(Step(*play.state.position.legal_moves()[0]))
        assert play.view["log"][step["told"] + 1]["face"] == chance.roll(b"new", rolls, 6)
    play.record(play.rules.forfeit(play.state, 0))
    assert [it["told"] for it in review(play.observation)["steps"][:-1]] == [step["told"]]


@pytest.mark.parametrize("step", [0, 7])
def test_flags_lays_new_mines_that_fit_all_that_was_shown(step):
    source, before = flags(), flags(step)
    play = Play("flags", events=play_flags_on(source.state, step, b"new"))
    assert play.view == before.view
    mines = play.state.layout.mines
    assert len(mines) == 51
    assert mines != source.state.layout.mines
    for row, col in (grid := play.state.layout.grid):
        if (mark := play.state.rows[row][col]) != "H":
            assert ((row, col) in mines) == (mark in "AB")
        if mark.isdigit():
            assert len(mines.intersection(grid.around((row, col)))) == int(mark)


@pytest.mark.parametrize("game", ["minefield", "flags"])
def test_anyone_plays_on_from_a_finished_game_and_it_enters_no_tally(server, client, game):
    source, visitor = plant(server, client, game), Client(server)
    assert ask(visitor, source).json()["code"] == "game_not_over"
    resign(client, source)
    for step in (-1, 8):
        assert ask(visitor, source, step=step).json()["code"] == "no_such_step"
    assert ask(visitor, source, seat=2).status_code == 400
    assert ask(visitor, source, level="genius").status_code == 400

    answer = ask(visitor, source, level="easy")
    assert answer.status_code == 201
    resign(visitor, room := answer.json()["id"])
    assert visitor.http.get(f"/api/games/{room}/replay").status_code == 200
    profile = visitor.http.get("/profile").text
    assert "played on" in profile
    assert "Longest streak" not in profile
