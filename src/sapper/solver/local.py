"""A fast, partial solver that uses one number, two neighbouring numbers, or the mine counter.

A board is one array: a row for each plane below, and a column for each square in reading order,
with a margin all round. Local logic only decides *that* a square is determined, from what a player
sees. `resolve` then opens or flags it, by looking at the layout.
"""

from sapper.core.jit import Array, kernel

MARGIN = 2
MINE, STATE, NEED, COVERED_BITS, QUEUED, QUEUE, TOTALS = range(7)
"""NEED counts a square's covered neighbours that are mines, and COVERED_BITS has a bit for each of
its covered neighbours. On an open square, a player can read both."""
PLANES = 7
OUTSIDE, COVERED, OPEN, FLAGGED = range(4)
STRIDE, HEAD, TAIL, SQUARES_LEFT, MINES_LEFT = range(5)
"""The places in TOTALS."""

# COVERED_BITS is an 8×8 bitmap around the square, so a shift aligns a neighbour's with its own.
_CENTRE = 3 * 8 + 3


@kernel
def popcount(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@kernel
def _enqueue(board: Array, square: int) -> None:
    board[QUEUED, square] = 1
    board[QUEUE, board[TOTALS, TAIL]] = square
    board[TOTALS, TAIL] = (board[TOTALS, TAIL] + 1) % board.shape[1]


@kernel
def update_neighbours(board: Array, square: int, mines: int, toggle: int) -> None:
    """Adds to their NEED, toggles this square in their COVERED_BITS, and queues the open ones."""
    for down in range(-1, 2):
        for right in range(-1, 2):
            near = square + down * board[TOTALS, STRIDE] + right
            if near != square:
                board[NEED, near] += mines
                board[COVERED_BITS, near] ^= toggle << (_CENTRE - down * 8 - right)
            if board[STATE, near] == OPEN and board[COVERED_BITS, near] and not board[QUEUED, near]:
                _enqueue(board, near)
    board[TOTALS, SQUARES_LEFT] += toggle if board[STATE, square] == COVERED else -toggle
    board[TOTALS, MINES_LEFT] += mines


@kernel
def resolve(board: Array, square: int) -> None:
    board[STATE, square] = FLAGGED if board[MINE, square] else OPEN
    update_neighbours(board, square, -board[MINE, square], 1)


@kernel
def _proved_near(board: Array, square: int) -> int:
    """The bits of the squares that this number determines, alone or with one other."""
    own, need = board[COVERED_BITS, square], board[NEED, square]
    if need == 0 or need == popcount(own):
        return int(own)
    for down in range(-2, 3):
        for right in range(-2, 3):
            near = square + down * board[TOTALS, STRIDE] + right
            if board[STATE, near] != OPEN:
                continue
            shift = down * 8 + right
            other = (
                board[COVERED_BITS, near] << shift
                if shift > 0
                else board[COVERED_BITS, near] >> -shift
            )
            if own == other or not own & other:
                continue
            # One number's surplus fills all the squares that only it touches, so that those
            # which only the other touches are clear.
            surplus = need - board[NEED, near]
            if surplus == popcount(own & ~other) or -surplus == popcount(other & ~own):
                return int(own ^ other)
    return 0


@kernel
def solve_queued(board: Array) -> bool:
    """Resolves all that follows from the queued numbers. True if that wins the game."""
    while board[TOTALS, HEAD] != board[TOTALS, TAIL]:
        square = board[QUEUE, board[TOTALS, HEAD]]
        board[TOTALS, HEAD] = (board[TOTALS, HEAD] + 1) % board.shape[1]
        board[QUEUED, square] = 0
        proved, bit = _proved_near(board, square), 0
        if proved:  # A proof may cover only the other number's squares, so look at this one again.
            _enqueue(board, square)
        while proved:
            if proved & 1:
                resolve(board, square + (bit // 8 - 3) * board[TOTALS, STRIDE] + bit % 8 - 3)
            proved >>= 1
            bit += 1
    mines = board[TOTALS, MINES_LEFT]
    return bool(mines == 0 or mines == board[TOTALS, SQUARES_LEFT])
