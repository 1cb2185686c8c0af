"""The released name of `python -m sapper.flags.bot.training`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("sapper.flags.bot.training", run_name="__main__")
