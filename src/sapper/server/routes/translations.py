"""The scripts' share of a catalogue, and the menu's choice of language."""

from fastapi import APIRouter, HTTPException, Response

from sapper.catalog import GAMES
from sapper.server.bodies import EmptyAnswer
from sapper.server.language import COOKIE, SHARED, script_of
from sapper.server.validation import download
from sapper.translations import FILES, TAGS, pseudo

YEAR_SECONDS = 365 * 24 * 3600

router = APIRouter()


@router.get("/translations/{tag}/{folder}.js", **download("text/javascript"))
def catalogue(tag: str, folder: str) -> Response:
    """A script with the messages that the pages of one game need."""
    if tag not in (*FILES, pseudo.TAG) or folder not in (SHARED, *GAMES):
        raise HTTPException(404)
    headers = {"Cache-Control": f"max-age={YEAR_SECONDS}, immutable"}
    return Response(script_of(tag, folder), headers=headers, media_type="text/javascript")


@router.post("/translations/{tag}")
async def choose_language(tag: str, response: Response) -> EmptyAnswer:
    """Sets a cookie for a year, which outranks the Accept-Language header."""
    if tag not in TAGS:
        raise HTTPException(404)
    response.set_cookie(COOKIE, tag, YEAR_SECONDS, samesite="lax")
    return {}
