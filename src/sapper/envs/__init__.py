"""Learning environments: Gymnasium's for Minesweeper, and PettingZoo's for Minefield and Flags."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if _missing := [name for name in ("gymnasium", "pettingzoo") if find_spec(name) is None]:
    raise ModuleNotFoundError(
        f"sapper.envs needs {' and '.join(_missing)}. Install Sapper with its extra rl: "
        "in its folder, run pip install '.[rl]'.",
        name=_missing[0],
    )

import gymnasium

if TYPE_CHECKING:
    from sapper.flags.env import flags_env
    from sapper.minefield.env import minefield_env

__all__ = ["flags_env", "minefield_env"]

gymnasium.register("sapper/Minesweeper-v0", entry_point="sapper.minesweeper.env:MinesweeperEnv")


def __getattr__(name: str) -> object:
    """Imports a game at its first use, so that nobody waits for the ones they do not play."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"sapper.{name.removesuffix('_env')}.env"), name)
