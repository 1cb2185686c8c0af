"""The `Key: value` lines of a RAWVF file, as far as they change how its game is played."""

import re

from sapper.core.i18n import tr
from sapper.minesweeper.formats.recording import ReplayError, clean_name

_MODES = {
    "classic": "classic",
    "normal": "classic",
    "classic ng": "no-guess",
    "ng": "no-guess",
    "upk": "known layout",
    "cheat": "cheat",
    "density": "density",
}
_OTHER_RULES = ("Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag")
"""Switches that flag or open squares where the classic mouse does not."""
_ON, _OFF = ("on", "1", "true", "yes"), ("off", "0", "false", "no")


class Options:
    def __init__(self) -> None:
        self._values: dict[str, str] = {}

    def add(self, key: str, value: str) -> None:
        if value:
            self._values[key.lower()] = value

    def text(self, key: str, default: str = "") -> str:
        return self._values.get(key.lower(), default)

    def number(self, key: str, default: int | None = None) -> int:
        value = self.text(key, str(default))
        if not re.fullmatch("[0-9]{1,5}", value):
            raise ReplayError(tr("the file needs a {key} line with a whole number", key=key))
        return int(value)

    def is_on(self, key: str) -> bool:
        value = self.text(key, "off").lower()
        if value not in _ON + _OFF:
            raise ReplayError(
                tr(
                    "the option {key} must be On or Off, not “{value}”",
                    key=key,
                    value=self._shown(key),
                )
            )
        return value in _ON

    def mode(self) -> str:
        """A remark may follow it, as in `Cheat (hinted)`."""
        words = self.text("Mode", "classic").lower().split()
        return _MODES.get("cheat" if words[0] == "cheat" else " ".join(words), "special rules")

    def refuse_other_rules(self) -> None:
        used = [key for key in _OTHER_RULES if self.is_on(key)]
        if self.text("Lives", "1").lower() not in ("1", *_OFF):
            used.append("Lives")
        if self.text("Level").lower() == "marathon":
            used.append("Level")
        if used:
            named = ", ".join(f"“{key}: {self._shown(key)}”" for key in used)
            raise ReplayError(
                tr(
                    "Sapper's rules cannot replay a game that was played with {options}",
                    options=named,
                )
            )

    def _shown(self, key: str) -> str:
        return clean_name(self.text(key))
