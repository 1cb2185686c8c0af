import json
import logging

import pytest

from sapper.server.monitoring.logs import JsonLines
from sapper.server.settings import (
    LaunchError,
    read_metrics_address,
    read_proxies,
    read_public_url,
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" HTTPS://Mines.Example.org:443/\r\n", "https://mines.example.org/"),
        ("http://club:8080", "http://club:8080/"),
        ("https://mïnes.example", "https://xn--mnes-5pa.example/"),
        ("http://[0:0::1]:81", "http://[::1]:81/"),
    ],
)
def test_a_public_url_is_written_as_a_browser_would(typed, meant):
    assert read_public_url(typed) == meant


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        *(
            (read_public_url, typed, "such as")
            for typed in ("club.example", "ftp://a", "https://", "http://a b", "http://a:x")
        ),
        (read_public_url, "http://0.0.0.0", "such as"),
        (read_public_url, "https://ann:hunter2@club.example", "password"),
        (read_public_url, "https://club.example/mines", "must end"),
        (read_proxies, "127.0.0.1, nginx", "'nginx'"),
        (read_metrics_address, "yes", "port"),
        (read_metrics_address, "70000", "port"),
    ],
)
def test_a_bad_setting_is_explained(read, typed, cause):
    with pytest.raises(LaunchError, match=cause) as refusal:
        read(typed)
    assert "hunter2" not in str(refusal.value)


def test_metrics_stay_on_loopback_unless_a_host_is_named():
    assert read_metrics_address("9277") == ("127.0.0.1", 9277)
    assert read_metrics_address("[::1]:9277") == ("::1", 9277)


def test_a_logged_failure_says_where_but_quotes_nothing():
    words = "/flags/abcdefgh2345 at postgresql://ann:hunter2@db\nDETAIL:  Key (code)=(7KQ2M9XD)"
    with pytest.raises(KeyError) as failure:
        raise KeyError("[[3, 4]]")
    trouble = failure.type, failure.value, failure.tb
    line = JsonLines().format(logging.LogRecord("sapper", 40, "", 0, "%s", (words,), trouble))
    assert not [it for it in ("abcdefgh2345", "hunter2", "7KQ2M9XD", "[[3") if it in line]
    [error] = json.loads(line)["errors"]
    assert (error["type"], __file__ in error["stack"][0]) == ("KeyError", True)
