"""A real PostgreSQL to throw away, on loopback, for tests and benchmarks."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from typing import Self

import psycopg

USER, PASSWORD = "sapper", "open-sesame"
_MEMORY = Path("/dev/shm")


def programs() -> Path | None:
    """The folder of PostgreSQL's server programs, which Debian keeps off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(installed, key=lambda it: float(it.parts[-3]), default=None)
    return newest.parent if newest else None


class Postgres:
    def __init__(self, *, fsync: bool = True) -> None:
        self._fsync = fsync

    def __enter__(self) -> Self:
        # Each database is 300 files, which a disk is slow to make and to delete.
        roomy = _MEMORY.is_dir() and shutil.disk_usage(_MEMORY).free > 4 << 30
        parent = _MEMORY if roomy and not self._fsync else None
        self.folder = Path(tempfile.mkdtemp(prefix="sapper-postgres-", dir=parent))
        self._data = self.folder / "data"
        (password := self.folder / "password").write_text(PASSWORD)
        self._owner = "nobody" if os.name == "posix" and os.geteuid() == 0 else None
        if self._owner:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, self._owner)
            shutil.chown(password, self._owner)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        # A language's order of text, as hosts have it, differs from SQLite's order of bytes.
        text = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en"]
        entry = [f"--username={USER}", f"--pwfile={password}", "--auth=password"]
        self._run("initdb", "--no-sync", *text, *entry)
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(
                f"listen_addresses = '127.0.0.1'\nport = {self.port}\n"
                f"unix_socket_directories = ''\nfsync = {self._fsync}\n"
            )
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if (self._data / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def new_database(self) -> str:
        """The address of an empty database."""
        name = f"sapper_{secrets.token_hex(4)}"
        cluster = f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{self.port}"
        with psycopg.connect(f"{cluster}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{cluster}/{name}"

    def start(self) -> None:
        self._run("pg_ctl", "start", "--wait", f"--log={self.folder / 'log'}")

    def stop(self, mode: str = "fast") -> None:
        """The mode "immediate" is a crash: the next start recovers from the write-ahead log."""
        self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    def restart(self, mode: str = "fast") -> None:
        self.stop(mode)
        self.start()

    def _run(self, program: str, *arguments: str) -> None:
        folder = programs()
        assert folder, "PostgreSQL is not installed"
        command = [str(folder / program), f"--pgdata={self._data}", *arguments]
        done = subprocess.run(
            command, cwd=self.folder, user=self._owner, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
