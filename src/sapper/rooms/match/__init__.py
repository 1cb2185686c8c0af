"""The rules around a game for two, free of I/O: seats, clocks, resignations and rematches."""
