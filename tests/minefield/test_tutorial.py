"""The guided first game, played through the real rules."""

import pytest

from sapper.core.game import IllegalMoveError
from sapper.core.i18n import Language, use_language
from sapper.minefield import events as ev
from sapper.minefield.tutorial import ROLLS
from tests.support.play import Play


def follow(play):
    move = play.view["cue"]["move"]
    return play.do(ev.Step(**move) if move else ev.EndTurn())


def test_the_script_shows_what_its_words_say_and_uses_every_die():
    play = Play("minefield", tutorial=True)
    steps = [{type(event): event for event in follow(play)} for _ in range(9)]
    assert steps[0][ev.Rerolled].face == 4
    assert steps[1][ev.SetAside].faces == (1,)
    assert steps[3][ev.Detonated].face == 6
    assert steps[3][ev.Detonated].sent_home == (("north", (0, 0)),)
    assert (1, 2) in steps[3][ev.Refilled].squares
    assert steps[4][ev.Moved].sent_to == (0, 2)
    assert steps[8][ev.Won].side == "south"
    assert play.state.rolls == len(ROLLS)
    assert (play.view["cue"], play.view["seed"]) == (None, None)


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (ev.EndTurn(), "off_script"),
        (ev.Step("home", (5, 1)), "off_script"),
        (ev.Step("home", (5, 0)), "no_matching_die"),
    ],
)
def test_another_move_is_refused(command, code):
    with pytest.raises(IllegalMoveError) as refusal:
        Play("minefield", tutorial=True).do(command)
    assert refusal.value.code == code


def test_each_viewer_gets_the_cue_in_their_own_language():
    play = Play("minefield", tutorial=True)
    english = play.view["cue"]["words"]
    with use_language(Language("de", {english: ("setz ein.",)})):
        assert play.view["cue"]["words"] == "setz ein."
    assert play.view["cue"]["words"] == english
