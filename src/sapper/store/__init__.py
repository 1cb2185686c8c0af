"""What Sapper keeps: every game as a log of its events."""
