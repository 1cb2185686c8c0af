"""Minesweeper's own routes, as one router."""

from fastapi import APIRouter

from sapper.minesweeper.web import analysis, replay_files, review

router = APIRouter()
for module in (analysis, replay_files, review):
    router.include_router(module.router)
