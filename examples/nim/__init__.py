"""Nim, a toy game that shows what a game's folder needs."""
