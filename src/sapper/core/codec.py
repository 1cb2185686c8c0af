"""Frozen dataclasses to JSON and back, with a plain sentence for whatever does not fit."""

import json
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, Generic, TypeVar, dataclass_transform, get_args

from sapper.core.i18n import msgid, tr, trp

Value = TypeVar("Value")

NOT_JSON = msgid("That is not valid JSON.")

_FAULTS = {
    "missing": msgid("Check {place}: field required."),
    "bool_type": msgid("Check {place}: input should be a valid boolean."),
    "int_type": msgid("Check {place}: input should be a valid integer."),
    "int_parsing": msgid(
        "Check {place}: input should be a valid integer, unable to parse string as an integer."
    ),
    "string_type": msgid("Check {place}: input should be a valid string."),
}
"""By Pydantic's type, the faults that a form or an address may have. Others quote its English."""

_kinds: dict[type, str] = {}


class MalformedError(ValueError):
    """Data of the wrong shape. The message names the cause."""


class Codec(Generic[Value]):
    """Reads and writes a union of dataclasses, each tagged with its kind."""

    def __init__(self, union: object) -> None:
        members: tuple[Any, ...] = get_args(union) or (union,)
        self.classes: dict[str, type[Value]] = {kind_of(cls): cls for cls in members}

    def decode(self, data: dict[str, Any]) -> Value:
        kind = data.get("kind")
        if not isinstance(kind, str) or kind not in self.classes:
            raise MalformedError(
                tr("The kind must be one of: {kinds}.", kinds=", ".join(self.classes))
            )
        return parse(self.classes[kind], {key: data[key] for key in data if key != "kind"})


@dataclass_transform(frozen_default=True)
def tagged(kind: str) -> Callable[[type[Value]], type[Value]]:
    """Makes a frozen dataclass that is stored and sent under this kind.

    Stored games hold the kind and the fields' names, so those never change. The class's name may.
    """

    def decorate(cls: type[Value]) -> type[Value]:
        cls = dataclass(frozen=True, slots=True)(cls)
        _kinds[cls] = kind
        return cls

    return decorate


def kind_of(cls: type) -> str:
    return _kinds[cls]


def encode(value: Any) -> dict[str, Any]:
    """A flat dataclass with its kind."""
    parts = {name: getattr(value, name) for name in _field_names(value.__class__)}
    return {"kind": kind_of(type(value)), **parts}


def to_text(data: object) -> str:
    """Compact JSON in ASCII, several times sooner than the standard library writes it."""
    try:
        text: bytes = _core().to_json(data, ensure_ascii=True)
    except ValueError:  # It takes no lone surrogate, and no deep nesting.
        return json.dumps(data, separators=(",", ":"))
    return text.decode()


def read_object(text: str | bytes) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise MalformedError(tr(NOT_JSON)) from None
    if not isinstance(data, dict):
        raise MalformedError(tr("A message must be a JSON object."))
    return data


def parse(cls: type[Value], data: object) -> Value:
    """Builds a dataclass from JSON data, converting nothing: "3" and true are not numbers."""
    try:
        text = to_text(data)
        if "NaN" in text or "Infinity" in text:
            text = json.dumps(data, allow_nan=False)
    except (ValueError, RecursionError):
        raise MalformedError(tr(NOT_JSON)) from None
    except TypeError as error:
        raise MalformedError(f"{error}: give plain lists, numbers and strings.") from None
    try:
        value: Value = _validator(cls).validate_json(text, strict=True, extra="forbid")  # type: ignore[arg-type]
    except _core().ValidationError as error:
        raise MalformedError(describe_fault(error.errors()[0])) from None
    return value


def describe_fault(fault: dict[str, Any]) -> str:
    """A sentence for one entry of a Pydantic error."""
    if fault["type"] == "value_error":
        return str(fault["ctx"]["error"])
    place = ".".join(str(part)[:40] for part in fault["loc"]) or trp(
        "data that was sent to the server", "the message"
    )
    if "unexpected" in fault["type"]:
        return tr("Check {place}: there is no such field.", place=place)
    if sentence := _FAULTS.get(fault["type"]):
        return tr(sentence, place=place)
    reason = fault["msg"][0].lower() + fault["msg"][1:]
    return tr("Check {place}: {reason}.", place=place, reason=reason)


@cache
def _field_names(cls: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(cls))


@cache
def _core() -> Any:
    # Imported late, so that programs that only call a game's functions do not pay for it.
    import pydantic_core

    return pydantic_core


@cache
def _validator(cls: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(cls).validator
