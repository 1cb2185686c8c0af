"""The difference between two tables of a replay. replay/replay_data.js puts the table together."""

from collections.abc import Hashable, Sequence
from typing import Any

from sapper.core.game import Json


def table_changes(old: Json, new: Json) -> Json:
    """Each key that differs, under `set` with its value, or under `edit` if it is a list."""
    changes: Json = {}
    for key, value in new.items():
        if key in old and old[key] == value:
            continue
        if edit := _list_edit(old.get(key), value):
            changes.setdefault("edit", {})[key] = edit
        else:
            changes.setdefault("set", {})[key] = value
    return changes


def _list_edit(old: Any, new: Any) -> Json | None:
    """The indexes to `drop` from a list of rows or squares, and the [index, item] to `add` then."""
    if not _is_plain_list(old) or not _is_plain_list(new):
        return None
    if len(old) == len(new):
        drop = add = [index for index, item in enumerate(old) if item != new[index]]
    else:
        both = set(old) & set(new)
        if [item for item in old if item in both] != [item for item in new if item in both]:
            return None
        drop, add = _outside(old, both), _outside(new, both)
    return {"drop": drop, "add": [(index, new[index]) for index in add]}


def _is_plain_list(value: Any) -> bool:
    if not isinstance(value, list | tuple):
        return False
    try:
        hash(tuple(value))
    except TypeError:
        return False
    return True


def _outside(items: Sequence[Hashable], kept: set[Hashable]) -> list[int]:
    return [index for index, item in enumerate(items) if item not in kept]
