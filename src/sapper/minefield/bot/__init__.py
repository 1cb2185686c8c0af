"""Minefield's computer player. Import nothing here, because most of these modules load Numba."""
