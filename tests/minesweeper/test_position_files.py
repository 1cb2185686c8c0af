import pytest

from sapper.minesweeper.formats.position import MAX_BYTES, PositionError, read_position

ROWS = ("01HH", "01FH", "012H")
PLAIN = "4x3x2\n01HH\n01FH\n012H\n"

SPELLINGS = {
    "plain": PLAIN.encode(),
    "CRLF": PLAIN.replace("\n", "\r\n").encode(),
    "CR": PLAIN.replace("\n", "\r").encode(),
    **{name: PLAIN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "utf-32": PLAIN.encode("utf-32"),
    "Windows code page": "Partie gâchée\n4×3×2\n01HH\n01FH\n012H".encode("cp1252"),
    "UTF-8 with ×": "4×3×2\n01HH\n01FH\n012H".encode(),
    "UTF-16 with × and no mark": "Позиция\n4×3×2\n01HH\n01FH\n012H".encode("utf-16-le"),
    **{f"{name} title": f"局面 、\n{PLAIN}".encode(name) for name in ("gb18030", "shift_jis")},
    "lower case": PLAIN.lower().encode(),
    "other covers": b"4 X 3 X 2\n01??\n01F#\n012#",
    "spaces": b"  4x3/2\n\n  0 1 H H \n\n  0 1 F H\n  0  1  2  H\n\n",
    "spreadsheet": b'sep=;\n4x3x2;;;\n;;;\n"0";"1";"H";"H"\n0;1;F;H\n0;1;2;H;\n',
    "commas and tabs": b"4x3x2\n0, 1, H, H\n0\t1\tF\tH\n0,1,2,H",
    "titles and notes": b"####\n2024\n4x3x2\nMy game\n01HH\n01FH\n012H\nSaved on 3 May 2024",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_is_the_same_position(name):
    position = read_position(SPELLINGS[name])
    assert (position.rows, position.mines) == (ROWS, 2)


@pytest.mark.parametrize("top", ["", "Game 12\n", "Hard\n", "# mine\n----------\n", "4x3x1\n"])
def test_a_count_given_apart_needs_no_size_line_and_overrules_one(top):
    position = read_position(f"{top}01HH\n01FH\n012H".encode(), mines=2)
    assert (position.rows, position.mines) == (ROWS, 2)


@pytest.mark.parametrize(
    ("text", "mines", "complaint"),
    [
        ("4x3x2\n01HH\n\n01F\n012H", None, "line 4: this row has 3 squares, but line 1 gives"),
        ("01H\n01FH\n012H", 2, "line 1: this row has 3 squares, but the others have 4"),
        ("01XH\n01FH\n012H", 2, "line 1: 'X' is not a square"),
        ("01HH\n01FH\n019H", 2, "line 3: '9' is not a square"),
        ("....\n01FH\n012H", 2, "line 1: '.' is not a square"),
        ("1,,H\n1,,H", 1, "line 1: a square is blank"),
        ("Title\n4x3x6\n01HH\n01FH\n012H", None, "line 2: the covered .* 0 to 5 mines, not 6"),
        ("4x3x-1\n01HH\n01FH\n012H", None, "line 1: the covered .* not -1"),
        ("4x4x2\n01HH\n01FH\n012H", None, "line 1: this gives a height of 4"),
        (PLAIN + PLAIN, None, "line 5: a second position"),
        pytest.param("H\n" * 2000, 1, "line 1001: .* at most 1000 lines", id="endless"),
        ("H" * 101, 1, "line 1: a board has sides from 1 to 100"),
    ],
)
def test_a_fault_names_the_file_and_line(text, mines, complaint):
    with pytest.raises(PositionError, match=f"^a.mine, {complaint}"):
        read_position(text.encode(), mines, "a.mine")


@pytest.mark.parametrize(
    ("data", "complaint"),
    [(b"", "no rows"), (b"\x89PNG\0\0\0\rIHDR", "not a text"), (b"H" * (MAX_BYTES + 1), "256 KiB")],
    ids=["empty", "picture", "huge"],
)
def test_what_is_no_position_is_refused(data, complaint):
    with pytest.raises(PositionError, match=complaint):
        read_position(data)
