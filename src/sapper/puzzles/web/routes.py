"""The puzzles' own routes, as one router."""

from fastapi import APIRouter

from sapper.puzzles.web import booklet, starts

router = APIRouter()
for module in (booklet, starts):
    router.include_router(module.router)
