"""Minesweeper's subcommands of `sapper`."""

from sapper.minesweeper.cli import generate, replay, solve

COMMANDS = [solve.solve, replay.replay, generate.generate]
