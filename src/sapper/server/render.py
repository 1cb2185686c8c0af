"""Fills in the page templates."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any, TypeVar

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined

from sapper import translations
from sapper.catalog import GAMES
from sapper.core.i18n import LANGUAGE, format_number, join_list, msgid
from sapper.server import language, titles
from sapper.server.context import name_of
from sapper.translations.dates import format_date

_GAME_MENU = {path: title for game in GAMES.values() for path, title in game.menu.items()}
_MENU = {
    **_GAME_MENU,
    "/rankings": msgid("Rankings"),
    "/games": msgid("My games"),
    "/profile": msgid("Profile"),
}
_EPOCH = datetime.fromtimestamp(0, UTC)

_Endpoint = TypeVar("_Endpoint", bound=Callable[..., Any])


def page(router: APIRouter, path: str) -> Callable[[_Endpoint], _Endpoint]:
    """Decorates a route that answers with HTML."""
    methods = ["GET", "HEAD"]
    return router.api_route(path, methods=methods, response_class=HTMLResponse, tags=["Pages"])


def render(
    request: Request, template: str, values: Mapping[str, object] = {}, status: int = 200
) -> HTMLResponse:
    tag = LANGUAGE.get().tag
    folders = template.partition("/")[0], request.url.path.split("/")[1]
    folder = next((it for it in folders if it in GAMES), language.SHARED)
    shared = {
        "language": tag,
        "languages": {it: translations.name_of(it) for it in translations.TAGS},
        "catalogue": language.script_address(tag, folder),
        "games": GAMES.values(),
        "menu": _MENU,
        "path": request.url.path,
        "player_name": name_of(request),
    }
    html = _templates().get_template(template).render({**shared, **values})
    # Every page names its player, and Back would show a stored copy to whoever comes next.
    return HTMLResponse(html, status, {"Cache-Control": "no-store"})


def qr_code(address: str) -> str:
    """An SVG image of the QR code, as a `data:` address."""
    import segno

    return segno.make_qr(address).svg_data_uri(light="#fff", omitsize=True)


@cache
def _templates() -> Environment:
    of_games = {game: PackageLoader(f"sapper.{game}", "web/templates") for game in GAMES}
    environment = Environment(
        loader=ChoiceLoader([PrefixLoader(of_games), PackageLoader("sapper.server")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["utc"] = lambda at_ms: _EPOCH + timedelta(milliseconds=at_ms)
    environment.filters |= {"number": format_number, "date": format_date, "join_list": join_list}
    environment.globals |= language.TEMPLATE_FUNCTIONS
    environment.globals["opponent_title"] = titles.opponent
    return environment
