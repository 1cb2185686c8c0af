"""The log on stderr: warnings as text, or everything as JSON lines. It holds no secrets."""

import hashlib
import json
import logging
import re
import traceback
from datetime import UTC, datetime

from sapper.rooms import codes

_PASSWORD = re.compile(r"(?<=://)[^/\s]*(?=@)|(?<=password=)[^&\s]+")
# PostgreSQL quotes the row that it rejected, which may hold a code or a layout.
_ROW = re.compile(r"^(DETAIL|CONTEXT):.*", re.MULTILINE)


def configure(*, as_json: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines() if as_json else _Text())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(as_json)
    # Only our own: below a warning, the libraries log whole addresses.
    logging.getLogger("sapper").setLevel(logging.INFO if as_json else logging.WARNING)


class JsonLines(logging.Formatter):
    """A record's `extra={"fields": {...}}` become keys of its line."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "event": _redact(record.getMessage()),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            line["errors"] = _trace(error)
        return json.dumps(line, separators=(",", ":"))


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _redact(super().format(record))


def _trace(error: BaseException) -> list[dict[str, object]]:
    """Where an error and its causes arose. Their messages are left out: they may hold secrets."""
    frames = traceback.extract_tb(error.__traceback__)
    stack = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else [error.__cause__]
    causes = [step for cause in inner if cause and cause is not error for step in _trace(cause)]
    return [{"type": type(error).__name__, "stack": stack}, *causes]


def _redact(text: str) -> str:
    text = _PASSWORD.sub("***", _ROW.sub(r"\1: ***", text))
    return re.sub(r"\w+", lambda word: _alias(word[0]) if codes.is_id(word[0]) else word[0], text)


def _alias(room_id: str) -> str:
    """A room's id lets anyone take its open seat. So the log gets a hash of it."""
    return f"room-{hashlib.sha256(room_id.encode()).hexdigest()[:8]}"
