"""Results, tallies and rankings, all keyed by game."""
