"""Which language an answer is in."""

import pytest
from markupsafe import Markup

from sapper import translations
from sapper.server.language import COOKIE, TEMPLATE_FUNCTIONS

GAME_OVER = "This game is over."


@pytest.mark.parametrize(
    ("header", "cookie", "tag"),
    [
        (None, None, "en"),
        ("fr", None, "en"),
        ("de-DE,de;q=0.9", None, "de"),
        ("zh-CN", None, "zh-CN"),
        ("de", "es", "es"),
        ("de", "en", "en"),
        ("de", "unknown", "de"),
    ],
)
def test_a_page_follows_the_cookie_and_then_the_browser(client, header, cookie, tag):
    if cookie:
        client.http.cookies.set(COOKIE, cookie)
    page = client.http.get("/", headers={"Accept-Language": header} if header else {})
    assert f'<html lang="{tag}">' in page.text


def test_a_refusal_keeps_its_code_in_every_language(client):
    room = client.create("minesweeper")
    client.play(room, "abandon")
    refusals = []
    for headers in ({}, {"Accept-Language": "de"}):
        with client.join(room, **headers) as line:
            refusals.append(line.play({"kind": "open", "square": [0, 0]}))
    [german] = translations.load("de").messages[GAME_OVER]
    assert [it["reason"] for it in refusals] == [GAME_OVER, german]
    assert [it["code"] for it in refusals] == ["game_over", "game_over"]


@pytest.mark.parametrize("path", ["fr/server.js", "en/server.js", "de/chess.js"])
def test_there_is_no_script_for_an_unknown_language_or_game(client, path):
    assert client.http.get(f"/translations/{path}").status_code == 404


def test_a_value_in_a_template_stays_text():
    tr, tr_html = TEMPLATE_FUNCTIONS["tr"], TEMPLATE_FUNCTIONS["tr_html"]
    assert tr_html("<b>{name}</b>", name="<i>{x}") == Markup("<b>&lt;i&gt;{x}</b>")
    assert tr("<{icon}> {name}", icon=Markup("<svg>"), name="&") == Markup("&lt;<svg>&gt; &amp;")
    assert not isinstance(tr("<b>{name}</b>", name="Ann"), Markup)
