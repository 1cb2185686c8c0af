"""Proves that a wheel and a git URL each install outside the checkout and serve every game."""

import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from sapper.catalog import GAMES  # noqa: E402
from sapper.server.static_files import FOLDERS  # noqa: E402
from tests.support.client import Client  # noqa: E402
from tests.support.server import Server  # noqa: E402

UV = [sys.executable, "-m", "uv", "--quiet"]


def prove(source: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        python = f"{folder}/venv/bin/python"
        subprocess.run([*UV, "venv", "--python", sys.executable, f"{folder}/venv"], check=True)
        subprocess.run([*UV, "pip", "install", "--python", python, source], check=True, cwd=folder)
        server = Server(Path(folder, "sapper.db"), program=[f"{folder}/venv/bin/sapper"])
        try:
            serves_everything(Client(server))
        finally:
            workers = psutil.Process(server.process.pid).children()
            server.kill()
            psutil.wait_procs(workers, timeout=10)  # One may still be importing from the folder.
    print(f"Installs and serves every game: {source.rpartition('/')[2]}")


def serves_everything(client: Client) -> None:
    for address, folder in FOLDERS.items():
        for file in folder.rglob("*.*"):
            client.http.get(f"{address}/{file.relative_to(folder)}").raise_for_status()
    for name, listing in GAMES.items():
        for path in ("/", f"/{name}", f"/{name}/rules"):
            assert re.search(listing.title, client.http.get(path).raise_for_status().text)
        with client.join(client.create(name)) as line:
            assert line.snapshot["view"]
    against_computer = client.create("minefield", seats=[{}, {"computer": "normal"}])
    with client.join(against_computer) as line:
        for _ in range(5):
            line.await_turn()
            assert line.play({"kind": "end_turn"})["type"] == "update"


with tempfile.TemporaryDirectory() as dist:
    build = [*UV, "build", "--wheel", "--out-dir", dist, str(ROOT)]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    [wheel] = Path(dist).glob("*.whl")
    with ThreadPoolExecutor() as pool:
        list(pool.map(prove, [str(wheel), f"git+{ROOT.as_uri()}"]))
