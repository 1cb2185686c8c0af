"""Two puzzles for pencil and paper: Mines and Lights."""
