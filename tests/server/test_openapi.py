"""The served document, and the validation and errors that it describes."""

from contextlib import closing

import jsonschema_rs
import pytest
import schemathesis
from fastapi.routing import iter_route_contexts

from sapper.core.game import IllegalMoveError
from sapper.server import errors
from sapper.server.app import create_app
from sapper.server.context import Site
from sapper.store.database import Database
from tests.support.client import Client

JSON = "application/json"
FORM = "application/x-www-form-urlencoded"


@pytest.fixture(scope="module")
def document(server):
    with closing(Client(server).http) as http:
        return http.get("/api/openapi.json").raise_for_status().json()


def operations(document):
    return {
        f"{method.upper()} {path}": operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def test_the_document_is_valid_openapi(document):
    schemathesis.openapi.from_dict(document).validate()
    ids = [operation["operationId"] for operation in operations(document).values()]
    assert len(set(ids)) == len(ids)


def test_every_route_is_in_the_document(document, tmp_path):
    with closing(Database(tmp_path / "sapper.db")) as database:
        routes = list(iter_route_contexts(create_app(database, Site()).routes))
    served = {
        f"{method} {route.path}"
        for route in routes
        for method in getattr(route, "methods", None) or ()
        if method != "HEAD"
    }
    assert len(served) > 40
    assert served == set(operations(document))


def test_every_route_declares_its_answer_or_is_a_page_or_a_download(document):
    for name, operation in operations(document).items():
        success, error = (answer["content"] for answer in operation["responses"].values())
        assert error[JSON]["schema"]["$ref"].endswith("/ErrorAnswer"), name
        assert (list(success) == ["text/html"]) == (operation.get("tags") == ["Pages"]), name
        if list(success) == [JSON] and name != "GET /api/openapi.json":
            assert "$ref" in str(success), name


def test_the_document_says_that_unknown_fields_are_refused_only_in_requests(document):
    schemas = document["components"]["schemas"]
    assert schemas["NewGame"]["additionalProperties"] is False
    assert schemas["SeatRequest"]["additionalProperties"] is False
    assert "additionalProperties" not in schemas["Invitation"]


def test_answers_that_are_sent_unvalidated_fit_their_declared_types(client, document):
    room = client.create("minesweeper", size="expert")
    client.play(room, "open", square=[0, 0])

    def check(method, path, status=200, kind="", **body):
        address = path.format(room_id=room, kind=kind)
        answer = client.http.request(method, address, json=body or None)
        assert answer.status_code == status
        responses = operations(document)[f"{method} {path}"]["responses"]
        schema = responses.get(str(status), responses["default"])["content"][JSON]["schema"]
        jsonschema_rs.validate({**schema, "components": document["components"]}, answer.json())

    check("POST", "/api/games/{room_id}/advice/{kind}", kind="hint")
    check("POST", "/api/games/{room_id}/advice/{kind}", kind="chances")
    check("GET", "/api/games/{room_id}/replay", 409)
    client.play(room, "give_up")
    check("GET", "/api/games/{room_id}/replay")
    check("GET", "/api/games/{room_id}/review")
    check("POST", "/api/games/{room_id}/review/chances", step=1)
    check("POST", "/api/minesweeper/analysis", rows=["1H", "HH"], mines=1)
    check("POST", "/api/minesweeper/analysis", rows=["8H"], mines=1)
    check("POST", "/api/minesweeper/demonstration", level="beginner")


@pytest.mark.parametrize("media_type", [None, JSON, FORM, "text/plain", "multipart/form-data"])
def test_a_body_is_read_whatever_its_content_type(client, media_type):
    def post(path, body):
        headers = {"Content-Type": media_type} if media_type else {}
        return client.http.post(path, content=body, headers=headers)

    assert post("/api/games", '{"game": "flags"}').status_code == 201
    assert post("/api/games", "{").json()["error"] == "That is not valid JSON."
    assert post("/api/minesweeper/position", "2x1x1\n1H").json() == {"rows": ["1H"], "mines": 1}


@pytest.mark.parametrize(
    ("body", "sentence"),
    [
        ("", "That is not valid JSON."),
        ("[" * 30_000, "That is not valid JSON."),
        (b"\xff", "That is not valid JSON."),
        ("[]", "A message must be a JSON object."),
        ('{"surplus": NaN}', "That is not valid JSON."),
    ],
    ids=["empty", "deep", "binary", "list", "nan"],
)
def test_every_json_body_is_checked_in_the_same_way(client, document, body, sentence):
    room = client.create("minesweeper")
    client.play(room, "abandon")
    for name, operation in operations(document).items():
        if JSON in operation.get("requestBody", {}).get("content", {}):
            answer = client.http.post(
                name.split()[1].format(room_id=room, race_id=room, seat=0), content=body
            )
            expected = {"error": sentence, "code": "malformed", "arguments": {}}
            assert (answer.status_code, answer.json()) == (400, expected), name


@pytest.mark.parametrize("page", ["", "0", "-1", "+1", "1.0", "1_0", "%201", "100000", "x"])
def test_a_page_number_is_plain_digits(client, page):
    answer = client.http.get(f"/unfinished?page={page}", headers={"Accept": JSON})
    assert answer.status_code == 400
    assert answer.json()["error"] == "The page must be a number from 1 to 99999."


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("GET", "/api/games/nothing/replay", "", 404, "no_such_game"),
        ("GET", "/api/no/such/route/here", "", 404, "not_found"),
        ("PUT", "/api/games", "", 405, "method_not_allowed"),
        ("GET", "/api/games/{room}/invitation", "", 409, "no_friend_seat"),
        ("POST", "/api/account/password", '{"password": "a long one"}', 409, "account_refused"),
        pytest.param("POST", "/api/games", " " * 70_000, 413, "too_large", id="large"),
    ],
)
def test_an_error_has_a_code(client, method, path, body, status, code):
    answer = client.http.request(method, path.format(room=client.create("flags")), content=body)
    assert (answer.status_code, answer.json()["code"]) == (status, code)


def test_a_refusal_gives_the_values_that_its_sentence_names():
    error = IllegalMoveError("It is {ours} to {theirs}.", "ahead", ours=2, theirs=1)
    body = {"error": "It is 2 to 1.", "code": "ahead", "arguments": {"ours": 2, "theirs": 1}}
    assert errors.describe(error) == (409, body)
