"""Games under killed servers and database restarts: `python -m benchmarks.faults`."""
