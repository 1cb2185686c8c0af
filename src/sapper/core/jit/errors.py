class NotCompiledError(Exception):
    """The cache has no machine code for this call, and the compiler was not allowed to make it."""


class AbandonedError(Exception):
    """Plain Python gave up, and left the arguments as they were."""
