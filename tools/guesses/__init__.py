"""Fits and measures the correction that settles close guesses in Minesweeper.

These commands make the network and print the weights for `solver/correction.py`, in about ten
minutes of one core:

    mkdir games rollouts
    python -m tools.guesses.record games 0 22
    python -m tools.guesses.train games src/sapper/solver/value.npz
    python -m tools.guesses.rollouts rollouts 200 228
    python -m tools.guesses.fit rollouts
"""
