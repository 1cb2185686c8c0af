"""Turns bytes that state no encoding into text."""

import math
from collections.abc import Sequence


def decode(data: bytes, encodings: Sequence[str], sample_bytes: int = 1) -> str:
    """The text in the likeliest of these encodings, or "" if the data is valid in none.

    Every byte is checked for validity, but only the first `sample_bytes` are scored for looking
    like prose, which a name or a board does not. With equal scores, UTF-8 wins, and then the
    encoding that gives the fewest characters.
    """
    from charset_normalizer import from_bytes  # It would slow the start of every command.

    matches = from_bytes(
        data,
        cp_isolation=list(encodings),
        steps=1,
        chunk_size=sample_bytes,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    return str(matches.best() or "")
