"""Plays a game's rules with no server."""

from sapper.catalog import GAMES
from sapper.core.codec import parse


class Play:
    def __init__(self, game, secret=b"secret", events=None, **options):
        self.listing = GAMES[game]
        self.rules = self.listing.rules
        self.events, self.shown, self.state = [], [], None
        self.record(events or self.rules.start(parse(self.listing.options, options), secret))

    def record(self, events):
        for event in events:
            first = self.state is None
            self.state = self.rules.begin(event) if first else self.rules.apply(self.state, event)
            self.events.append(event)
            self.shown.append(self.rules.show(self.state, event, 0))
        return events

    def do(self, command, at_ms=0, seat=None):
        turn = self.rules.waiting(self.state)
        seat = (turn.seat if turn else 0) if seat is None else seat
        return self.record(self.rules.decide(self.state, seat, command, at_ms))

    @property
    def view(self):
        return self.rules.view(self.state, 0)

    @property
    def observation(self):
        return self.rules.observe(self.state, 0)

    @property
    def result(self):
        return self.rules.result(self.state)
