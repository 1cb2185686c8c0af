"""Minesweeper in the arena. The mines are laid after the player's first click, which is safe."""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from sapper.arena import user_players
from sapper.arena.terms import ArenaError, PlayGame, Terms, Watch, player_names
from sapper.core.grid import Grid, Rows, Square
from sapper.minesweeper.baselines import safest_moves
from sapper.minesweeper.deal import opening_fits
from sapper.minesweeper.generator import generate
from sapper.minesweeper.sizes import Size, parse_size
from sapper.minesweeper.state import COVERED, FLAG
from sapper.minesweeper.whole_game import Game

Player = Callable[[list[str], int], object]


def prepare(terms: Terms) -> PlayGame:
    players = player_names(terms)
    name, *others = players or ("expert",)
    if others:
        raise ArenaError(
            "Minesweeper takes one player: to compare two, use --compare or arena.compare."
        )
    try:
        size = parse_size(terms.size or "expert")
    except ValueError as error:
        raise ArenaError(str(error)) from None
    if terms.opening and not opening_fits(size, (0, 0)):
        raise ArenaError(f"{size} leaves no room for an opening.")
    if name.lower() == "expert":
        return partial(_play_in_kernel, size, terms.opening)
    _player(name)  # A wrong name is refused before any process starts.
    return partial(_play_by_moves, name, size, terms.opening)


def _player(name: str) -> Player:
    if name.lower() == "safest":
        return safest_moves
    if ":" in name:
        return user_players.load(name)
    raise ArenaError(
        f"{name[:40]!r} is not a Minesweeper player: "
        "give expert, safest, module:function or file.py:function."
    )


def _expert(opening: bool, rows: list[str], mines: int) -> list[Square]:
    from sapper.solver.analysis import best_moves, first_click

    if set("".join(rows)) == {COVERED}:
        return [first_click(len(rows[0]), len(rows), opening)]
    return best_moves(rows, mines)


def _play_in_kernel(
    size: Size, opening: bool, number: int, seed: int, watch: Watch | None = None
) -> bool:
    """The expert's game in compiled code, which is many times faster but cannot be watched."""
    from sapper.solver.analysis import first_click
    from sapper.solver.errors import TooHardError
    from sapper.solver.selfplay import wins

    if watch:
        try:
            return _play_by_moves("expert", size, opening, number, seed, watch)
        except TooHardError:
            return False  # As in the kernel.
    first = first_click(size.width, size.height, opening)
    with _refusals():
        layout = generate(size.width, size.height, size.mines, first, opening=opening, seed=seed)
    return wins(layout, first)


def _play_by_moves(
    name: str, size: Size, opening: bool, number: int, seed: int, watch: Watch | None = None
) -> bool:
    player = partial(_expert, opening) if name == "expert" else _player(name)
    user_players.seed_shared_generators(seed)
    game = Game(str(size), seed=seed, opening=opening)
    if watch:
        watch(game)
    moves: list[Square] = []
    while not game.over:
        rows = game.rows
        moves = _legal_moves(player(list(rows), size.mines), rows, f"In game {number + 1}, {name}")
        for row, col in moves:
            # An earlier square of the answer may have opened this one.
            if not game.over and game.rows[row][col] == COVERED:
                with _refusals():
                    game.open((row, col))
                if watch:
                    watch(game)
    # A win flags the mines. An answer that holds one loses, whatever the order of its squares.
    return game.status == "won" and all(game.rows[row][col] != FLAG for row, col in moves)


@contextmanager
def _refusals() -> Iterator[None]:
    """A first click may leave no room for an opening."""
    try:
        yield
    except ValueError as error:
        raise ArenaError(str(error)) from None


def _legal_moves(answer: Any, rows: Rows, who: str) -> list[Square]:
    try:
        moves = [(operator.index(row), operator.index(col)) for row, col in answer]
    except (TypeError, ValueError):
        moves = []
    if not moves:
        shown = user_players.quote(answer)
        raise ArenaError(f"{who} answered {shown}, not a list of one or more (row, col).")
    grid = Grid.of(rows)
    for move in moves:
        if move not in grid:
            raise ArenaError(f"{who} chose {move}, which is off the board.")
        if rows[move[0]][move[1]] != COVERED:
            raise ArenaError(f"{who} chose {move}, which is already open.")
    return moves
