"""A race whose host is a browser, and whose racers speak the protocol."""

from tests.support.client import Client
from tests.support.server import eventually


class RaceRoom:
    def __init__(self, page, server, **terms):
        self.page, self.server = page, server
        wish = {"size": "beginner", "host_races": False, **terms}
        link = page.request.post("/api/races", data=wish).json()
        self.address, self.code = link["address"], link["code"]
        self.api = f"/api/races/{link['id']}"

    def join(self, name, racer=None):
        racer = racer or Client(self.server)
        racer.http.post(f"{self.api}/join", json={"name": name}).raise_for_status()
        return racer

    def join_many(self, names):
        """Through one HTTP client, since each takes a while to make."""
        racer = Client(self.server)
        for name in names:
            racer.http.cookies.clear()
            self.join(name, racer)

    def read(self):
        return self.page.request.get(self.api).json()

    def command(self, name):
        assert self.page.request.post(f"{self.api}/{name}", data={}).ok

    def await_status(self, status):
        eventually(lambda: self.read()["status"] == status)

    def game_of(self, racer):
        return racer.http.get(self.api).json()["game"]

    def clear(self, racer):
        game = self.game_of(racer)
        mines = self.server.mines(game)
        with racer.join(game) as line:
            for row, marks in enumerate(line.snapshot["view"]["rows"]):
                for col, mark in enumerate(marks):
                    if mark == "H" and (row, col) not in mines:
                        line.play({"kind": "open", "square": [row, col]})

    def hit_mine(self, racer):
        game = self.game_of(racer)
        mine = min(self.server.mines(game))
        racer.play(game, "open", square=mine)
        return mine
