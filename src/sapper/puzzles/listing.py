"""What the puzzles offer to the shared layers."""

from sapper.core.codec import Codec
from sapper.core.i18n import msgid
from sapper.core.listing import Listing
from sapper.puzzles import advice, events, kinds, puzzle, records, view
from sapper.puzzles.game import Puzzles

LISTING = Listing(
    name="puzzles",
    title=msgid("Puzzles"),
    rules=Puzzles(kinds.make),
    options=events.Options,
    commands=Codec(events.Command),
    events=Codec(events.Event),
    summary=view.summary,
    advice=advice.ADVICE,
    score=records.score,
    records=records.RECORDS,
    dailies=records.DAILIES,
    routes="sapper.puzzles.web.routes:router",
    cli="sapper.puzzles.cli:COMMANDS",
    recogniser="sapper.puzzles.recogniser:recognise",
    template_values={
        "titles": puzzle.TITLES,
        "rules": puzzle.RULES,
        "min_side": puzzle.MIN_SIDE,
        "max_side": puzzle.MAX_SIDE,
    },
    card_styles=("puzzles/squares.css",),
)
