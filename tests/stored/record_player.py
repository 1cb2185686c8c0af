"""One player uses a running server: an account, races, daily boards, the school and imports."""

from sapper.minesweeper.race.rules import COUNTDOWN_MS
from sapper.minesweeper.school.lessons import LESSONS
from tests.stored.answers import post, read
from tests.support import daily
from tests.support.client import Client
from tests.support.drills import right_clicks, run_exercise, wrong_click
from tests.support.race import Racer
from tests.support.replays import WIN, rawvf
from tests.support.server import eventually

CREDENTIALS = {"name": "Ada", "password": "a recorded password"}
UNRECORDED = {"now_ms", "host_away", "title", "steps"}
"""Keys of what is not stored (the time, presence and wording), and of a replay's bulk."""


def start_round(host, clock):
    host.ask("start")
    clock.skip(COUNTDOWN_MS / 1000 + 9)


def race_with_every_event(ada, clock):
    """Returns the ids of the race and of the one that follows it."""
    host = Racer.host(ada.server, rounds=3, rivals=["casual", "quick"], listed=True)
    ada.race = host.race
    ada.ask("join")
    host.guest("Rude")
    rude = host.column("seat")[-1]
    host.ask(f"racers/{rude}/name", name="李")
    start_round(host, clock)
    ada.open_squares()
    host.open_squares(2)
    host.ask("end-round")
    eventually(lambda: host.look()["results"])
    host.ask(f"racers/{rude}/remove")
    host.ask("leave")
    ada.ask("settings", locked=True, listed=False)
    ada.ask("end")
    return [ada.race, ada.ask("again")["id"]]


def race_against_ghost(ada, clock, game):
    ada.race = post(ada, "/api/races", ghost=game)["id"]
    start_round(ada, clock)
    ada.open_squares()
    eventually(lambda: ada.look()["over"])
    return ada.race


def ranked_win(ada, clock):
    """With a pointer's path."""
    room = ada.create("minesweeper", size="intermediate")
    ada.play(room, "open", square=[8, 8])
    now_ms = ada.look()["now_ms"]
    samples = [[now_ms + 50 * step, 8.5 - step / 4, 8.5 + step / 2] for step in range(5)]
    assert post(ada, f"/api/games/{room}/path", samples=samples) == {"kept": 5}
    clock.skip(70)
    daily.clear(ada, room)
    return room


def daily_boards(ada, clock):
    """Two places in today's table, and an attempt that stays unfinished."""
    post(other := Client(ada.server), "/api/account/name", name="Grace")
    daily.win(other, clock, 20)
    daily.ask(ada, "intermediate")
    return {"day": str(clock.today), "room": daily.win(ada, clock, 30)}


def school(ada):
    """A lesson, a run with a point and a miss, and a missed position."""
    lesson = LESSONS["1-2-2-1"]
    last = {"step": len(lesson.steps), "clicks": right_clicks(lesson.steps[-1].exercise)}
    post(ada, "/api/minesweeper/lesson/click", lesson=lesson.slug, **last)

    run = post(ada, "/api/learn/run/start")["run"]["id"]
    for click in right_clicks(run_exercise(ada.server)):
        if post(ada, "/api/learn/run/click", run=run, number=0, click=click)["run"]["score"]:
            break
    wrong = wrong_click(run_exercise(ada.server))
    post(ada, "/api/learn/run/click", run=run, number=1, click=wrong)

    layout = bytes([5, 5, 0, 3, 3, 2, 2, 3, 4, 4])  # MBF: the size, and each mine's column and row.
    room = upload(ada, layout, name="layout.mbf")
    for square in [0, 0], [2, 3]:
        ada.play(room, "open", square=square)
    ada.play(room, "give_up")
    eventually(lambda: not post(ada, "/api/learn/weaknesses")["unstudied"])


def upload(ada, file, **query):
    return ada.http.post("/api/replays", params=query, content=file).raise_for_status().json()["id"]


def imports(ada):
    """A ranked win that is claimed by the name in its file, and a game that is only watched."""
    rows = ("*0*00000", "********", *["00000000"] * 6)
    safe = [(7, 7), (0, 1), *((0, col) for col in range(3, 8))]
    clicks = [f"{kind} {row} {col}" for row, col in safe for kind in ("lc", "lr")]
    claimed = upload(ada, rawvf(*clicks, rows=rows, Player="Ada L."), watch=1)
    post(ada, "/api/replays/claim", name="Ada L.")
    return [claimed, upload(ada, rawvf(*WIN, Player="Someone else"), watch=1)]


def without_unrecorded(value):
    if isinstance(value, dict):
        return {key: without_unrecorded(it) for key, it in value.items() if key not in UNRECORDED}
    return list(map(without_unrecorded, value)) if isinstance(value, list) else value


def record_player(server, clock):
    """Returns what the routes answer some days later, and what it takes to ask them again."""
    ada = Racer(server)
    post(ada, "/api/account/name", name=CREDENTIALS["name"])
    post(ada, "/api/account/password", password=CREDENTIALS["password"])
    Client(server).http.post("/api/account/sign-in", json=CREDENTIALS | {"password": "mistyped"})
    races = race_with_every_event(ada, clock)
    won = ranked_win(ada, clock)
    races.append(race_against_ghost(ada, clock, won))
    attempt = daily_boards(ada, clock)
    school(ada)
    games = [won, attempt["room"], *imports(ada)]

    clock.next_day(3)  # The day and the run are then over in every time zone.
    races = [f"/api/races/{race}" for race in races]
    for race in races:
        rounds = read(ada, race)["results"]
        games += [it["game"] for placed in rounds for it in placed if it["time_ms"]]
    addresses = [
        *races,
        *(f"/api/games/{game}/replay" for game in games),
        f"/daily?day={attempt['day']}&level=beginner#entries",
        "/api/progress.json",
        "/api/learn/run",
        "/api/learn/mistakes",
        "/api/replays/names",
        "/api/history.json",
        "/games#games",
        "/games?sort=bbbv_per_second#games",
        "/profile#levels",
        "/rankings?level=intermediate#entries",
        "/rankings?level=classic&imported=1#entries",
    ]
    return {
        "today": str(clock.today),
        "cookie": ada.http.cookies["sapper"],
        "credentials": CREDENTIALS,
        "daily": attempt,
        "answers": {it: without_unrecorded(read(ada, it)) for it in addresses},
    }
