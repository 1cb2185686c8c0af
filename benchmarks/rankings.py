"""How fast the rankings and a profile answer, with a million games stored and with a tenth."""

import random
import sqlite3
import tempfile
import time
from contextlib import ExitStack, closing
from datetime import date
from pathlib import Path
from statistics import median

import httpx
from sqlalchemy import create_engine

from benchmarks.report import percentile, report
from sapper.accounts import guests
from sapper.records import results, standings
from sapper.store.database import Database
from tests.support.server import Server

GAMES, GAMES_EACH, REQUESTS = 1_000_000, 50, 60
LIMIT_MS, MOST_GROWTH = 50, 2
PAGES = (
    "/rankings?level=professional",
    "/rankings?level=professional&period=today&table=nf",
    "/rankings?level=classic&period=month&imported=1",
    "/rankings?level=sum",
    "/rankings?level=professional&page=20",
    "/profile",
    "/api/games/000000000000/summary",
)
# Every game is of today, which fills every period. One in ten is the reader's.
RESULTS = """
WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < :games),
games AS (SELECT n, scatter(n) % 100000 AS luck, scatter(n) % 7 < 3 AS won FROM numbers)
INSERT INTO results (room, player, game, level, variant, begun_ms, finished_ms, outcome, time_ms,
    measures, unaided, tallied, ranked, unranked)
SELECT printf('%012d', n), iif(n % 10, printf('%032d', n / 10 % :players), :reader), 'minesweeper',
    CASE n % 3 WHEN 0 THEN 'classic' WHEN 1 THEN 'intermediate' ELSE 'professional' END, '',
    :now - n, :now, iif(won, 'won', 'lost'), 40000 + luck,
    json_object('nf', json(iif(luck % 4, 'false', 'true')), 'bbbv', 150,
        'solved_bbbv', iif(won, 150, 70), 'left_clicks', 160, 'right_clicks', 30, 'chords', 40),
    won, 1, won, iif(won, '[]', '[{"code": "lost", "arguments": {}}]')
FROM games
"""
OTHERS = (
    "INSERT INTO rooms (id, game, created_ms, finished_ms)"
    " SELECT room, game, begun_ms, finished_ms FROM results",
    "INSERT INTO seats (room, seat, player) SELECT room, 0, player FROM results",
    "INSERT INTO players (id, name, name_key)"
    " SELECT player, 'Player ' || min(room), 'player ' || min(room) FROM results GROUP BY player",
    """INSERT INTO standings
        (player, game, category, with_imports, period, level, time_ms, tiebreak, room)
    SELECT player, game, category, imports.column1, periods.column1, level, best, finished_ms, room
    FROM (
        SELECT player, game, it.column1 AS category, level, min(time_ms) AS best, finished_ms, room
        FROM results, (VALUES ('general'), ('nf')) AS it
        WHERE ranked AND (json_extract(measures, '$.nf') OR category = 'general')
        GROUP BY player, category, level
    ), (VALUES (0), (1)) AS imports, (VALUES (:today), (:month), (:all)) AS periods""",
    """INSERT INTO standings
        (player, game, category, with_imports, period, level, time_ms, tiebreak, room)
    SELECT player, game, category, with_imports, period, 'sum', sum(time_ms), max(time_ms), room
    FROM standings GROUP BY player, category, with_imports, period HAVING count(*) = 3""",
    """INSERT INTO tallies (player, game, level, variant, played, won, drawn, streak,
        longest_streak, streak_at_stake, latest_ms, latest_room, bests)
    SELECT player, game, level, variant, count(*), sum(unaided), 0, 0, 0, 0, max(begun_ms), room,
        '{}'
    FROM results GROUP BY player, game, level, variant""",
)


def fill(file: Path, games: int, reader: str) -> None:
    Database(file).close()
    values = {"games": games, "players": games // GAMES_EACH, "reader": reader}
    values |= {"now": int(time.time() * 1000), **standings.periods(date.today())}
    scatter = random.Random(0)
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("PRAGMA cache_size=-500000")
        numbers = [scatter.getrandbits(30) for _ in range(games)]
        connection.create_function("scatter", 1, numbers.__getitem__)
        for statement in (RESULTS, *OTHERS):
            connection.execute(statement, values)
    engine = create_engine(f"sqlite:///{file}")
    with engine.begin() as transaction:
        results.recount(transaction, reader)
    engine.dispose()


def answer_ms(client: httpx.Client, page: str) -> float:
    began = time.perf_counter()
    answer = client.get(page).raise_for_status()
    took = (time.perf_counter() - began) * 1000
    assert page.startswith("/api/") or answer.text.count("/replay") >= 20, f"{page} is not full"
    return took


def main() -> None:
    token = guests.new_token()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        clients = []
        for games in (GAMES // 10, GAMES):
            fill(file := Path(folder, f"{games}.db"), games, guests.hash_of(token))
            server = Server(file)
            stack.callback(server.kill)
            client = httpx.Client(base_url=server.url, cookies={"sapper": token}, trust_env=False)
            clients.append(stack.enter_context(client))
        for page in PAGES:
            # In turns, so that whatever else the machine does slows both alike.
            rounds = [[answer_ms(client, page) for client in clients] for _ in range(REQUESTS)]
            small, large = zip(*rounds, strict=True)
            usual, growth = median(large), median(large) / median(small)
            figure = f"median {usual:.1f} ms, 95th percentile {percentile(large, 95):.1f} ms"
            report(page, figure, f"{LIMIT_MS} ms", usual <= LIMIT_MS)
            report("  against a tenth", f"{growth:.2f}×", f"{MOST_GROWTH}×", growth <= MOST_GROWTH)


if __name__ == "__main__":
    main()
