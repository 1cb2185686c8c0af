"""Keys the records by game, stores reasons as codes, and takes names out of the log."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

Row = dict[str, Any]

# Every clause that revision 0006 could store as a reason not to rank, by its new code.
_UNRANKED = {
    "file": "its layout came from a file",
    "custom": "it has a custom size",
    "opening": "it starts with a guaranteed opening",
    "restart": "its layout has been played before",
    "undo": "a move was taken back",
    "pause": "it was paused",
    "hint": "a hint or the chances were shown",
    "unfinished": "it is unfinished",
    "left": "it was left",
    "lost": "it was lost",
    "low_bbbv": "its 3BV is under the level’s minimum of (?P<minimum>[1-9][0-9]*)",
    "file_mode": "its file gives the mode as “(?P<mode>.*)”",
    "too_fast": "it was faster than a person can play",
    "two_players": "games for two have no ranking",
    "removed": "the host removed it",
    "imported_earlier": "someone else imported the same file first",
}
_DEAL_REFUSALS = {
    "no_room": r"A no-guess board starts with an opening, and at row (?P<row>\d+), "
    r"column (?P<column>\d+) the mines leave no room for one\.",
    "timeout": r"No (?P<width>\d+)×(?P<height>\d+)/(?P<mines>\d+) board that needs no guess "
    r"was found in (?P<seconds>\d+) seconds\.",
}
_COUNTS = ("bbbv", "solved_bbbv", "left_clicks", "right_clicks", "chords")


def upgrade() -> None:
    _key_records_by_game()
    _code_deal_refusals()
    _take_names_out_of_the_log()


def _key_records_by_game() -> None:
    # The keys change, which SQLite cannot do in place, so each table is refilled from a copy.
    for name in ("results", "tallies", "standings"):
        op.execute(f"CREATE TABLE old_{name} AS SELECT * FROM {name}")
        op.drop_table(name)
    results, tallies = _create_records()
    fastest: dict[tuple[str, ...], tuple[float, int, str]] = {}
    for rows in _batches("old_results"):
        op.get_bind().execute(results.insert(), [_result(row) for row in rows])
        for row in rows:
            if row["unaided"] and row["time_ms"]:
                order = -row["bbbv"] * 1000 / row["time_ms"], row["begun_ms"], row["room"]
                fastest[_tally_key(row)] = min(order, fastest.get(_tally_key(row), order))
    rooms = {key: room for key, (_, _, room) in fastest.items()}
    for rows in _batches("old_tallies"):
        converted = [_tally(row, rooms.get(_tally_key(row), "")) for row in rows]
        op.get_bind().execute(tallies.insert(), converted)
    kept = "player, with_imports, period, level, time_ms, tiebreak, room"
    op.execute(
        f"INSERT INTO standings (game, category, {kept})"
        f" SELECT 'minesweeper', board, {kept} FROM old_standings"
    )
    for name in ("results", "tallies", "standings"):
        op.drop_table(f"old_{name}")
        if op.get_bind().dialect.name == "postgresql":
            op.execute(f"ANALYZE {name}")


def _create_records() -> tuple[sa.Table, sa.Table]:
    results = op.create_table(
        "results",
        sa.Column("room", sa.String(16), sa.ForeignKey("rooms.id"), primary_key=True),
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("level", sa.String(32), nullable=False),
        sa.Column("variant", sa.String(32), nullable=False),
        sa.Column("begun_ms", sa.BigInteger, nullable=False),
        sa.Column("finished_ms", sa.BigInteger),
        sa.Column("outcome", sa.String(16), nullable=False),
        sa.Column("time_ms", sa.BigInteger),
        sa.Column("measures", sa.JSON, nullable=False),
        sa.Column("unaided", sa.Boolean, nullable=False),
        sa.Column("tallied", sa.Boolean, nullable=False),
        sa.Column("digest", sa.String(64), index=True),
        sa.Column("ranked", sa.Boolean, nullable=False),
        sa.Column("unranked", sa.JSON, nullable=False),
        sa.Index("ix_results_history", "player", "begun_ms", "room"),
        sa.Index(
            "ix_results_progress",
            "player",
            "game",
            "level",
            "variant",
            "unaided",
            "begun_ms",
            "room",
        ),
    )
    key = ("player", "game", "level", "variant")
    totals = ("played", "won", "drawn", "streak", "longest_streak", "streak_at_stake")
    tallies = op.create_table(
        "tallies",
        *(sa.Column(name, sa.String(32), primary_key=True) for name in key),
        *(sa.Column(name, sa.Integer, nullable=False) for name in totals),
        sa.Column("latest_ms", sa.BigInteger, nullable=False),
        sa.Column("latest_room", sa.String(16), nullable=False),
        sa.Column("bests", sa.JSON, nullable=False),
    )
    ranking = ("game", "category", "with_imports", "period", "level")
    op.create_table(
        "standings",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("category", sa.String(32), primary_key=True),
        sa.Column("with_imports", sa.Boolean, primary_key=True),
        sa.Column("period", sa.String(16), primary_key=True),
        sa.Column("level", sa.String(32), primary_key=True),
        sa.Column("time_ms", sa.BigInteger, nullable=False),
        sa.Column("tiebreak", sa.BigInteger, nullable=False),
        sa.Column("room", sa.String(16), nullable=False),
        sa.Index("ix_standings_order", *ranking, "time_ms", "tiebreak", "player"),
    )
    return results, tallies


def _batches(table: str) -> Iterator[list[Row]]:
    """The rows of a table, each with the variant that takes the place of `no_guess`."""
    query = sa.text(f"SELECT * FROM {table}").execution_options(stream_results=True)
    with op.get_bind().execute(query) as found:
        for rows in found.mappings().partitions(2000):
            yield [{**row, "variant": "no-guess" if row["no_guess"] else ""} for row in rows]


def _tally_key(row: Row) -> tuple[str, ...]:
    return row["player"], row["game"], row["level"], row["variant"]


def _result(old: Row) -> Row:
    """An insert ignores the keys that are no longer columns."""
    counts = {name: old[name] for name in _COUNTS if old[name] is not None}
    sentence = old["unranked"]
    return old | {
        "measures": {"nf": bool(old["nf"]), **counts} if old["game"] == "minesweeper" else {},
        "tallied": True,
        "ranked": sentence is None,
        "unranked": [] if sentence is None else _reasons(sentence),
    }


def _tally(old: Row, fastest_room: str) -> Row:
    bests = {
        "time_ms": {"value": old["best_ms"], "room": old["best_room"]},
        "nf_time_ms": {"value": old["best_nf_ms"], "room": old["best_nf_room"]},
        "bbbv_per_second": {"value": old["best_rate"], "room": fastest_room},
    }
    return old | {"bests": {name: it for name, it in bests.items() if it["value"] is not None}}


@cache
def _reasons(sentence: str) -> list[Row]:
    """Reads "a, b and c". A sentence that is not made of known clauses is kept whole."""
    reasons, rest = [], sentence
    while not (last := _coded(rest, _UNRANKED)):
        for separator in re.finditer(", | and ", rest):
            if reason := _coded(rest[: separator.start()], _UNRANKED):
                reasons.append(reason)
                rest = rest[separator.end() :]
                break
        else:
            return [_other(sentence)]
    return [*reasons, last]


def _coded(text: str, patterns: dict[str, str]) -> Row | None:
    for code, pattern in patterns.items():
        if match := re.fullmatch(pattern, text):
            found = match.groupdict().items()
            arguments = {name: value if name == "mode" else int(value) for name, value in found}
            return {"code": code, "arguments": arguments}
    return None


def _other(text: str) -> Row:
    return {"code": "other", "arguments": {"text": text}}


def _code_deal_refusals() -> None:
    find = "SELECT room, seq, events FROM log WHERE events LIKE '%\"deal_refused\"%'"
    change = sa.text("UPDATE log SET events = :events WHERE room = :room AND seq = :seq")
    for room, seq, stored in op.get_bind().execute(sa.text(find)).all():
        events = json.loads(stored)
        for event in events:
            if event["kind"] == "deal_refused":
                event["reason"] = _coded(event["reason"], _DEAL_REFUSALS) or _other(event["reason"])
        text = json.dumps(events, separators=(",", ":"))
        op.get_bind().execute(change, {"events": text, "room": room, "seq": seq})


# The log


def _take_names_out_of_the_log() -> None:
    """A `match.joined` event keeps only its seat's number. `seats` already says who sits there."""
    connection = op.get_bind()
    find = sa.text("SELECT room, seq, events FROM log WHERE events LIKE :pattern")
    change = sa.text("UPDATE log SET events = :events WHERE room = :room AND seq = :seq")
    for room, seq, text in connection.execute(find, {"pattern": '%"match.joined"%'}).all():
        events = [
            {"kind": it["kind"], "seat": it["seat"]} if it["kind"] == "match.joined" else it
            for it in json.loads(text)
        ]
        text = json.dumps(events, separators=(",", ":"))
        connection.execute(change, {"room": room, "seq": seq, "events": text})
