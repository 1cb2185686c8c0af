"""Sets a puzzle: walls and lamps first, then as few numbers as the difficulty allows."""

from random import Random

from sapper.core.grid import Grid, Rows
from sapper.puzzles.generation import checked_grid, seeded, shuffled
from sapper.puzzles.lights.board import WALL, Board, bits
from sapper.puzzles.lights.reasoning import Reasoner
from sapper.puzzles.puzzle import BLANK, Clues, Difficulty, Puzzle, PuzzleError

_EASIER: dict[Difficulty, Difficulty | None] = {"easy": None, "medium": "easy", "hard": "medium"}
_WALL_PERCENT, _MOST_WALL_PERCENT = 19, 30
_REPAIRS = 40
_ATTEMPTS = 2000
_HARD_TRIALS = 40
"""Caps the time that a large hard puzzle takes, for the setter and for the player."""


def generate(width: int, height: int, difficulty: Difficulty, seed: str) -> Puzzle:
    grid = checked_grid(width, height)
    chance = seeded("lights", grid, difficulty, seed)
    easier = _EASIER[difficulty]
    for _ in range(_ATTEMPTS):
        if laid := _lay(grid, difficulty, chance):
            board, lamps = laid
            _thin(board, difficulty, chance)
            if not _undecided(board, difficulty) and (not easier or _undecided(board, easier)):
                return Puzzle(Clues("lights", _draw(board)), board.squares(lamps))
    raise PuzzleError("This seed gives no such puzzle. Try another.")


def _lay(grid: Grid, difficulty: Difficulty, chance: Random) -> tuple[Board, int] | None:
    """A board that reasoning solves when every wall has its number, and its lamps.

    A large board is seldom right at once, so only the part where reasoning stalls is laid again.
    """
    area = grid.width * grid.height
    quarter_turns = grid.width == grid.height and grid.width > 6 and chance.random() < 0.5
    white = (1 << area) - 1
    for place in shuffled(bits(white), chance):
        if 100 * (area - white.bit_count()) >= _WALL_PERCENT * area:
            break
        white &= ~_images(grid, place, quarter_turns)
    board, lamps = Board.plain(grid, white), 0
    for repair in range(1, _REPAIRS + 1):
        lamps = _light(board, lamps, chance)
        board.numbered = board.walls
        board.wants = [(scope & lamps).bit_count() for scope in board.scope]
        stalled = _undecided(board, "easy" if difficulty == "easy" else "medium")
        if not stalled:
            return board, lamps
        lamps &= ~stalled
        if repair % 4 == 0:
            white &= ~_images(grid, shuffled(bits(stalled), chance)[0], quarter_turns)
            if 100 * (area - white.bit_count()) > _MOST_WALL_PERCENT * area:
                break
            board, lamps = Board.plain(grid, white), lamps & white
    return None


def _images(grid: Grid, place: int, quarter_turns: bool) -> int:
    """A square and those that it lands on when the board is turned."""
    last = grid.width * grid.height - 1
    row, col = divmod(place, grid.width)
    turned = col * grid.width + grid.width - 1 - row if quarter_turns else place
    return 1 << place | 1 << last - place | 1 << turned | 1 << last - turned


def _light(board: Board, lamps: int, chance: Random) -> int:
    """Adds lamps until all is lit, first beside walls, where numbers can tell of them."""
    dark = board.after(board.start, lamps, 0).dark
    walls, places = board.walls, shuffled(bits(dark), chance)
    for place in sorted(places, key=lambda at: not board.watchers[at] & walls):
        if dark >> place & 1:
            lamps |= 1 << place
            dark &= ~board.scope[place]
    return lamps


def _thin(board: Board, difficulty: Difficulty, chance: Random) -> None:
    """Rubs out numbers that the rest imply. An easy puzzle keeps some, for more ways in."""
    walls = shuffled(bits(board.walls), chance)
    if difficulty == "easy":
        _rub_out(board, walls[: len(walls) * 2 // 3], "easy")
    else:
        _rub_out(board, walls[:-_HARD_TRIALS], "medium")
        _rub_out(board, walls[-_HARD_TRIALS:], difficulty)


def _rub_out(board: Board, walls: list[int], difficulty: Difficulty) -> None:
    for wall in walls:
        board.numbered ^= 1 << wall
        # Once the squares beside this wall are decided, its number has nothing more to tell.
        if _undecided(board, difficulty, board.scope[wall]):
            board.numbered ^= 1 << wall


def _undecided(board: Board, difficulty: Difficulty, goal: int = -1) -> int:
    position = Reasoner(board).deduce(difficulty, goal)
    assert position, "the numbers were counted from a solution"
    return position.free & goal


def _draw(board: Board) -> Rows:
    marks = [BLANK] * len(board.scope)
    for wall in bits(board.walls):
        marks[wall] = str(board.wants[wall]) if board.numbered >> wall & 1 else WALL
    width = board.grid.width
    return tuple("".join(marks[start : start + width]) for start in range(0, len(marks), width))
