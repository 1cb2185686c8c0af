"""Serves the OpenAPI document, which is built when it is first asked for."""

import asyncio
import json
import re
import threading
import warnings
from functools import lru_cache
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from pydantic import TypeAdapter

from sapper.server.bodies import ErrorAnswer

DESCRIPTION = (
    "A JSON body is read whatever its Content-Type, and no value is converted to another type. "
    "The WebSocket at `/api/games/{room_id}/socket` is described in the manual."
)
_SCHEMAS = "#/components/schemas/"
_ERROR = {
    "description": "A refusal or a failure. Outside /api/ it is a page, unless JSON is asked for.",
    "content": {"application/json": {"schema": {"$ref": f"{_SCHEMAS}ErrorAnswer"}}},
}

router = APIRouter()
_building = threading.Lock()


@router.get("/api/openapi.json", response_model=dict[str, Any])
async def openapi_document(request: Request) -> Response:
    def build_once() -> str:
        with _building:
            return _document(request.app)

    return Response(await asyncio.to_thread(build_once), media_type="application/json")


@lru_cache(maxsize=1)
def _document(app: FastAPI) -> str:
    """FastAPI's document, corrected where `validation` and `errors` depart from its defaults."""
    with warnings.catch_warnings():  # A page's GET and HEAD share an id. The HEAD is dropped below.
        warnings.filterwarnings("ignore", "Duplicate Operation ID")
        document = app.openapi()
    schemas = document["components"]["schemas"]
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    schemas["ErrorAnswer"] = TypeAdapter(ErrorAnswer).json_schema()
    for path, operations in document["paths"].items():
        operations.pop("head", None)
        for method, operation in operations.items():
            operation["operationId"] = "_".join([method, *re.findall(r"\w+", path)])
            operation["responses"].pop("422", None)
            operation["responses"]["default"] = _ERROR
            _forbid_unknown_fields(operation.get("requestBody"), schemas)
    return json.dumps(document)


def _forbid_unknown_fields(part: object, schemas: dict[str, Any]) -> None:
    """Marks every schema that this part of the document refers to, directly or not."""
    for name in re.findall(f'"{_SCHEMAS}([^"]+)"', json.dumps(part)):
        if "properties" in schemas[name] and "additionalProperties" not in schemas[name]:
            schemas[name]["additionalProperties"] = False
            _forbid_unknown_fields(schemas[name], schemas)
