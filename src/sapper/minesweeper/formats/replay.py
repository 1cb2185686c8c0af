"""Detects a file's format from its content, and plays it through Sapper's own rules."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import reduce

from sapper.core.i18n import msgid, tr, trn, trp
from sapper.minesweeper import events as ev
from sapper.minesweeper import rules
from sapper.minesweeper.formats import avf, dates, evf, evfs, mbf, mouse, mvf, rawvf, rmv
from sapper.minesweeper.formats.layouts import choice
from sapper.minesweeper.formats.recording import MAX_BYTES, GameSet, Recording, ReplayError
from sapper.minesweeper.messages import FileFacts
from sapper.minesweeper.sizes import Size
from sapper.minesweeper.state import OPENABLE, State, apply, begin
from sapper.minesweeper.stats import measure_board
from sapper.solver.bbbv import bbbv_left
from sapper.solver.layout import Layout

MAX_CLICKS = 20_000
MAX_SET_GAMES, MAX_SET_SQUARES, MAX_SET_CLICKS = 500, 250_000, 100_000
MAX_HOURS = 24
SUFFIXES = (".avf", ".evf", ".evfs", ".mbf", ".mvf", ".mvr", ".rawvf", ".rmv")
"""In a folder, any other file that cannot be read is taken to be no replay, and is skipped."""
_MODE_LABELS = {
    "known layout": msgid("known layout mode"),
    "cheat": msgid("cheat mode"),
    "density": msgid("density mode"),
    "opening": msgid("opening mode"),
    "no-guess": msgid("no-guess mode"),
    "moving mines": msgid("moving mines mode"),
    "special rules": msgid("special rules mode"),
}

Step = tuple[int, list[ev.Event]]
"""A time in milliseconds, and all that happened then."""

Sample = tuple[int, float, float]
"""(ms, x, y) of the pointer, in squares from the top left corner."""


@dataclass(frozen=True, slots=True)
class Replay:
    steps: list[Step]
    """The start, then one for each click. Times count from the first thing recorded."""
    path: list[Sample]
    end: State
    layout: Layout
    origin: ev.Imported
    played: datetime | None

    def ending_at(self, end_ms: int) -> "Replay":
        """The same game, with its times shifted so that it ends at this one."""
        shift = end_ms - self.steps[-1][0]
        origin = replace(self.origin, played_ms=dates.past_ms(self.played, end_ms))

        def shifted(event: ev.Event) -> ev.Event:
            if isinstance(event, ev.ClockStarted | ev.ClockStopped):
                return type(event)(event.at_ms + shift)
            return origin if isinstance(event, ev.Imported) else event

        steps = [(ms + shift, list(map(shifted, events))) for ms, events in self.steps]
        path = [(ms + shift, x, y) for ms, x, y in self.path]
        return replace(self, steps=steps, path=path, origin=origin)


def too_large() -> ReplayError:
    return ReplayError(tr("a replay can have at most {most} MiB", most=MAX_BYTES // 2**20))


def read_games(data: bytes, name: str = "") -> list[Replay | Layout]:
    """All that a file holds: one game, one layout, or the games of a set."""
    content = reader_for(data, name)(data)
    if isinstance(content, GameSet):
        return _play_set(content)
    return [content if isinstance(content, Layout) else _play(content, data)]


def read_file(data: bytes, name: str = "") -> Replay | Layout:
    """The first thing that the file holds."""
    return read_games(data, name)[0]


def reader_for(data: bytes, name: str = "") -> Callable[[bytes], Recording | Layout | GameSet]:
    """It is quick on any data. The file's name is used only in the error message."""
    if len(data) > MAX_BYTES:
        raise too_large()
    if not data:
        raise ReplayError(tr("the file is empty"))
    # Formats with the most reliable signatures come first.
    for matches, read in (
        (mbf.matches, mbf.read),
        (rmv.matches, rmv.read),
        (evfs.matches, evfs.read),
        (avf.matches, avf.read),
        (evf.matches, evf.read),
        (mvf.matches, mvf.read),
        (rawvf.matches, rawvf.read),
        (choice.matches, choice.read),
    ):
        if matches(data):
            return read
    if name.lower().endswith(".mvr"):
        raise ReplayError(
            tr(
                "Minesweeper X encrypts its .mvr files, so export the game there as RAWVF "
                "text, which Sapper reads"
            )
        )
    raise ReplayError(
        tr("this is not a whole AVF, MVF, RMV, EVF or RAWVF replay, nor an MBF layout")
    )


def facts(content: Replay | Layout) -> FileFacts:
    """What `sapper replay` and the page report. A bare layout has no result, time or NF."""
    layout = content if isinstance(content, Layout) else content.layout
    size, measured = _size(layout), measure_board(layout, None)
    board: FileFacts = {
        "width": size.width,
        "height": size.height,
        "mines": size.mines,
        "bbbv": measured.bbbv,
        "openings": measured.openings,
        "islands": measured.islands,
        "zini": measured.zini,
        "solved_bbbv": None,
        "won": None,
        "seconds": None,
        "nf": None,
        "played": None,
    }
    if isinstance(content, Layout):
        return board
    end, origin = content.end, content.origin
    events = [event for _, step in content.steps for event in step]
    buttons = [event.button for event in events if isinstance(event, ev.Clicked)]
    return {
        **board,
        "solved_bbbv": measured.bbbv - bbbv_left(layout, end.rows),
        "won": end.status == "won",
        "seconds": end.elapsed_ms / 1000,
        "nf": not end.flagged,
        "left": buttons.count("left"),
        "right": buttons.count("right"),
        "chord": buttons.count("chord"),
        "player": origin.name,
        "program": origin.program,
        "mode": origin.mode,
        "played": content.played.isoformat() if content.played else None,
    }


def describe(found: FileFacts) -> str:
    """The facts on one line."""
    size = f"{found['width']}x{found['height']}/{found['mines']}"
    if found["won"] is None:
        return tr("{size}, a layout, 3BV {bbbv}", size=size, bbbv=found["bbbv"])
    parts = (
        size,
        tr("won in {seconds:.3f} s", seconds=found["seconds"])
        if found["won"]
        else tr("lost after {seconds:.3f} s", seconds=found["seconds"]),
        f"3BV {found['bbbv']}",
        "NF" if found["nf"] else "",
        tr(_MODE_LABELS[found["mode"]]) if found["mode"] != "classic" else "",
        found["player"] and trp("who played a replay", "by {name}", name=found["player"]),
    )
    return ", ".join(filter(None, parts))


def game_on(layout: Layout, secret: bytes) -> list[ev.Event]:
    """The start of an unranked game, which points out a safe square to begin at."""
    start = rules.start(ev.Options(str(_size(layout))), secret)
    return [*start, ev.Dealt(tuple(sorted(layout.mines)), layout.safe_start()), ev.Unranked("file")]


def _size(layout: Layout) -> Size:
    return Size(layout.width, layout.height, len(layout.mines))


def _play_set(found: GameSet) -> list[Replay | Layout]:
    """Each game is known by its own bytes, so it counts once in a set and as a file of its own."""
    if len(found.files) > MAX_SET_GAMES:
        raise ReplayError(
            trn(
                "a set can have at most {count} game",
                "a set can have at most {count} games",
                MAX_SET_GAMES,
            )
        )
    games: list[Replay | Layout] = []
    clicks = squares = 0
    for number, file in enumerate(found.files, 1):
        try:
            game = _play(found.read(file), file)
        except ReplayError as error:
            raise ReplayError(
                tr("in game {number} of the set, {reason}", number=number, reason=error)
            ) from None
        games.append(game)
        if (clicks := clicks + len(game.steps) - 1) > MAX_SET_CLICKS:
            raise ReplayError(
                trn(
                    "a set can have at most {count:,} click",
                    "a set can have at most {count:,} clicks",
                    MAX_SET_CLICKS,
                )
            )
        if (squares := squares + game.layout.width * game.layout.height) > MAX_SET_SQUARES:
            raise ReplayError(
                trn(
                    "a set can have at most {count:,} square",
                    "a set can have at most {count:,} squares",
                    MAX_SET_SQUARES,
                )
            )
    return games


def _play(recording: Recording, file: bytes) -> Replay:
    if not recording.square_px:
        raise ReplayError(tr("the file is damaged: its squares have no size"))
    layout, digest = recording.layout, hashlib.sha256(file).hexdigest()
    origin = ev.Imported(recording.program, recording.name, digest, recording.mode)
    start = [*rules.start(ev.Options(str(_size(layout)), undo=False), bytes(32)), origin]
    state = reduce(apply, start, begin(start[0]))
    steps: list[Step] = [(0, start)]
    first_ms = recording.actions[0][0] if recording.actions else 0

    def rows() -> tuple[str, ...]:
        return state.rows

    for ms, click in mouse.clicks(recording, rows):
        if len(steps) > MAX_CLICKS:
            raise ReplayError(
                trn(
                    "a replay can have at most {count:,} click",
                    "a replay can have at most {count:,} clicks",
                    MAX_CLICKS,
                )
            )
        at_ms = max(ms - first_ms, steps[-1][0])
        events = _decide(state, click, at_ms, layout)
        steps.append((at_ms, events))
        state = reduce(apply, events, state)
        if state.over:
            break
    if not state.over:
        if not recording.marks_end:
            raise ReplayError(
                tr("the replay stops before its game ends, so the file may be cut off")
            )
        if state.status == "ready":
            raise ReplayError(tr("no square is opened in this replay"))
        at_ms = max(recording.actions[-1][0] - first_ms, steps[-1][0])
        steps.append((at_ms, rules.decide(state, ev.GiveUp(), at_ms)))
        state = reduce(apply, steps[-1][1], state)
    if steps[-1][0] > MAX_HOURS * 3_600_000:
        raise ReplayError(
            trn(
                "a replay can last at most {count} hour",
                "a replay can last at most {count} hours",
                MAX_HOURS,
            )
        )
    path = _path(recording, first_ms, steps[-1][0])
    return Replay(steps, path, state, layout, origin, recording.played)


def _decide(
    state: State, click: ev.Open | ev.Chord | ev.Mark, at_ms: int, layout: Layout
) -> list[ev.Event]:
    """As in a played game, the mines are laid by the first click that opens a square."""
    row, col = click.square
    if state.layout or not isinstance(click, ev.Open) or state.rows[row][col] not in OPENABLE:
        return rules.decide(state, click, at_ms)
    dealt = ev.Dealt(tuple(sorted(layout.mines)), click.square)
    clicked, *effects = rules.decide(apply(state, dealt), click, at_ms)
    return [clicked, dealt, *effects]


def _path(recording: Recording, first_ms: int, end_ms: int) -> list[Sample]:
    px = recording.square_px
    width, height = recording.layout.width * px, recording.layout.height * px
    places: dict[int, Sample] = {}  # The last place at each time.
    latest = 0
    for ms, _, x, y in recording.actions:
        if ms - first_ms > latest:
            latest = ms - first_ms
            if latest > end_ms:
                break
        # Formats differ on where a pointer off the board is, so only its time there is kept.
        if 0 <= x < width and 0 <= y < height:
            places[latest] = (latest, x / px, y / px)
    return list(places.values())
