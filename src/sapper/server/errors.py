"""Turns an error into an HTTP answer: JSON for a program, or a page for a person."""

import math

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sapper.accounts.accounts import AccountError
from sapper.accounts.sessions import SessionEndedError
from sapper.core.codec import NOT_JSON, MalformedError, describe_fault
from sapper.core.game import IllegalMoveError
from sapper.core.i18n import tr
from sapper.server.bodies import ErrorAnswer
from sapper.server.context import HEALTH
from sapper.server.render import render
from sapper.store.errors import NoSuchRoomError, StoreError

_BY_CLASS: dict[type[Exception], tuple[int, str]] = {
    MalformedError: (400, "malformed"),
    NoSuchRoomError: (404, "no_such_game"),
    AccountError: (409, "account_refused"),
    SessionEndedError: (429, "session_ended"),
    StoreError: (503, "unavailable"),
}
_BY_STATUS = {
    400: "malformed",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    408: "too_slow",
    413: "too_large",
    429: "too_many",
    503: "unavailable",
}
HANDLED: tuple[type[Exception], ...] = (
    *_BY_CLASS,
    IllegalMoveError,
    HTTPException,
    RequestValidationError,
)


class LimitError(HTTPException):
    """Nothing was done, and the same request may be made again after a wait.

    Its `detail` stays in English, because a socket's close reason has room for only 123 bytes.
    """

    def __init__(self, sentence: str, seconds: float = 1, **values: int) -> None:
        super().__init__(429, sentence.format(**values), {"Retry-After": str(math.ceil(seconds))})
        self._sentence, self._values = sentence, values

    def translated(self) -> str:
        return tr(self._sentence, **self._values)


class FailurePage:
    """Middleware that shows a browser the error page for an unforeseen error, and raises it on.

    Starlette's own handler for these runs outside the choice of language and the security headers.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_begun = False

        async def note_and_send(message: Message) -> None:
            nonlocal has_begun
            has_begun = True
            await send(message)

        if scope["type"] != "http" or "text/html" not in Request(scope).headers.get("accept", ""):
            await self._app(scope, receive, send)
            return
        try:
            await self._app(scope, receive, note_and_send)
        except Exception:
            if not has_begun:
                reason = tr("Sapper met an error of its own. The server’s log has the details.")
                await _page(Request(scope), reason, 500)(scope, receive, send)
            raise


async def handle(request: Request, error: Exception) -> Response:
    status, body = describe(error)
    wants_json = "application/json" in request.headers.get("accept", "")
    if wants_json or request.url.path.startswith(("/api/", HEALTH)):
        answer: Response = JSONResponse(body, status)
    else:
        answer = _page(request, body["error"], status)
    answer.headers.update(getattr(error, "headers", None) or {})
    if isinstance(error, SessionEndedError):  # A page then asks again, with its new cookie.
        answer.headers["Retry-After"] = "1"
    return answer


def describe(error: Exception) -> tuple[int, ErrorAnswer]:
    """The status and the body for one of the `HANDLED` errors."""
    if isinstance(error, IllegalMoveError):
        return 409, {"error": str(error), "code": error.code, "arguments": error.arguments}
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        is_empty = fault["type"] == "missing" and fault["loc"] == ("body",)
        error = MalformedError(tr(NOT_JSON) if is_empty else describe_fault(fault))
    if isinstance(error, HTTPException):
        status, code = error.status_code, _BY_STATUS.get(error.status_code, "refused")
    else:
        status, code = next(pair for cls, pair in _BY_CLASS.items() if isinstance(error, cls))
    return status, {"error": _sentence(error), "code": code, "arguments": {}}


def _page(request: Request, reason: str, status: int) -> Response:
    return render(request, "error.html", {"reason": reason, "status": status}, status)


def _sentence(error: Exception) -> str:
    """Errors that also reach a log or a close frame are English until here."""
    if isinstance(error, LimitError | StoreError | NoSuchRoomError):
        return error.translated()
    if not isinstance(error, HTTPException):
        return str(error)
    if error.status_code == 404:
        return tr("There is nothing at this address.")
    return tr("Method Not Allowed") if error.status_code == 405 else error.detail
