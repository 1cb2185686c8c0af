import asyncio
from dataclasses import replace

import httpx
from starlette.applications import Starlette

from sapper.server.gate import limits
from sapper.server.gate.admission import Admission, Limiters


def test_a_page_refused_for_a_moment_loads_again_by_itself(monkeypatch):
    monkeypatch.setattr(limits, "OPEN_REQUESTS", replace(limits.OPEN_REQUESTS, player=0))
    app = Starlette()
    app.state.limiters = Limiters()
    app.add_middleware(Admission)
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost")
    page, form = asyncio.run(client.get("/")), asyncio.run(client.post("/"))
    assert (page.status_code, page.headers["Refresh"]) == (429, page.headers["Retry-After"])
    assert (form.status_code, form.headers.get("Refresh")) == (429, None)
