from enum import StrEnum
from typing import Annotated, Any

from typer import Option

from sapper.cli.errors import BadInputError


class LogFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def _option(name: str, description: str, **details: Any) -> Any:
    variable = f"SAPPER_{name.upper().replace('-', '_')}"
    return Option(f"--{name}", help=description, envvar=variable, **details)


def serve(
    host: Annotated[
        str | None,
        _option("host", "127.0.0.1 by default; 0.0.0.0 lets other devices in.", metavar="H"),
    ] = None,
    port: Annotated[
        int | None,
        _option("port", "7277 by default, or any if that is taken.", min=0, max=65535, metavar="P"),
    ] = None,
    database: Annotated[
        str | None,
        _option("database", "sqlite:///path or postgresql://USER@HOST/NAME.", metavar="URL"),
    ] = None,
    workers: Annotated[
        int, _option("workers", "Server processes. SQLite takes one.", min=1, max=64, metavar="N")
    ] = 1,
    public_url: Annotated[
        str | None, _option("public-url", "The address that players use.", metavar="URL")
    ] = None,
    trust_proxy: Annotated[
        str | None,
        _option("trust-proxy", "Whose X-Forwarded-For and -Proto count.", metavar="ADDRESS,…"),
    ] = None,
    log_format: Annotated[
        LogFormat,
        _option("log-format", "Only warnings, or a line for each request.", case_sensitive=False),
    ] = LogFormat.TEXT,
    metrics: Annotated[
        str | None, _option("metrics", "Where to serve /metrics.", metavar="[HOST:]PORT")
    ] = None,
    no_open: Annotated[bool, _option("no-open", "Do not open the browser.")] = False,
) -> None:
    """Start the server and open the lobby.

    Example: sapper serve --host 0.0.0.0
    """
    from sapper.server import settings
    from sapper.server.hosting.launch import launch
    from sapper.store.errors import StoreError
    from sapper.store.location import locate

    try:
        chosen = settings.Settings(
            host=host,
            port=port,
            workers=workers,
            public_url=settings.read_public_url(public_url) if public_url else None,
            proxies=settings.read_proxies(trust_proxy or ""),
            json_logs=log_format is LogFormat.JSON,
            metrics=settings.read_metrics_address(metrics) if metrics else None,
        )
        launch(locate(database), chosen, open_browser=not no_open)
    except (settings.LaunchError, StoreError) as error:
        raise BadInputError(str(error)) from None
