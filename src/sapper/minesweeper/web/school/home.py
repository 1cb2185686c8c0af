"""The school's front page."""

from fastapi import APIRouter, Request, Response

from sapper.server.render import page, render

router = APIRouter()


@page(router, "/learn")
async def learn_page(request: Request) -> Response:
    return render(request, "minesweeper/school/home.html")
