"""The school's routes, as one router."""

from fastapi import APIRouter

from sapper.minesweeper.web.school import drills, home, lessons, mistakes, run

router = APIRouter()
for module in (home, drills, run, mistakes):
    router.include_router(module.router)
# Last, because /learn/{slug} would also match the other pages under /learn.
router.include_router(lessons.router)
