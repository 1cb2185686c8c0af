"""The school's routes, as one router."""

from fastapi import APIRouter

from sapper.minesweeper.web.school import home

router = APIRouter()
for module in (home,):
    router.include_router(module.router)
