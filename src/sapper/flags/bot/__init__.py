"""The Flags computer. This file imports nothing, because most modules here load Numba."""
