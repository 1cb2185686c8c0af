"""Every limit on what a client may ask of one server process. docs/hosts/limits.md states them."""

from dataclasses import dataclass

KIB, MIB = 1024, 1024 * 1024


@dataclass(frozen=True, slots=True)
class Rate:
    """A rate limit. Each pair is the size of a burst, and the number allowed a second after it."""

    noun: str
    player: tuple[int, int]
    address: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Concurrency:
    """A limit on how many may be in progress at once."""

    noun: str
    player: int
    address: int
    overall: int


MESSAGE_BYTES = 64 * KIB
INBOX_BYTES = 256 * KIB
OUTBOX_BYTES = 1 * MIB

INBOX_MESSAGES = 512
FLOOD_MESSAGES = 1000
GAME_MOVES = 30_000
BATCH_SAMPLES = 1000
PATH_SAMPLES = 100_000
RECOGNISED_BYTES = 4 * 2**20
BATCH_FILES = 20
WRONG_CODES = 100

BODY_SECONDS = 60
STALL_SECONDS = 20
PATIENCE_SECONDS = 1

MESSAGES = Rate("messages", player=(2000, 200), address=(10_000, 1000))
REQUESTS = Rate("requests", player=(1000, 100), address=(10_000, 1000))
NEW_GAMES = Rate("new games", player=(200, 10), address=(3000, 200))
IMPORTS = Rate("imported files", player=(3000, 50), address=(10_000, 200))
PASSWORDS = Rate("passwords", player=(30, 1), address=(300, 5))

SOCKETS = Concurrency("open games", player=50, address=600, overall=20_000)
OPEN_REQUESTS = Concurrency("requests", player=100, address=500, overall=8000)
UPLOADS = Concurrency("uploads", player=4, address=40, overall=80)
QUESTIONS = Concurrency("questions for the solver", player=16, address=200, overall=600)
GAME_WORK = Concurrency("games waiting for the computer", player=32, address=300, overall=2000)
HASHES = Concurrency("password checks", player=16, address=64, overall=200)
