"""Fits and measures the correction that settles close guesses in Minesweeper."""
