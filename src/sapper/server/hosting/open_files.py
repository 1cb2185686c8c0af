"""How many connections this process can hold. Each takes one of its open files."""

import sys
from contextlib import suppress

OWN_FILES = 100
"""Left for the database, the workers' pipes, and modules and templates as they load."""
WINDOWS_CONNECTIONS = 500
"""Python's select() takes 512 sockets on Windows, and the event loop needs a few itself."""
_FEWEST_CONNECTIONS = 16
# macOS reports no hard limit, but refuses more than kern.maxfilesperproc, or OPEN_MAX (10,240).
_WANTED = (65_536, 24_576, 10_240, 4096, 1024)


def connection_capacity() -> int:
    """Raises the limit on open files as far as is allowed and useful, and says what then fits."""
    if sys.platform == "win32":
        return WINDOWS_CONNECTIONS
    import resource

    soft, hard = (
        sys.maxsize if limit == resource.RLIM_INFINITY else limit
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    for wanted in _WANTED:
        if (files := min(wanted, hard)) > soft:
            with suppress(ValueError, OSError):
                _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
                resource.setrlimit(resource.RLIMIT_NOFILE, (files, ceiling))
                soft = files
    return max(soft - OWN_FILES, _FEWEST_CONNECTIONS)


def websocket_capacity(connections: int) -> int:
    """A quarter is left for requests, so that a full server can still load a page and say why."""
    return connections * 3 // 4
