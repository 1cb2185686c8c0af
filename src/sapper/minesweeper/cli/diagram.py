"""Draws a position's chances in a terminal. Colour only repeats what the characters say."""

from rich.console import Console
from rich.text import Text

from sapper.core.grid import Grid, Rows, Square, spell
from sapper.minesweeper.messages import Study
from sapper.minesweeper.state import FLAG
from sapper.solver.layout import MINE

CELL = 4
MARGIN = 4
MOVES_NAMED = 6
NUMBER_STYLES = ("dim", "bright_blue", "green", "red", "blue", "magenta", "cyan", "none", "none")
COVERED_STYLE = "grey93 on grey30"


def print_study(rows: Rows, mines: int, study: Study) -> None:
    console = Console(highlight=False, markup=False, soft_wrap=True)
    grid, cells = Grid.of(rows), _cells(rows, study)
    console.print(f"{grid.width}x{grid.height}, {_count(mines, 'mine')}", style="bold")
    # A board wider than the window is cut into strips, since wrapped rows cannot be read.
    max_columns = max(1, (console.width - MARGIN) // CELL) if console.is_terminal else grid.width
    strips = -(-grid.width // max_columns)
    strip_width = -(-grid.width // strips)
    for start in range(0, grid.width, strip_width):
        columns = range(start, min(start + strip_width, grid.width))
        console.print()
        console.print(" " * MARGIN + "".join(f"{col + 1:>3} " for col in columns), style="dim")
        console.print(" " * (MARGIN - 1) + "+" + "-" * CELL * len(columns), style="dim")
        for row in range(grid.height):
            label = (f"{row + 1:>3}|", "dim")
            console.print(Text.assemble(label, *(cells[row, col] for col in columns)))
    console.print("\nok safe   * mine   25% chance of a mine   [25] best guess\n", style="dim")
    console.print(_advice(study), style="bold")
    if wrong := [(row, col) for row, col in study.safe if rows[row][col] == FLAG]:
        console.print(f"{_count(len(wrong), 'wrong flag')}: {'; '.join(map(spell, wrong))}.")


def _cells(rows: Rows, study: Study) -> dict[Square, tuple[str, str]]:
    safe, mines = set(study.safe), set(study.mines)
    cells = {}
    for square in Grid.of(rows):
        mark = rows[square[0]][square[1]]
        # 0 and 100 are avoided, since they would look like certainty.
        percent = min(99, max(1, round(100 * study.probability[square[0]][square[1]])))
        if mark.isdigit():
            cells[square] = (f"{mark.replace('0', '.'):>3} ", NUMBER_STYLES[int(mark)])
        elif mark == MINE:
            cells[square] = ("  * ", "bold red")
        elif square in safe:
            cells[square] = (" ok ", "bold bright_white on dark_green")
        elif square in mines:
            cells[square] = ("  * ", "bold bright_white on dark_red")
        elif square in study.moves:
            cells[square] = (f"[{percent:>2}]", "bold grey0 on gold1")
        else:
            cells[square] = (f"{percent:>3}%", COVERED_STYLE)
    return cells


def _advice(study: Study) -> str:
    if not study.moves:
        return "Every safe square is open: the board is cleared."
    if study.safe:
        named = "; ".join(map(spell, study.safe[:MOVES_NAMED]))
        more = len(study.safe) - MOVES_NAMED
        rest = f"; and {more} more" if more > 0 else ""
        return f"{_count(len(study.safe), 'safe square')}: {named}{rest}."
    row, col = study.moves[0]
    return (
        f"Nothing is safe. The best guess is {spell((row, col))}, "
        f"with a {100 * study.probability[row][col]:.3g}% chance of a mine."
    )


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
