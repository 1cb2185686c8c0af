"""Files that other Minesweeper programs, and people, write."""
