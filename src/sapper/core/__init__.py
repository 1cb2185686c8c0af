"""What every game is built from. Nothing here knows any one game."""
