"""What a room asks of the other processes. On SQLite there are none, so nothing is done."""

from typing import Protocol

from sapper.rooms.audience import Audience
from sapper.rooms.log_writer import LogWriter
from sapper.rooms.state import RoomState
from sapper.rooms.timekeeper import Timekeeper


class Replica(Protocol):
    """The parts of this process's copy of a room that a cluster keeps up to date."""

    room_state: RoomState
    log: LogWriter
    audience: Audience
    timekeeper: Timekeeper


class Cluster:
    has_peers = False

    async def start(self) -> None:
        pass

    def close(self) -> None:
        pass

    def announce(self, state: RoomState) -> None:
        """Tells the others that this process has written to a room's log."""

    async def catch_up(self, room: Replica) -> None:
        """Applies what the others have written."""

    async def sync_presence(self, room: Replica) -> None:
        """Stores who is connected to this process, and tells the room who is to the others."""

    def sync_presence_soon(self, room: Replica) -> None:
        """The same, in the background."""
