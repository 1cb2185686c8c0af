class NotCompiledError(Exception):
    """The cache has no machine code for this call, and the compiler was not allowed to make it."""


class AbandonedError(Exception):
    """The run as plain Python timed out or failed, and its arguments were restored."""
