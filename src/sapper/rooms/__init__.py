"""One layer that hosts every game."""
