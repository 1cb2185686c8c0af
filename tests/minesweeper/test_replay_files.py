import random
from contextlib import suppress

import pytest

from sapper.minesweeper import events as ev
from sapper.minesweeper.formats import mbf
from sapper.minesweeper.formats.recording import MAX_BYTES, ReplayError
from sapper.minesweeper.formats.replay import MAX_CLICKS, facts, read_file
from sapper.solver.layout import Layout
from tests.support import replay_writers
from tests.support.replay_writers import WRITERS
from tests.support.replays import EXPECTED, WIN, needs_real_files, rawvf, real

SMALL = (
    *("avf-custom-1.avf", "evf-beg-1.evf", "evf-custom-4.evf", "rmv-beg-2.rmv", "rmv-beg-5.rmv"),
    *("mvf-exp-2.mvf", "mvf-exp-3.mvf", "mvf-exp-7.mvf", "rawvf-beg-1.rawvf"),
)
WRITTEN = {name: write(b"Ann") for name, write in WRITERS.items()} | {"MBF": replay_writers.mbf()}


def events_of(replay, kind):
    return [event for _, step in replay.steps for event in step if isinstance(event, kind)]


@needs_real_files
@pytest.mark.parametrize("expected", EXPECTED, ids=lambda expected: expected["file"])
def test_a_real_file_gives_its_values(expected):
    replay = read_file(real(expected["file"]))
    flags = sum(event.mark == "F" for event in events_of(replay, ev.Marked))
    found = {**facts(replay), "flags_placed": flags}
    keys = (found.keys() & expected.keys()) - {"program"}
    assert len(keys) == 13
    assert {key: found[key] for key in keys} == {key: expected[key] for key in keys}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_game(name):
    found = facts(read_file(WRITTEN[name]))
    expected = {"won": True, "seconds": 3.5, "bbbv": 2, "left": 2, "right": 1, "player": "Ann"}
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("player", "encoding"),
    [
        *((player, "gb18030") for player in ("李", "王嘉宁", "abc王", "★雷★", "【雷】李四")),
        *((player, "utf-8") for player in ("abc王", "xX★Sniper★Xx", "a×b", "Müller", "Ян")),
        *((player, "cp1252") for player in ("André", "Café ©", "Ian – IF")),
        ("", "utf-8"),
    ],
)
def test_a_name_is_read_in_each_allowed_encoding(player, encoding):
    for name, write in WRITERS.items():
        assert facts(read_file(write(player.encode(encoding))))["player"] == player, name


def test_a_name_in_no_allowed_encoding_does_not_stop_the_game_from_opening():
    for name, write in WRITERS.items():
        assert facts(read_file(write(b"Ann\x81 \x90")))["player"] == "Ann", name


@needs_real_files
def test_a_chinese_name_and_a_special_mode_are_read():
    assert facts(read_file(real("avf-beg-2.avf")))["player"] == "王嘉宁"
    assert facts(read_file(real("evf-custom-4.evf")))["mode"] == "moving mines"


@pytest.mark.parametrize(
    ("events", "clicks"),
    [
        (["lc 0 0", "mv 0 1", "lr 0 1"], [("left", (0, 1))]),
        (["lc 0 1", "lr -1 1"], []),
        (["rc 0 0", "lc 0 1", "rr 0 1", "lr 0 1"], [("right", (0, 0)), ("chord", (0, 1))]),
        (["rc 0 2", "lc 0 2", "lr 0 2", "rr 0 2"], [("chord", (0, 2))]),
        (["rc 0 2", "rr 0 2"], [("right", (0, 2))]),
        (["sc 0 2", "lr 0 2", "mc 1 2", "mr 1 2"], [("chord", (0, 2)), ("chord", (1, 2))]),
    ],
)
def test_presses_and_releases_become_clicks_as_on_a_classic_mouse(events, clicks):
    replay = read_file(rawvf(*WIN[:2], *events, *WIN[2:]))
    assert [(click.button, click.square) for click in events_of(replay, ev.Clicked)][1:-1] == clicks


def test_question_marks_lengthen_the_cycle_and_can_be_switched_off():
    right = ["rc 0 0", "rr 0 0"]
    replay = read_file(rawvf(*right * 3, "mt 0 0", *right * 2, *WIN, Marks="ON"))
    assert "".join(event.mark for event in events_of(replay, ev.Marked)) == "F?HFH"
    assert (facts(replay)["seconds"], facts(replay)["nf"]) == (1, False)


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"]
)
@pytest.mark.parametrize("ending", ["\n", "\r", " \r\n\r\n"])
def test_rawvf_opens_however_it_was_saved(encoding, ending):
    data = rawvf(*WIN, Player="李").decode().replace("\n", ending).encode(encoding)
    assert facts(read_file(data)) == facts(read_file(rawvf(*WIN, Player="李")))


def test_a_name_cannot_steer_a_terminal():
    assert facts(read_file(rawvf(*WIN, Player="a\x1b[2J\u202eb")))["player"] == "a [2J b"


def test_a_layout_is_written_and_read_with_the_column_first():
    layout = Layout(5, 3, frozenset({(0, 4), (2, 1)}))
    assert mbf.write(layout) == bytes([5, 3, 0, 2, 4, 0, 1, 2])
    assert read_file(mbf.write(layout), "misnamed.avf") == layout


BAD = {
    "is empty": b"",
    "not a whole AVF": b"\x89PNG\r\n\x1a\n" + bytes(200),
    "at most 4 MiB": bytes(MAX_BYTES + 1),
    "off the board": bytes([5, 3, 0, 1, 0, 3]),
    "two mines": bytes([5, 3, 0, 2, 1, 1, 1, 1]),
    "from 2 to 100": bytes([200, 3, 0, 0]),
    "may be cut off": rawvf(*WIN[:3]),
    "line 12 is cut off": rawvf(*WIN)[:-3],
    "line 6 should be a row of 4": rawvf(*WIN, rows=("*000", "000")),
    "states 3 mines": rawvf(*WIN, Mines=3),
    "no size": rawvf(*WIN, SquareSize=0),
    "version 9": b"*rmv\0\x09",
    "20,000 clicks": rawvf(*["mr 0 0"] * (MAX_CLICKS + 1)),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(ReplayError, match=cause):
        read_file(BAD[cause])


def test_an_mvr_file_is_explained_unless_it_holds_something_readable():
    with pytest.raises(ReplayError, match=r"encrypts .* RAWVF"):
        read_file(random.Random(1).randbytes(500), "best.MVR")
    assert facts(read_file(rawvf(*WIN), "best.mvr"))["won"]


@needs_real_files
@pytest.mark.parametrize("name", SMALL)
def test_a_file_that_is_cut_off_is_refused_or_still_gives_the_same_game(name):
    data = real(name)
    whole = read_file(data).end
    for length in range(5, len(data) * 9 // 10, len(data) // 15):
        with pytest.raises(ReplayError):
            read_file(data[:length])
    for lost in (1, 2, 12, 112):
        with suppress(ReplayError):
            end = read_file(data[:-lost]).end
            assert (end.rows, end.elapsed_ms) == (whole.rows, whole.elapsed_ms)


@pytest.mark.parametrize("name", WRITTEN)
def test_a_written_file_cut_at_any_byte_is_refused_or_still_gives_the_same_game(name):
    def game(data):
        return facts(read_file(data)) | {"player": "", "program": ""}

    data = WRITTEN[name]
    whole = game(data)
    for length in range(len(data)):
        with suppress(ReplayError):
            # The start of an MVF file can be a valid MBF file, byte for byte.
            assert mbf.matches(data[:length]) or game(data[:length]) == whole, length


def damaged(data, dice):
    changed = bytearray(data)
    for _ in range(dice.randint(1, 4)):
        at = dice.randrange(min(len(changed), dice.choice((16, 300, len(data)))))
        noise = dice.choice((b"\0", b"\xff", b"", dice.randbytes(1), dice.randbytes(3)))
        changed[at : at + 1] = noise
    return bytes(changed)


@pytest.mark.parametrize(
    "name", [*WRITTEN, *(pytest.param(name, marks=needs_real_files) for name in SMALL)]
)
def test_damage_leads_to_a_refusal_or_a_game_and_never_to_a_crash(name):
    data, dice = WRITTEN.get(name) or real(name), random.Random(name)
    for _ in range(300 if name in WRITTEN else 30):
        with suppress(ReplayError):
            assert facts(read_file(damaged(data, dice)))["bbbv"] > 0
