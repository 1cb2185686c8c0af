import json
from pathlib import Path

from tests.support.client import Client
from tests.support.command import sapper
from tests.support.replays import WIN, rawvf


def test_a_bad_file_is_reported_and_the_others_are_still_read(tmp_path):
    (tmp_path / "empty.avf").touch()
    (tmp_path / "game").write_bytes(rawvf(*WIN))
    files = ("empty.avf", "./game", "absent", "-")
    status, output, errors = sapper("replay", *files, "--json", stdin=rawvf(*WIN), cwd=tmp_path)
    game, piped = map(json.loads, output.splitlines())
    wanted = {"width": 4, "height": 3, "mines": 2, "won": True, "seconds": 1, "bbbv": 2, "nf": True}
    wanted |= {"openings": 2, "islands": 0, "zini": 2, "solved_bbbv": 2}
    assert game.items() >= {"file": "./game", **wanted}.items()
    assert (status, piped) == (2, {**game, "file": "-"})
    assert errors.splitlines() == [
        "empty.avf: the file is empty.",
        "absent cannot be read: No such file or directory.",
    ]


def test_a_replay_is_told_in_one_line():
    told = sapper("replay", "-", stdin=rawvf(*WIN, Player="Ada"))
    assert told == (0, "stdin: 4x3/2, won in 1.000 s, 3BV 2, NF, by Ada\n", "")


def test_a_folder_is_read_to_any_depth_and_summed_up(tmp_path):
    (tmp_path / "old" / "2018").mkdir(parents=True)
    (tmp_path / "old" / "2018" / "won.txt").write_bytes(rawvf(*WIN, Timestamp=1523994357))
    (tmp_path / "old" / "notes.txt").write_text("No replay.")
    (tmp_path / "old" / "empty.avf").touch()
    status, output, errors = sapper("replay", "old", "--json", cwd=tmp_path)
    assert (status, json.loads(output)["played"]) == (2, "2018-04-17T19:45:57+00:00")
    assert errors.splitlines()[1:] == [
        "Games: 1 (1 won). Layouts: 0. Files that cannot be read: 1. Other files skipped: 1."
    ]


def test_a_folder_is_imported_once_for_a_named_player(server, tmp_path):
    owner = Client(server)
    owner.http.post("/api/account/name", json={"name": "Folder owner"}).raise_for_status()
    command = "replay", str(tmp_path), "--database", f"sqlite:///{server.database}"
    if not isinstance(server.database, Path):
        command = *command[:-1], server.database
    for number in range(2):
        (tmp_path / f"{number}.rawvf").write_bytes(rawvf(*WIN, Player="Folder", Level=number))
        status, _, errors = sapper(*command, "--import-for", "folder owner")
        assert status == 0
        assert f"Games added: 1. Games that the server already had: {number}." in errors
    assert owner.http.get("/api/replays/names").json()[0]["claimed"] == 2
