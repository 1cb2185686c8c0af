"""Serves the static files from memory.

A page asks for fifty files, and Starlette would switch to a thread several times for each.
"""

import gzip
import hashlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

from sapper.catalog import GAMES

_PACKAGE = Path(__file__).parents[1]
FOLDERS = {f"/static/{game}": _PACKAGE / game / "web/static" for game in GAMES}
"""By address, with the longer ones first."""
FOLDERS["/static"] = _PACKAGE / "server/static"

# `mimetypes` would read Windows' registry, where other programs leave wrong ones.
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


class _Contents(NamedTuple):
    plain: bytes
    compressed: bytes
    etag: str


class CachedFiles(StaticFiles):
    def __init__(self, folder: Path) -> None:
        super().__init__(directory=folder)
        found = (file for file in folder.rglob("*") if file.suffix in _MEDIA_TYPES)
        self._files = {str(file.relative_to(folder)): file for file in found}

    async def get_response(self, path: str, scope: Scope) -> Response:
        file = self._files.get(path)
        if scope["method"] not in ("GET", "HEAD") or not file or not file.exists():
            return await super().get_response(path, scope)
        request_headers, contents = Headers(scope=scope), _read(file, file.stat().st_mtime_ns)
        headers = Headers({"etag": contents.etag, "vary": "Accept-Encoding"})
        if "if-none-match" in request_headers and self.is_not_modified(headers, request_headers):
            return NotModifiedResponse(headers)
        if "gzip" not in request_headers.get("accept-encoding", ""):
            # The middleware that would have compressed it adds the Vary.
            return Response(contents.plain, 200, {"etag": contents.etag}, _MEDIA_TYPES[file.suffix])
        compressed = {**headers, "content-encoding": "gzip"}
        return Response(contents.compressed, 200, compressed, _MEDIA_TYPES[file.suffix])


@lru_cache(maxsize=512)
def _read(file: Path, _changed_ns: int) -> _Contents:
    plain = file.read_bytes()
    return _Contents(plain, gzip.compress(plain, 6), f'"{hashlib.sha256(plain).hexdigest()[:32]}"')
