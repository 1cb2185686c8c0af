"""The rules of Minesweeper: what follows from each command."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import assert_never

from sapper.core import chance
from sapper.core.game import BackgroundTask, IllegalMoveError
from sapper.core.grid import Square, changes, tally, to_runs
from sapper.minesweeper import contest
from sapper.minesweeper import events as ev
from sapper.minesweeper.deal import deal, opening_fits
from sapper.minesweeper.sizes import Size, level_of, parse_size
from sapper.minesweeper.state import EXPLODED, FLAG, OPENABLE, State, apply
from sapper.solver.errors import NoLayoutError
from sapper.solver.grades import Grade
from sapper.solver.layout import MINE, Layout

NoGuessDealer = Callable[[Size, Square, random.Random, Grade | None], Layout]
"""Finds a no-guess layout for a first click, or raises NoLayoutError. It must be picklable."""


def start(options: ev.Options, secret: bytes) -> list[ev.Event]:
    size = parse_size(options.size)
    events: list[ev.Event] = [
        ev.Started(
            size.width,
            size.height,
            size.mines,
            options.first_click,
            options.undo,
            secret.hex(),
            options.no_guess,
            options.grade,
        )
    ]
    if level_of(size) is None:
        events.append(ev.Unranked("custom"))
    if options.first_click == "opening" and not options.no_guess:
        events.append(ev.Unranked("opening"))
    return events


def restart(state: State, secret: bytes) -> list[ev.Event]:
    """A new game on the same layout."""
    if state.layout is None or state.first is None:
        raise IllegalMoveError(
            "No mines were laid in that game, so there is nothing to restart.", "nothing_to_restart"
        )
    # An imported game may have been lost on its first click.
    first = state.layout.safe_start() if state.first in state.layout.mines else state.first
    return [
        replace(state.setup, secret=secret.hex()),
        ev.Dealt(tuple(sorted(state.layout.mines)), first),
        ev.Unranked("restart"),
    ]


def decide(state: State, command: ev.Command, at_ms: int) -> list[ev.Event]:
    if state.over:
        raise IllegalMoveError("This game is over.", "game_over")
    if state.contest is None:
        return _decide(state, command, at_ms)
    contest.check_command(state, state.contest, command, at_ms)
    if at_ms < state.contest.ends_ms:
        return _decide(state, command, at_ms)
    if state.contest.type == "race":  # The clock stopped at the round's limit.
        return _decide(state, command, state.contest.ends_ms)
    return [*_unrank(state, "late"), *_decide(state, command, at_ms)]


def _decide(state: State, command: ev.Command, at_ms: int) -> list[ev.Event]:
    match command:
        case ev.Open(square):
            _check_click(state, square)
            return [ev.Clicked("left", square), *_open(state, square, at_ms)]
        case ev.Chord(square):
            _check_click(state, square)
            return [ev.Clicked("chord", square), *_chord(state, square, at_ms)]
        case ev.Mark(square, mark):
            _check_click(state, square)
            markable = _mark_at(state, square) in OPENABLE + FLAG
            return [ev.Clicked("right", square), *([ev.Marked(square, mark)] if markable else [])]
        case ev.Pause():
            if state.status != "playing":
                raise IllegalMoveError(
                    "The clock is not running, so there is nothing to pause.", "nothing_to_pause"
                )
            return [ev.ClockStopped(at_ms), ev.Paused(), *_unrank(state, "pause")]
        case ev.Resume():
            if state.status != "paused":
                raise IllegalMoveError("The game is not paused.", "not_paused")
            return [ev.Resumed(), ev.ClockStarted(at_ms)]
        case ev.Undo():
            return _undo(state, at_ms)
        case ev.GiveUp():
            if state.status == "ready":
                raise IllegalMoveError("The game has not begun: open a square first.", "not_begun")
            return [ev.ClockStopped(at_ms), ev.Ended("lost")]
        case ev.Abandon():
            return [ev.ClockStopped(at_ms), ev.Ended("abandoned")]
        case ev.AskHelp():
            return [ev.Unranked("hint")]
        case _:
            assert_never(command)


def no_guess_search(state: State, dealer: NoGuessDealer) -> BackgroundTask | None:
    """The search for a no-guess layout, if the first click waits for one."""
    if state.dealing is None:
        return None
    search = partial(_search, dealer, state.size, state.dealing, state.setup)
    return BackgroundTask(search, partial(_conclude_search, state))


def _search(
    dealer: NoGuessDealer, size: Size, first: Square, setup: ev.Started
) -> ev.Dealt | ev.DealRefused:
    shuffler = chance.shuffler(bytes.fromhex(setup.secret), "layout")
    try:
        layout = dealer(size, first, shuffler, setup.grade)
    except NoLayoutError as error:
        return ev.DealRefused(error.reason)
    return ev.Dealt(tuple(sorted(layout.mines)), first)


def _conclude_search(state: State, found: ev.Dealt | ev.DealRefused, at_ms: int) -> list[ev.Event]:
    if isinstance(found, ev.DealRefused):
        return [found]
    return [found, *_open(apply(state, found), found.first, at_ms)]


def _unrank(state: State, reason: ev.UnrankedReason) -> list[ev.Event]:
    return [] if reason in state.unranked else [ev.Unranked(reason)]


def _mark_at(state: State, square: Square) -> str:
    return state.rows[square[0]][square[1]]


def _check_click(state: State, square: Square) -> None:
    if square not in state.size.grid:
        raise IllegalMoveError(
            "There is no row {row}, column {column} on this board.",
            "off_board",
            row=square[0] + 1,
            column=square[1] + 1,
        )
    if state.status == "paused":
        raise IllegalMoveError("The game is paused: resume it first.", "paused")
    if state.status == "dead":
        raise IllegalMoveError("You hit a mine: take the move back, or give up.", "mine_hit")


def _open(state: State, square: Square, at_ms: int) -> list[ev.Event]:
    if _mark_at(state, square) not in OPENABLE:
        return []
    if state.layout is None and state.setup.no_guess:
        return [ev.DealOrdered(square)]
    events: list[ev.Event] = []
    if state.layout is None:
        events.append(_deal(state, square))
        state = apply(state, events[0])
    return events + _uncover(state, [square], at_ms)


def _deal(state: State, first: Square) -> ev.Dealt:
    wanted = state.setup.first_click == "opening"
    opening = wanted and opening_fits(state.size, first)
    shuffler = chance.shuffler(bytes.fromhex(state.setup.secret), "layout")
    layout = deal(state.size, first, shuffler, opening=opening)
    return ev.Dealt(tuple(sorted(layout.mines)), first, cramped=wanted and not opening)


def _chord(state: State, square: Square, at_ms: int) -> list[ev.Event]:
    around = state.size.grid.around(square)
    flags = sum(_mark_at(state, near) in FLAG + EXPLODED for near in around)
    targets = [near for near in around if _mark_at(state, near) in OPENABLE]
    if _mark_at(state, square) != str(flags) or not targets:
        return []
    return _uncover(state, targets, at_ms)


def _uncover(state: State, squares: list[Square], at_ms: int) -> list[ev.Event]:
    assert state.layout is not None
    # Ruling: a flagged square is not opened by the flood fill, just as it is not by a click.
    opened = state.layout.uncover(state.rows, squares, OPENABLE)
    hit = tuple(square for square in squares if opened[square] == MINE)
    for square in hit:
        del opened[square]
    events: list[ev.Event] = [ev.ClockStarted(at_ms)] if state.status == "ready" else []
    if opened:
        events.append(ev.Opened(to_runs(opened)))
    if hit and state.contest and not state.contest.sudden_death:
        events += [ev.Exploded(hit), ev.Frozen(at_ms + contest.FREEZE_MS)]
    elif hit:
        events += [ev.ClockStopped(at_ms), ev.Exploded(hit)]
        if not state.setup.undo:
            events.append(ev.Ended("lost"))
    elif tally(state.rows, OPENABLE + FLAG + EXPLODED) - len(opened) == state.size.mines:
        events += [ev.ClockStopped(at_ms), ev.Ended("won")]
    return events


def _undo(state: State, at_ms: int) -> list[ev.Event]:
    if state.status != "dead":
        raise IllegalMoveError("Only a move that hit a mine can be taken back.", "nothing_to_undo")
    undone = ev.Undone(changes(state.rows, state.before_click))
    return [undone, ev.ClockStarted(at_ms), *_unrank(state, "undo")]
