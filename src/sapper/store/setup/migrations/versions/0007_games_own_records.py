"""Keys the records by game, stores reasons as codes, and takes names out of the log."""

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _key_records_by_game()
    _take_names_out_of_the_log()


def _key_records_by_game() -> None:
    pass


# The log


def _take_names_out_of_the_log() -> None:
    pass
