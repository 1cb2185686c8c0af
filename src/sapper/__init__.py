"""Sapper: a home for mine games."""

__version__ = "0.1.0"
