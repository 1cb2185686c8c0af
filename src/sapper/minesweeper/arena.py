"""Minesweeper in the arena. The mines are laid after the player's first click, which is safe."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from sapper.arena import user_players
from sapper.arena.terms import ArenaError, PlayGame, Terms, player_names
from sapper.core.grid import Grid, Rows, Square, find, paint, tally, to_runs
from sapper.minesweeper.deal import opening_fits
from sapper.minesweeper.generator import generate
from sapper.minesweeper.sizes import Size, parse_size
from sapper.minesweeper.state import COVERED
from sapper.solver.layout import Layout

Player = Callable[[list[str], int], object]


def prepare(terms: Terms) -> PlayGame:
    players = player_names(terms)
    name, *others = players or ("expert",)
    if others:
        raise ArenaError("Minesweeper takes one player: to compare two, give each the same --seed.")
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
        return _safest
    if ":" in name:
        return user_players.load(name)
    raise ArenaError(
        f"{name[:40]!r} is not a Minesweeper player: "
        "give expert, safest, module:function or file.py:function."
    )


def _safest(rows: list[str], mines: int) -> list[Square]:
    """The baseline: the lowest chance of a mine, with no thought for what a square would reveal."""
    from sapper.solver.analysis import analyse
    from sapper.solver.errors import TooHardError

    try:
        analysis = analyse(rows, mines)
    except TooHardError:
        return find(rows, COVERED)[:1]  # With no chances to go by, it guesses blind.
    chances = analysis.chances
    return analysis.safe or [min(find(rows, COVERED), key=lambda at: chances[at[0]][at[1]])]


def _play_in_kernel(size: Size, opening: bool, number: int, seed: int) -> bool:
    from sapper.solver.analysis import first_click
    from sapper.solver.selfplay import wins

    first = first_click(size.width, size.height, opening)
    return wins(_deal(size, first, opening, seed), first)


def _play_by_moves(name: str, size: Size, opening: bool, number: int, seed: int) -> bool:
    player = _player(name)
    user_players.seed_shared_generators(seed)
    rows, layout = size.grid.filled(COVERED), None
    while tally(rows, COVERED) > size.mines:
        moves = _legal_moves(player(list(rows), size.mines), rows, f"In game {number + 1}, {name}")
        layout = layout or _deal(size, moves[0], opening, seed)
        if not layout.mines.isdisjoint(moves):
            return False
        rows = paint(rows, to_runs(layout.uncover(rows, moves, COVERED)))
    return True


def _deal(size: Size, first: Square, opening: bool, seed: int) -> Layout:
    try:
        return generate(size.width, size.height, size.mines, first, opening=opening, seed=seed)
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
