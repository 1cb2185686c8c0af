"""Races: many players, each in a game of their own, on one board after another."""
