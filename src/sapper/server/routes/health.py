"""What a load balancer asks."""

from fastapi import APIRouter, HTTPException, Request

from sapper.core.game import Json
from sapper.server.context import HEALTH
from sapper.server.monitoring.health import Health

router = APIRouter(include_in_schema=False)


@router.api_route(HEALTH, methods=["GET", "HEAD"])
async def health(request: Request) -> Json:
    checks: Health = request.app.state.health
    if problem := await checks.problem():
        raise HTTPException(503, problem)
    return {"status": "ok"}
