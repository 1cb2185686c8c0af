"""All that the latest release offered is still there. More may be added."""

import json
import subprocess
import sys

import pytest

from sapper.catalog import GAMES
from sapper.rooms.match import events as match_events
from tests.released import surface

PINNED = json.loads(surface.PINNED.read_text())
KINDS = {
    "minesweeper": (
        "open chord mark pause resume undo give_up abandon ask_help",
        "started imported deal_ordered deal_refused dealt clicked opened marked exploded undone "
        "clock_started clock_stopped paused resumed unranked ended",
    ),
    "minefield": (
        "step end_turn stir",
        "started stirred laid rolled set_aside moved rerolled turn_ended detonated refilled won",
    ),
    "flags": ("open bomb", "started opened bombed won"),
    "puzzles": ("mark clear undo redo", "ordered printed marked undone redone solved"),
    "match": (
        "resign claim_win offer_rematch decline_rematch",
        "arranged joined clock ended rematch_offered rematch_dropped rematch_agreed",
    ),
}


@pytest.mark.parametrize("part", ["python", "commands", "routes", "messages"])
def test_the_released_surface_is_unchanged(part, client):
    describe = getattr(surface, part)
    found = dict(describe(client) if part in ("routes", "messages") else describe())
    pinned = {name: value for group, name, value in PINNED if group == part}
    assert {name: found.get(name) for name in pinned} == pinned


@pytest.mark.parametrize("owner", KINDS)
def test_the_kinds_of_commands_and_events_keep_their_names(owner):
    if owner == "match":
        commands, events = match_events.COMMANDS, match_events.EVENTS
    else:
        commands, events = GAMES[owner].commands, GAMES[owner].events
    assert set(KINDS[owner][0].split()) <= set(commands.classes)
    assert set(KINDS[owner][1].split()) <= set(events.classes)


def test_the_modules_that_the_manual_told_people_to_run_are_there():
    program = "from sapper.catalog import load_kernels; import sapper.flags.brain.training"
    subprocess.run([sys.executable, "-c", program], check=True)
