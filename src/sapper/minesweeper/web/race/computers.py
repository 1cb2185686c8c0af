"""The games of a round's rivals or ghost: worked out in a worker, and stored as finished rooms."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import cast

from sqlalchemy import Connection

from sapper.core import chance
from sapper.core.game import IllegalMoveError, Seat
from sapper.core.room_log import Entry, Header, Occupant
from sapper.minesweeper.contest import Board
from sapper.minesweeper.events import Contest
from sapper.minesweeper.race import events as ev
from sapper.minesweeper.race import rivals, rules
from sapper.minesweeper.race.ghost import Ghost, ghost_of
from sapper.minesweeper.race.messages import Pace
from sapper.minesweeper.race.run import Run
from sapper.minesweeper.sizes import parse_size
from sapper.minesweeper.web.race.store import StoredRace
from sapper.minesweeper.web.uploads import GAME
from sapper.rooms import codes, replay
from sapper.rooms.hub import Hub
from sapper.rooms.match.events import to_stored
from sapper.store.errors import NoSuchRoomError
from sapper.store.queries import log


@dataclass(frozen=True, slots=True)
class RoundPlan:
    """All of a round that can be known before it starts. Its times count from 0."""

    board: Board
    limit_ms: int
    runs: Mapping[Seat, Run]


async def load_ghost(hub: Hub, game: str, player: str | None) -> Ghost:
    try:
        async with hub.visit(game, GAME) as room:
            room.require_whole_board(player)
        entries = await hub.read_log(game)
    except NoSuchRoomError:
        raise IllegalMoveError(
            "This ghost's game does not exist. It may have been deleted.", "ghost_missing"
        ) from None
    ghost: Ghost = await hub.workers.run(partial(replay.study, GAME, entries, ghost_of))
    return ghost


async def plan_with_ghost(hub: Hub, race: StoredRace, ghost: Ghost) -> RoundPlan:
    limit_ms = rules.ghost_limit_ms(parse_size(race.state.terms.size), ghost.duration_ms)
    work = partial(ghost.run, Contest("race", race.id, 0, limit_ms), chance.new_secret())
    run = await hub.workers.run(work)
    return RoundPlan(ghost.board, limit_ms, dict.fromkeys(race.state.computers, run))


async def plan_with_rivals(hub: Hub, race: StoredRace, board: Board) -> RoundPlan:
    limit_ms = rules.time_limit_ms(parse_size(race.state.terms.size))
    terms = Contest("race", race.id, 0, limit_ms, race.state.terms.sudden_death)
    runs = {}
    for seat, pace in race.state.computers.items():
        work = partial(rivals.play, board, terms, cast(Pace, pace), chance.new_secret())
        runs[seat] = await hub.workers.run(work)
    return RoundPlan(board, limit_ms, runs)


def store_game(
    connection: Connection, race: str, seat: Seat, who: Occupant, run: Run
) -> ev.Entrant:
    """The room holds the future, so its id is shown only with the round's results."""
    header = Header(codes.new_id(), GAME, (who,))
    first, *middle, last = (
        Entry(seq, at_ms, [to_stored(event) for event in events])
        for seq, (at_ms, events) in enumerate(run.steps)
    )
    log.create(connection, header, first, None)
    log.set_parent(connection, header.id, race)
    log.extend(connection, header.id, middle)
    log.append(connection, header.id, last, finishes=True)
    return ev.Entrant(seat, header.id, ev.Script(run.timeline, run.time_ms, run.mines_hit))
