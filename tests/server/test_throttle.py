import re
from contextlib import ExitStack
from pathlib import Path

import pytest

from sapper.minesweeper.listing import POSITION_BYTES, REPLAY_BYTES
from sapper.server.errors import LimitError
from sapper.server.gate import limits
from sapper.server.gate.admission import network_of
from sapper.server.gate.throttle import ConcurrencyLimiter, RateLimiter
from sapper.workers.pool import ClientKey

LIMITS = {name: it for name, it in vars(limits).items() if name.isupper() and len(name) > 3}
LIMITS |= {"POSITION_BYTES": POSITION_BYTES, "REPLAY_BYTES": REPLAY_BYTES}
CLASS = [ClientKey(f"pupil {number}", "school") for number in range(30)]


def stated(name, limit):
    if isinstance(limit, limits.Rate):
        rate = "{:,}, then {:,} a second".format
        return f"player {rate(*limit.player)}; address {rate(*limit.address)}"
    if isinstance(limit, limits.Concurrency):
        return f"player {limit.player:,}; address {limit.address:,}; process {limit.overall:,}"
    if name.endswith("BYTES"):
        return f"{limit >> 10} KiB" if limit < limits.MIB else f"{limit >> 20} MiB"
    return f"{limit} s" if name.endswith("SECONDS") else f"{limit:,}"


def test_the_manual_states_every_limit():
    page = (Path(__file__).parents[2] / "docs/hosts/limits.md").read_text("utf-8")
    table = dict(re.findall(r"^\| `(\w+)` \| [^|]+ \| ([^|]+) \|", page, re.MULTILINE))
    assert table == {name: stated(name, limit) for name, limit in LIMITS.items()}


def test_a_rate_allows_its_burst_then_slows_then_refuses_and_recovers():
    now, ann = [0.0], ClientKey("ann", "home")
    limiter = RateLimiter(limits.Rate("too many things", (3, 2), (100, 100)), lambda: now[0])
    assert [limiter.reserve(ann, max_wait=1) for _ in range(5)] == [0, 0, 0, 0.5, 1]
    for _ in range(50):
        with pytest.raises(LimitError, match="too many things") as refusal:
            limiter.reserve(ann, max_wait=1)
    assert refusal.value.headers == {"Retry-After": "2"}
    assert limiter.reserve(ClientKey("bob", "home")) == 0
    now[0] += 2
    assert limiter.reserve(ann) == 0


@pytest.mark.parametrize(
    ("rate", "each_a_second"),
    [(limits.MESSAGES, 20), (limits.REQUESTS, 20), (limits.NEW_GAMES, 5), (limits.PASSWORDS, 0.1)],
)
def test_a_class_of_speed_players_never_waits_but_a_shed_cookie_does(rate, each_a_second):
    now = [0.0]
    limiter = RateLimiter(rate, lambda: now[0])
    while now[0] < 120:
        assert not any(limiter.reserve(pupil) for pupil in CLASS)
        now[0] += 1 / each_a_second
    waits = [
        limiter.reserve(ClientKey(str(number), "home")) for number in range(rate.address[0] + 2)
    ]
    assert not any(waits[:-3])
    assert waits[-1]


@pytest.mark.parametrize(
    ("share", "each"),
    [
        (limits.SOCKETS, 20),
        (limits.OPEN_REQUESTS, 12),
        (limits.UPLOADS, 1),
        (limits.QUESTIONS, 6),
        (limits.GAME_WORK, 10),
        (limits.HASHES, 2),
    ],
)
def test_a_share_fits_a_class_and_holds_a_player_an_address_and_everyone(share, each):
    limiter = ConcurrencyLimiter(share)

    def hold(client_keys):
        with ExitStack() as held:
            for key in client_keys:
                held.enter_context(limiter.hold(key))

    for whose, most, key in (
        ("You have", share.player, lambda _: CLASS[0]),
        ("Your network has", share.address, lambda number: ClientKey(str(number), "school")),
        ("The server has", share.overall, lambda _: ClientKey()),
    ):
        with pytest.raises(LimitError, match=whose):
            hold(map(key, range(most + 1)))
        hold(map(key, range(most)))
    hold(CLASS * each)


def test_what_counts_as_one_address():
    assert {network_of(host) for host in ("127.0.0.1", "::1", "::ffff:127.0.0.1")} == {None}
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("192.0.2.2")
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:0:1::1")
    assert network_of("nonsense")
