"""Every limit on what a client may ask of one server process. docs/hosts/limits.md states them."""

from dataclasses import dataclass

from sapper.core.i18n import msgid

KIB, MIB = 1024, 1024 * 1024


@dataclass(frozen=True, slots=True)
class Rate:
    """A rate limit. Each pair is the size of a burst, and the number allowed a second after it."""

    refusal: str
    player: tuple[int, int]
    address: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Concurrency:
    """A limit on how many may be in progress at once."""

    refusals: tuple[str, str, str]
    """For a player, an address and the process that is at its limit."""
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

MESSAGES = Rate(
    msgid("That was too many messages in a short time. Wait a moment."),
    player=(2000, 200),
    address=(10_000, 1000),
)
REQUESTS = Rate(
    msgid("That was too many requests in a short time. Wait a moment."),
    player=(1000, 100),
    address=(10_000, 1000),
)
NEW_GAMES = Rate(
    msgid("That was too many new games in a short time. Wait a moment."),
    player=(200, 10),
    address=(3000, 200),
)
IMPORTS = Rate(
    msgid("That was too many imported files in a short time. Wait a moment."),
    player=(3000, 50),
    address=(10_000, 200),
)
PASSWORDS = Rate(
    msgid("That was too many passwords in a short time. Wait a moment."),
    player=(30, 1),
    address=(300, 5),
)

SOCKETS = Concurrency(
    (
        msgid("You have too many open games at once: the most is {most}."),
        msgid("Your network has too many open games at once. Wait a moment."),
        msgid("The server has too many open games at once. Wait a moment."),
    ),
    player=50,
    address=600,
    overall=20_000,
)
OPEN_REQUESTS = Concurrency(
    (
        msgid("You have too many requests at once: the most is {most}."),
        msgid("Your network has too many requests at once. Wait a moment."),
        msgid("The server has too many requests at once. Wait a moment."),
    ),
    player=100,
    address=500,
    overall=8000,
)
UPLOADS = Concurrency(
    (
        msgid("You have too many uploads at once: the most is {most}."),
        msgid("Your network has too many uploads at once. Wait a moment."),
        msgid("The server has too many uploads at once. Wait a moment."),
    ),
    player=4,
    address=40,
    overall=80,
)
QUESTIONS = Concurrency(
    (
        msgid("You have too many questions for the solver at once: the most is {most}."),
        msgid("Your network has too many questions for the solver at once. Wait a moment."),
        msgid("The server has too many questions for the solver at once. Wait a moment."),
    ),
    player=16,
    address=200,
    overall=600,
)
GAME_WORK = Concurrency(
    (
        msgid("You have too many games waiting for the computer at once: the most is {most}."),
        msgid("Your network has too many games waiting for the computer at once. Wait a moment."),
        msgid("The server has too many games waiting for the computer at once. Wait a moment."),
    ),
    player=32,
    address=300,
    overall=2000,
)
HASHES = Concurrency(
    (
        msgid("You have too many password checks at once: the most is {most}."),
        msgid("Your network has too many password checks at once. Wait a moment."),
        msgid("The server has too many password checks at once. Wait a moment."),
    ),
    player=16,
    address=64,
    overall=200,
)
