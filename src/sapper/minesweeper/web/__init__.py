"""Minesweeper's routes, templates and static files."""
