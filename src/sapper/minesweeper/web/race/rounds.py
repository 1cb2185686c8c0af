"""Starts a round and finishes it. Each is one transaction, which only one process can make."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from sapper.core import chance
from sapper.core.game import IllegalMoveError, Seat
from sapper.core.room_log import Header, Occupant
from sapper.minesweeper import contest
from sapper.minesweeper.contest import Board
from sapper.minesweeper.events import Abandon, Contest
from sapper.minesweeper.generator import deal_contest_board
from sapper.minesweeper.race import events as ev
from sapper.minesweeper.race import rules, scoring
from sapper.minesweeper.race.rules import Change
from sapper.minesweeper.sizes import Size, parse_size
from sapper.minesweeper.web.race import computers, store
from sapper.minesweeper.web.race.computers import RoundPlan
from sapper.minesweeper.web.race.store import StoredRace
from sapper.minesweeper.web.uploads import GAME
from sapper.rooms import codes
from sapper.rooms.clock import now_ms
from sapper.rooms.hub import Hub
from sapper.rooms.match.events import MatchTerms
from sapper.rooms.new_room import NewRoom
from sapper.rooms.request import Request
from sapper.rooms.room import Room
from sapper.solver.errors import NoLayoutError
from sapper.store.errors import NoSuchRoomError
from sapper.store.queries import shared_boards


async def deal(hub: Hub, size: Size) -> Board:
    try:
        return await hub.workers.run(partial(deal_contest_board, size, chance.new_secret()))
    except (NoLayoutError, ValueError):
        raise IllegalMoveError(
            "No board of {size} was found that makes a race with no guessing. Try another size.",
            "no_race_board",
            size=str(size),
        ) from None


async def start(hub: Hub, race: StoredRace, player: str | None) -> None:
    if not _may_start(race, player):
        return
    plan = await _plan(hub, race, player)

    def decide(connection: Connection, latest: StoredRace) -> Change:
        started_meanwhile = len(latest.state.rounds) > len(race.state.rounds)
        if started_meanwhile or not _may_start(latest, player):
            return Change()
        if not latest.state.computers.keys() <= plan.runs.keys():
            raise IllegalMoveError(
                "A rival has just been added. Start the round again.", "rivals_changed"
            )
        return Change([_store_round(connection, latest, plan)])

    await hub.database.write(lambda it: store.update(it, race.id, partial(decide, it)))


async def close_games(rooms: Iterable[Room]) -> None:
    for room in rooms:
        if not room.result:
            with suppress(IllegalMoveError, NoSuchRoomError):  # It has just ended, or is deleted.
                await room.submit([0], Request(codes.new_id(), Abandon(), None, now_ms()))


async def finish(hub: Hub, race: StoredRace, games: scoring.Games) -> None:
    """Stores the places and ends the board's secrecy. Every game must be over by now."""

    def decide(connection: Connection, latest: StoredRace) -> Change:
        round_ = latest.state.open_round
        if round_ is None or len(latest.state.rounds) != len(race.state.rounds):
            return Change()
        if round_.board:
            shared_boards.reveal(connection, round_.board, now_ms())
        return Change([ev.RoundFinished(scoring.final_placings(latest.state, games))])

    await hub.database.write(lambda it: store.update(it, race.id, partial(decide, it)))


def _may_start(race: StoredRace, player: str | None) -> bool:
    return rules.may_start(race.state, player, race.host_away(now_ms()), now_ms())


async def _plan(hub: Hub, race: StoredRace, player: str | None) -> RoundPlan:
    if game := race.state.terms.ghost:
        ghost = await computers.load_ghost(hub, game, player)
        return await computers.plan_with_ghost(hub, race, ghost)
    board = await deal(hub, parse_size(race.state.terms.size))
    return await computers.plan_with_rivals(hub, race, board)


def _store_round(connection: Connection, race: StoredRace, plan: RoundPlan) -> ev.RoundStarted:
    """Makes a new board secret, and gives each racer a game on it. A ghost's stays as it was."""
    state, board = race.state, plan.board
    key = None if state.terms.ghost else contest.layout_key(board.layout)
    starts_ms = now_ms() + rules.COUNTDOWN_MS
    ends_ms = starts_ms + plan.limit_ms
    terms = Contest("race", race.id, starts_ms, ends_ms, state.terms.sudden_death)
    if key:
        shared_boards.add(connection, key, ends_ms)
    entrants = [
        _store_game(connection, seat, player, board, terms)
        for seat in state.racers
        if (player := state.seats[seat].player)
    ]
    entrants += [
        computers.store_game(
            connection, race.id, seat, state.seats[seat], plan.runs[seat].delayed(starts_ms)
        )
        for seat in state.computers
    ]
    return ev.RoundStarted(key, starts_ms, ends_ms, tuple(entrants))


def _store_game(
    connection: Connection, seat: Seat, player: str, board: Board, terms: Contest
) -> ev.Entrant:
    header = Header(codes.new_id(), GAME, (Occupant(player),))
    events = contest.start(board, terms, chance.new_secret())
    NewRoom(header, events, now_ms(), MatchTerms()).store(connection)
    return ev.Entrant(seat, header.id)
