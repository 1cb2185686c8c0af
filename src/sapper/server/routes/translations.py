"""The scripts' share of a catalogue."""

from fastapi import APIRouter, HTTPException, Response

from sapper.catalog import GAMES
from sapper.server.language import SHARED, script_of
from sapper.translations import FILES, pseudo

router = APIRouter()


@router.get("/translations/{tag}/{folder}.js", include_in_schema=False)
def catalogue(tag: str, folder: str) -> Response:
    if tag not in (*FILES, pseudo.TAG) or folder not in (SHARED, *GAMES):
        raise HTTPException(404)
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return Response(script_of(tag, folder), headers=headers, media_type="text/javascript")
