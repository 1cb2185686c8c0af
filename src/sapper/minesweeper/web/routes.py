"""Minesweeper's own routes, as one router."""

from fastapi import APIRouter

from sapper.minesweeper.web import analysis, replay_files, review, summary
from sapper.minesweeper.web.daily import pages as daily_pages
from sapper.minesweeper.web.daily import routes as daily_routes
from sapper.minesweeper.web.imports import routes as import_routes
from sapper.minesweeper.web.race import api as race_api
from sapper.minesweeper.web.race import pages as race_pages
from sapper.minesweeper.web.race import socket as race_socket
from sapper.minesweeper.web.school import routes as school_routes

router = APIRouter()
for module in (
    analysis,
    import_routes,
    replay_files,
    review,
    summary,
    daily_pages,
    daily_routes,
    race_api,
    race_pages,
    race_socket,
    school_routes,
):
    router.include_router(module.router)
