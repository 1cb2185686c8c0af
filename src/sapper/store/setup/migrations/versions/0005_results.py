"""Results, and the tallies and rankings that follow from them."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "results",
        sa.Column("room", sa.String(16), sa.ForeignKey("rooms.id"), primary_key=True),
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("level", sa.String(32), nullable=False),
        sa.Column("no_guess", sa.Boolean, nullable=False),
        sa.Column("begun_ms", sa.BigInteger, nullable=False),
        sa.Column("finished_ms", sa.BigInteger),
        sa.Column("outcome", sa.String(16), nullable=False),
        sa.Column("time_ms", sa.BigInteger),
        sa.Column("bbbv", sa.Integer),
        sa.Column("solved_bbbv", sa.Integer),
        sa.Column("left_clicks", sa.Integer),
        sa.Column("right_clicks", sa.Integer),
        sa.Column("chords", sa.Integer),
        sa.Column("nf", sa.Boolean, nullable=False),
        sa.Column("unaided", sa.Boolean, nullable=False),
        sa.Column("digest", sa.String(64), index=True),
        sa.Column("unranked", sa.Text),
        sa.Index("ix_results_history", "player", "begun_ms", "room"),
        sa.Index("ix_results_progress", "player", "level", "no_guess", "unaided", "begun_ms"),
    )
    op.create_table(
        "tallies",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("level", sa.String(32), primary_key=True),
        sa.Column("no_guess", sa.Boolean, primary_key=True),
        sa.Column("played", sa.Integer, nullable=False),
        sa.Column("won", sa.Integer, nullable=False),
        sa.Column("drawn", sa.Integer, nullable=False),
        sa.Column("streak", sa.Integer, nullable=False),
        sa.Column("longest_streak", sa.Integer, nullable=False),
        sa.Column("streak_at_stake", sa.Integer, nullable=False),
        sa.Column("latest_ms", sa.BigInteger, nullable=False),
        sa.Column("latest_room", sa.String(16), nullable=False),
        sa.Column("best_ms", sa.BigInteger),
        sa.Column("best_room", sa.String(16)),
        sa.Column("best_nf_ms", sa.BigInteger),
        sa.Column("best_nf_room", sa.String(16)),
        sa.Column("best_rate", sa.Double),
    )
    op.create_table(
        "standings",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("board", sa.String(16), primary_key=True),
        sa.Column("with_imports", sa.Boolean, primary_key=True),
        sa.Column("period", sa.String(16), primary_key=True),
        sa.Column("level", sa.String(32), primary_key=True),
        sa.Column("time_ms", sa.BigInteger, nullable=False),
        sa.Column("tiebreak", sa.BigInteger, nullable=False),
        sa.Column("room", sa.String(16), nullable=False),
        sa.Index(
            "ix_standings_order",
            "board",
            "with_imports",
            "period",
            "level",
            "time_ms",
            "tiebreak",
            "player",
        ),
    )
    op.create_table(
        "unscored",
        sa.Column("room", sa.String(16), primary_key=True),
    )
    op.execute("INSERT INTO unscored (room) SELECT id FROM rooms")
