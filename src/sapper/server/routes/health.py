"""The health check for a load balancer."""

from fastapi import APIRouter, HTTPException, Request

from sapper.server.bodies import HealthStatus
from sapper.server.context import HEALTH
from sapper.server.monitoring.health import Health

router = APIRouter()


@router.api_route(HEALTH, methods=["GET", "HEAD"])
async def health(request: Request) -> HealthStatus:
    checks: Health = request.app.state.health
    if problem := await checks.problem():
        raise HTTPException(503, problem)
    return {"status": "ok"}
