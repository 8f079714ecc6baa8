"""The web table, put together."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from taverndice.core.errors import TavernError
from taverndice.web import guards
from taverndice.web.hall import Hall
from taverndice.web.keys import Keys
from taverndice.web.live import Live
from taverndice.web.pages import Pages, page, status_of
from taverndice.web.workshop.routes import Workshop


def application(hall: Hall, on_ready: Callable[[], object]) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        watching = asyncio.create_task(hall.watch())
        try:
            on_ready()
            yield
        finally:
            watching.cancel()
            hall.close()

    async def healthy(request: Request) -> Response:
        return PlainTextResponse("ok")

    async def refused(request: Request, error: Exception) -> Response:
        if isinstance(error, TavernError):
            return page("refused", status_of(error), message=str(error))
        status = error.status_code if isinstance(error, HTTPException) else 400
        return page("refused", status, message="There is no such page here.")

    keys = Keys(hall)
    pages = Pages(hall, keys)
    return Starlette(
        routes=[
            Route("/healthz", healthy),
            WebSocketRoute("/live/{view}", Live(hall, keys).serve),
            *pages.routes,
            *Workshop(hall, keys).routes(pages.for_gm),
            Mount("/static", StaticFiles(directory=Path(__file__).parent / "static")),
        ],
        middleware=[
            Middleware(guards.Guard, lambda: hall.site.public_url),
            Middleware(GZipMiddleware),
        ],
        exception_handlers={TavernError: refused, ClientDisconnect: refused, 404: refused},
        lifespan=lifespan,
        max_body_size=guards.MAX_BODY,
    )
