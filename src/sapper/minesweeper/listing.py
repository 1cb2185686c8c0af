"""What Minesweeper offers to the shared layers."""

from sapper.core.codec import Codec
from sapper.core.game import SharedBoards
from sapper.core.i18n import msgid, tr, trn
from sapper.core.listing import Destination, Listing, ProgressKeys, UploadLimit
from sapper.minesweeper import advice, contest, events, measures, records, sizes, stats
from sapper.minesweeper.formats import position, recording, replay
from sapper.minesweeper.game import Minesweeper
from sapper.minesweeper.generator import deal_no_guess
from sapper.minesweeper.screenshot.limits import MAX_BYTES as PICTURE_BYTES
from sapper.minesweeper.view import Observation

POSITION_BYTES, REPLAY_BYTES = position.MAX_BYTES, recording.MAX_BYTES
SEVERAL_REPLAYS = Destination("/replays", msgid("Leave this game to open the replays?"))


def warm_up() -> None:
    from sapper.solver import analysis, noguess

    noguess.warm_up()
    analysis.warm_up()


def summary(seen: Observation) -> str:
    mines, values = seen.size.mines, {"level": sizes.title_of(seen.size), "left": seen.mines_left}
    if seen.contest == "race":
        return trn(
            "{level} race, {left} of {count} mine left",
            "{level} race, {left} of {count} mines left",
            mines,
            **values,
        )
    if seen.contest == "daily":
        return trn(
            "{level} daily board, {left} of {count} mine left",
            "{level} daily board, {left} of {count} mines left",
            mines,
            **values,
        )
    return trn(
        "{level}, {left} of {count} mine left",
        "{level}, {left} of {count} mines left",
        mines,
        **values,
    )


LISTING = Listing(
    name="minesweeper",
    title=msgid("Minesweeper"),
    rules=Minesweeper(deal_no_guess),
    options=events.Options,
    commands=Codec(events.Command),
    events=Codec(events.Event),
    summary=summary,
    warm_up=warm_up,
    advice=advice.ADVICE,
    score=stats.score,
    records=records.RECORDS,
    progress=ProgressKeys(
        exported=("lesson:", "best-run", "patterns:", "mistake:", "own-name:"),
        best_scores=("best-run",),
    ),
    shared_boards=SharedBoards(
        contest.board_key, contest.knows_board, contest.starts_ms, contest.conceal
    ),
    ending_commands=("give_up", "abandon"),
    routes="sapper.minesweeper.web.routes:router",
    cli="sapper.minesweeper.cli:COMMANDS",
    arena="sapper.minesweeper.arena:prepare",
    arena_help="One player: expert or safest. SIZE is WIDTHxHEIGHT/MINES or a level.",
    recogniser="sapper.minesweeper.recogniser:recognise",
    several_files=SEVERAL_REPLAYS,
    upload_limits={
        "/api/replays": UploadLimit(REPLAY_BYTES, lambda: replay.too_large().sentence),
        "/api/replays/batch": UploadLimit(
            REPLAY_BYTES,
            lambda: tr("A batch of files can have at most {size} MiB.", size=REPLAY_BYTES // 2**20),
        ),
        "/api/minesweeper/position": UploadLimit(
            PICTURE_BYTES,
            lambda: tr(
                "A picture can have at most {picture} MB, and a position file at most {file} KiB.",
                picture=PICTURE_BYTES // 10**6,
                file=POSITION_BYTES // 1024,
            ),
        ),
    },
    template_values={
        "levels": sizes.LEVELS,
        "measures": measures.catalogue(),
        "min_side": sizes.MIN_SIDE,
        "max_side": sizes.MAX_SIDE,
    },
    card_styles=("board/squares.css", "minesweeper/lobby.css"),
    lobby_section="sapper.minesweeper.web.lobby:section",
    open_games="sapper.minesweeper.web.lobby:open_races",
    menu={"/learn": msgid("Learn"), "/race": msgid("Race"), "/daily": msgid("Daily")},
)
