"""A crowd of players against the targets: `python -m benchmarks.load`."""
