"""The puzzles' routes, templates and static files."""
