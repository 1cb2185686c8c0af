"""The types with which a route declares what it takes and gives.

FastAPI would decode a body only under a JSON Content-Type, and would then convert "3" to 3. So
`RawBodies` makes it pass on the bytes, and `JsonBody` validates them as strictly as a socket does.

FastAPI validates an answer against the route's return type, on the event loop. A route with a big
answer returns a `Response` instead, which is sent as it is, and names its type with `documented`.
"""

from typing import Annotated, Any, TypeVar

from fastapi import Body, Query, Response
from pydantic import BeforeValidator, GetPydanticSchema, TypeAdapter
from pydantic_core import CoreSchema, core_schema
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send

from sapper.core.codec import parse, read_object
from sapper.core.i18n import tr

BINARY = "application/octet-stream"
LAST_PAGE = 99_999

_Dataclass = TypeVar("_Dataclass")


class RawBodies:
    """Middleware that labels every body as binary, whatever its sender called it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            MutableHeaders(scope=scope)["content-type"] = BINARY
        await self._app(scope, receive, send)


def _strict_json(cls: Any, schema_of: Any) -> CoreSchema:
    return core_schema.no_info_plain_validator_function(
        lambda body: parse(cls, read_object(body)), json_schema_input_schema=schema_of(cls)
    )


def _page_number(given: object) -> int:
    text = str(given)
    if not (text.isdecimal() and len(text) <= len(str(LAST_PAGE)) and int(text) > 0):
        raise ValueError(tr("The page must be a number from 1 to {last}.", last=LAST_PAGE))
    return int(text)


JsonBody = Annotated[_Dataclass, GetPydanticSchema(_strict_json), Body()]
"""`JsonBody[NewGame]` is a body that is one JSON object, with the fields of that dataclass."""
FileBody = Annotated[bytes, Body(media_type=BINARY)]
"""A body that is one file. Give it the default `b""`, which stands for an empty file."""
PageNumber = Annotated[int, Query(alias="page", ge=1, le=LAST_PAGE), BeforeValidator(_page_number)]


def documented(answer: Any) -> Any:
    """A `response_model` whose schema is built only for the OpenAPI document, not at the start."""

    def json_schema(_: CoreSchema, convert: Any) -> Any:
        # As a list's item the type is referred to by name. On its own it would be inlined.
        return convert(TypeAdapter(list[answer]).core_schema)["items"]

    return Annotated[Any, GetPydanticSchema(get_pydantic_json_schema=json_schema)]


def download(*media_types: str) -> dict[str, Any]:
    """The keywords for the decorator of a route that answers with a file."""
    content: dict[str, Any] = {media_type: {} for media_type in media_types}
    return {"response_class": Response, "responses": {200: {"content": content}}}
