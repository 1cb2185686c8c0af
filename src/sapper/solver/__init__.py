"""Exact reasoning about mines. It sees only what a player sees.

This file imports nothing, because most modules here load NumPy and Numba.
"""
