"""The library's filters: what each offers, and how an address is read."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from datetime import date
from typing import get_args

from sapper.catalog import GAMES
from sapper.core.codec import MalformedError
from sapper.core.i18n import tr, trp
from sapper.core.scores import Outcome
from sapper.records.library import DATE, TIME, Cursor, Search

_LIBRARIES = {name: game.records.library for name, game in GAMES.items()}
MODES = {name: mode for it in _LIBRARIES.values() for name, mode in it.modes.items()}
STYLES = {it.style.name: (game, it.style) for game, it in _LIBRARIES.items() if it.style}
"""By query parameter, each style and its game."""
MEASURE_OWNERS = {name: game for game, it in _LIBRARIES.items() for name in it.measures}
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

_DAY_MINUTES = 24 * 60
_EPOCH = date(1970, 1, 1)

Query = Mapping[str, str]
"""An address's parameters, without the empty ones."""


def sorts(games: Iterable[str]) -> dict[str, str]:
    """Titles by name."""
    own = {name: tr(it.title) for game in games for name, it in _LIBRARIES[game].measures.items()}
    return {DATE: tr("Date"), TIME: trp("how long a game took", "Time"), **own}


def read_search(query: Query) -> Search:
    game = _one_of(query, "game", GAMES)
    sort = _one_of(query, "sort", sorts(GAMES)) or DATE
    if sort not in (DATE, TIME):
        owners = [name for name, it in _LIBRARIES.items() if sort in it.measures]
        game = _narrow(game, owners, "sort")
    in_style = None
    for name, (owner, _style) in STYLES.items():
        if name in query:
            game, in_style = _narrow(game, [owner], name), _yes_or_no(query, name)
    mode = _one_of(query, "mode", MODES)
    from_ms, before_ms = _midnight_ms(query, "from"), _midnight_ms(query, "to", days_later=1)
    if "from" in query and "to" in query and query["from"] > query["to"]:
        raise MalformedError(tr("The date “from” must not be later than the date “to”."))
    return Search(
        game=game,
        level=_level(query),
        outcome=_one_of(query, "result", OUTCOMES),
        variants=MODES[mode].variants if mode else None,
        in_style=in_style,
        imported=_yes_or_no(query, "imported"),
        from_ms=from_ms,
        before_ms=before_ms,
        with_restarts=bool(_yes_or_no(query, "restarts")),
        sort=sort,
        ascending=_one_of(query, "order", ("desc", "asc")) == "asc",
    )


def read_cursor(query: Query) -> tuple[Cursor | None, bool]:
    """The place at which the page begins or ends, and whether it ends there."""
    name = "before" if "before" in query else "after"
    if name not in query:
        return None, False
    if not (found := re.fullmatch(r"(-1|[0-9]{1,19})\.([\w-]{1,16})", query[name], re.ASCII)):
        raise MalformedError(tr("“{name}” must be a place from a link to another page.", name=name))
    return Cursor(min(int(found[1]), 2**62), found[2]), name == "before"


def write_cursor(cursor: Cursor) -> str:
    return f"{cursor.key}.{cursor.room}"


def require_one_of(name: str, given: str, allowed: Collection[str]) -> str:
    if given not in allowed:
        choices = ", ".join(allowed)
        raise MalformedError(tr("“{name}” must be one of: {choices}.", name=name, choices=choices))
    return given


def _one_of(query: Query, name: str, allowed: Collection[str]) -> str | None:
    return require_one_of(name, query[name], allowed) if name in query else None


def _yes_or_no(query: Query, name: str) -> bool | None:
    given = _one_of(query, name, ("0", "1"))
    return None if given is None else given == "1"


def _narrow(game: str | None, owners: list[str], name: str) -> str:
    """A measure or a style implies its game."""
    if game is not None and game not in owners:
        owner, chosen = tr(GAMES[owners[0]].title), tr(GAMES[game].title)
        raise MalformedError(
            tr(
                "This “{name}” is for {game}, and not for {other_game}.",
                name=name,
                game=owner,
                other_game=chosen,
            )
        )
    return game or owners[0]


def _level(query: Query) -> str | None:
    """Levels include custom sizes, so no list has them all."""
    if (level := query.get("level")) is None:
        return None
    if not level.isprintable() or len(level) > 32:
        raise MalformedError(tr("“level” must be the name of a level, a size or an opponent."))
    for game in GAMES.values():
        if (ranked := game.records.rankings) and ranked.canonical_level(level) in ranked.levels:
            return ranked.canonical_level(level)
    return level


def _midnight_ms(query: Query, name: str, days_later: int = 0) -> int | None:
    """The page adds the zone's offset at that midnight, so the server needs no table of zones."""
    if name not in query:
        return None
    day = None
    with suppress(ValueError):
        day = date.fromisoformat(query[name])
    if day is None or day.isoformat() != query[name]:
        raise MalformedError(tr("“{name}” must be a date, such as 2025-12-31.", name=name))
    offset = query.get(f"{name}_offset", "0")
    if not re.fullmatch("-?[0-9]{1,4}", offset) or abs(int(offset)) > _DAY_MINUTES:
        raise MalformedError(
            tr("“{name}” must be the minutes ahead of UTC, such as -300.", name=f"{name}_offset")
        )
    return (((day - _EPOCH).days + days_later) * _DAY_MINUTES - int(offset)) * 60_000
