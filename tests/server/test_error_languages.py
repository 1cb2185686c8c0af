import asyncio
import errno

import httpx
import pytest
from starlette.applications import Starlette
from starlette.routing import Route

from sapper import translations
from sapper.core.i18n import use_language
from sapper.server import errors
from sapper.server.errors import LimitError
from sapper.server.gate import limits
from sapper.server.gate.throttle import check_concurrency
from sapper.server.language import ChooseLanguage
from sapper.store.driver import failures
from sapper.store.errors import NoSuchRoomError
from sapper.translations import pseudo


@pytest.fixture
def _stretched():
    with use_language(translations.load(pseudo.TAG)):
        yield


@pytest.mark.usefixtures("_stretched")
def test_a_store_error_is_english_for_the_log_and_translated_for_the_player():
    full, gone = failures.for_players(OSError(errno.ENOSPC, "")), NoSuchRoomError()
    assert str(full) == "The database failed: the disk is full."
    assert errors.describe(full)[1]["error"] == pseudo.stretch(
        "The database failed: {cause}."
    ).format(cause=pseudo.stretch("the disk is full"))
    assert str(gone) == "There is no game at this address."
    assert errors.describe(gone)[1]["error"] == pseudo.stretch(str(gone))


@pytest.mark.usefixtures("_stretched")
def test_a_limit_is_english_for_a_close_frame_and_translated_for_the_player():
    with pytest.raises(LimitError) as refusal:
        check_concurrency(limits.SOCKETS, 50, 0, 0)
    assert refusal.value.detail == "You have too many open games at once: the most is 50."
    sentence = errors.describe(refusal.value)[1]["error"]
    assert sentence == pseudo.stretch(limits.SOCKETS.refusals[0]).format(most=50)


def test_an_unforeseen_error_shows_a_browser_the_way_on_and_is_still_raised():
    def fail(_request):
        raise ZeroDivisionError

    app = Starlette(routes=[Route("/", fail)])
    app.add_middleware(errors.FailurePage)
    app.add_middleware(ChooseLanguage)

    def get(accept, raising=False):
        transport = httpx.ASGITransport(app, raise_app_exceptions=raising)
        headers = {"Accept": accept, "Accept-Language": pseudo.TAG}
        return asyncio.run(httpx.AsyncClient(transport=transport).get("http://it", headers=headers))

    page = get("text/html")
    assert page.status_code == 500
    assert pseudo.stretch("Go to the lobby") in page.text
    assert get("application/json").text == "Internal Server Error"
    with pytest.raises(ZeroDivisionError):
        get("text/html", raising=True)


def test_only_a_known_language_can_be_chosen(server):
    answer = httpx.post(f"{server.url}/translations/xx", trust_env=False)
    assert (answer.status_code, answer.headers.get("set-cookie")) == (404, None)
