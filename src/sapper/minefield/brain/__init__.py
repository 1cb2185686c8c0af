"""The value network behind the stronger levels and the coach.

This file imports nothing, because the modules here load NumPy and Numba.
"""
