"""Chooses each request's language, and gives it to the templates and the scripts."""

import asyncio
import hashlib
import json
import re
from functools import cache

from markupsafe import Markup, escape
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from sapper import translations
from sapper.core import i18n
from sapper.core.i18n import ENGLISH, Language, use_language

COOKIE = "sapper_language"
"""The menu's switch sets it."""
SHARED = "server"
"""The folder of the scripts that every page may load."""
LINE_BREAK = re.compile(r"\s*\n\s*")
"""A template may wrap a long message, and each break counts as one space."""


class ChooseLanguage:
    """Middleware. A socket may name its page's language, which outranks the cookie and header."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._loaded: dict[str, Language] = {ENGLISH.tag: ENGLISH}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        tag = ENGLISH.tag if scope["type"] == "lifespan" else _wanted(HTTPConnection(scope))
        if tag not in self._loaded:  # Reading a catalogue would hold up other players' clicks.
            self._loaded[tag] = await asyncio.to_thread(translations.load, tag)
        with use_language(self._loaded[tag]):
            await self._app(scope, receive, send)


def _wanted(connection: HTTPConnection) -> str:
    wishes = (
        connection.query_params.get("lang") if connection.scope["type"] == "websocket" else None,
        connection.cookies.get(COOKIE),
        connection.headers.get("accept-language"),
    )
    tags = (translations.negotiate(wish[:200]) for wish in wishes if wish)
    return next(filter(None, tags), ENGLISH.tag)


@cache
def script_address(tag: str, folder: str) -> str | None:
    """It holds a hash of the script, so a browser may keep that for good. English needs none."""
    if tag == ENGLISH.tag:
        return None
    version = hashlib.sha256(script_of(tag, folder).encode()).hexdigest()[:12]
    return f"/translations/{tag}/{folder}.js?{version}"


@cache
def script_of(tag: str, folder: str) -> str:
    """For lib/i18n.js, the messages of the shared scripts and of one game's."""
    catalog = translations.catalog_of(tag)
    messages = {
        translations.key_of(message): message.string
        for message in catalog
        if translations.is_translated(message)
        and any(
            file.endswith(".js") and file.partition("/")[0] in (SHARED, folder)
            for file, _ in message.locations
        )
    }
    text = json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
    # A catalogue's plural rule is an expression in C, which JavaScript reads alike.
    return f"globalThis.catalogue={{plural:(n)=>Number({catalog.plural_expr}),messages:{text}}};"


def _fill(message: str, values: dict[str, object]) -> str:
    """Text, unless the message or a value is markup. Then all that is not markup is escaped."""
    if not any(isinstance(part, Markup) for part in (message, *values.values())):
        return i18n.fill_in(message, values)
    escaped = {
        name: value if isinstance(value, int | float) else str(escape(value))
        for name, value in values.items()
    }
    return Markup(i18n.fill_in(str(escape(message)), escaped))


def _unwrap(message: str) -> str:
    return LINE_BREAK.sub(" ", message)


def _tr(message: str, /, **values: object) -> str:
    return _fill(i18n.tr(_unwrap(message)), values)


def _tr_html(message: str, /, **values: object) -> str:
    return _fill(Markup(i18n.tr(_unwrap(message))), values)


def _trp(context: str, message: str, /, **values: object) -> str:
    return _fill(i18n.trp(context, _unwrap(message)), values)


def _trn(one: str, many: str, count: int, /, **values: object) -> str:
    form = i18n.plural_form(_unwrap(one), _unwrap(many), count)
    return _fill(form, {"count": count, **values})


TEMPLATE_FUNCTIONS = {"tr": _tr, "tr_html": _tr_html, "trp": _trp, "trn": _trn}
