"""Generates a puzzle: walls and lamps first, then as few numbers as the difficulty allows."""

from random import Random

from sapper.core.grid import Grid, Rows
from sapper.core.i18n import tr
from sapper.puzzles.lights.board import WALL, Board, bits
from sapper.puzzles.lights.reasoning import Reasoner
from sapper.puzzles.puzzle import BLANK, Clues, Difficulty, Puzzle, PuzzleError, checked_grid
from sapper.puzzles.seeding import seeded, shuffled

_EASIER: dict[Difficulty, Difficulty | None] = {"easy": None, "medium": "easy", "hard": "medium"}
_WALL_PERCENT, _MOST_WALL_PERCENT = 19, 30
_REPAIRS = 40
_ATTEMPTS = 2000
_HARD_TRIALS = 40
"""Caps the time that a large hard puzzle takes, for the generator and for the player."""


def generate(width: int, height: int, difficulty: Difficulty, seed: str) -> Puzzle:
    grid = checked_grid(width, height)
    rng = seeded("lights", grid, difficulty, seed)
    easier = _EASIER[difficulty]
    for _ in range(_ATTEMPTS):
        if found := _random_board(grid, difficulty, rng):
            board, lamps = found
            _remove_spare_numbers(board, difficulty, rng)
            if not _undecided(board, difficulty) and (not easier or _undecided(board, easier)):
                return Puzzle(Clues("lights", _to_rows(board)), board.squares(lamps))
    raise PuzzleError(tr("This seed gives no such puzzle. Try another."))


def _random_board(grid: Grid, difficulty: Difficulty, rng: Random) -> tuple[Board, int] | None:
    """A board that reasoning solves when every wall has its number, and its lamps.

    A large board is seldom right at once, so only the part where reasoning stalls is laid again.
    """
    area = grid.width * grid.height
    quarter_turns = grid.width == grid.height and grid.width > 6 and rng.random() < 0.5
    white = (1 << area) - 1
    for place in shuffled(bits(white), rng):
        if 100 * (area - white.bit_count()) >= _WALL_PERCENT * area:
            break
        white &= ~_rotations(grid, place, quarter_turns)
    board, lamps = Board.unnumbered(grid, white), 0
    for repair in range(1, _REPAIRS + 1):
        lamps = _add_lamps(board, lamps, rng)
        board.numbered = board.walls
        board.wants = [(scope & lamps).bit_count() for scope in board.scope]
        stalled = _undecided(board, "easy" if difficulty == "easy" else "medium")
        if not stalled:
            return board, lamps
        lamps &= ~stalled
        if repair % 4 == 0:
            white &= ~_rotations(grid, shuffled(bits(stalled), rng)[0], quarter_turns)
            if 100 * (area - white.bit_count()) > _MOST_WALL_PERCENT * area:
                break
            board, lamps = Board.unnumbered(grid, white), lamps & white
    return None


def _rotations(grid: Grid, place: int, quarter_turns: bool) -> int:
    """A square and those that it lands on when the board is turned."""
    last = grid.width * grid.height - 1
    row, col = divmod(place, grid.width)
    turned = col * grid.width + grid.width - 1 - row if quarter_turns else place
    return 1 << place | 1 << last - place | 1 << turned | 1 << last - turned


def _add_lamps(board: Board, lamps: int, rng: Random) -> int:
    """Adds lamps until all is lit, first beside walls, where numbers can count them."""
    dark = board.after(board.start, lamps, 0).dark
    walls, places = board.walls, shuffled(bits(dark), rng)
    for place in sorted(places, key=lambda at: not board.watchers[at] & walls):
        if dark >> place & 1:
            lamps |= 1 << place
            dark &= ~board.scope[place]
    return lamps


def _remove_spare_numbers(board: Board, difficulty: Difficulty, rng: Random) -> None:
    """Removes numbers that the rest imply. An easy puzzle keeps some, as extra starting points."""
    walls = shuffled(bits(board.walls), rng)
    if difficulty == "easy":
        _try_removing(board, walls[: len(walls) * 2 // 3], "easy")
    else:
        _try_removing(board, walls[:-_HARD_TRIALS], "medium")
        _try_removing(board, walls[-_HARD_TRIALS:], difficulty)


def _try_removing(board: Board, walls: list[int], difficulty: Difficulty) -> None:
    for wall in walls:
        board.numbered ^= 1 << wall
        # Once the squares beside this wall are decided, its number adds no information.
        if _undecided(board, difficulty, board.scope[wall]):
            board.numbered ^= 1 << wall


def _undecided(board: Board, difficulty: Difficulty, goal: int = -1) -> int:
    position = Reasoner(board).deduce(difficulty, goal)
    assert position, "the numbers were counted from a solution"
    return position.free & goal


def _to_rows(board: Board) -> Rows:
    marks = [BLANK] * len(board.scope)
    for wall in bits(board.walls):
        marks[wall] = str(board.wants[wall]) if board.numbered >> wall & 1 else WALL
    width = board.grid.width
    return tuple("".join(marks[start : start + width]) for start in range(0, len(marks), width))
