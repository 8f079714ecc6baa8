"""The web table, put together."""

from collections.abc import AsyncIterator, Awaitable, Callable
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
from taverndice.live.runtime import Runtime
from taverndice.web import guards
from taverndice.web.api import Api
from taverndice.web.keys import Keys
from taverndice.web.responses import page, status_of
from taverndice.web.table.pages import Pages
from taverndice.web.table.socket import Sockets
from taverndice.web.workshop.routes import Workshop


def application(runtime: Runtime, on_ready: Callable[[], Awaitable[None]]) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        try:
            await runtime.start()
            await on_ready()
            yield
        finally:
            for worker in (pages.worker, workshop.gm_worker, workshop.visitors_worker):
                worker.close()
            await runtime.close()

    async def healthy(request: Request) -> Response:
        return PlainTextResponse("ok")

    async def refused(request: Request, error: Exception) -> Response:
        if isinstance(error, TavernError):
            return page(request, "refused", status_of(error), message=str(error))
        status = error.status_code if isinstance(error, HTTPException) else 400
        return page(request, "refused", status, message="There is no such page here.")

    keys = Keys(runtime)
    pages, workshop = Pages(runtime, keys), Workshop(runtime, keys)
    return Starlette(
        routes=[
            Route("/healthz", healthy),
            WebSocketRoute("/live/{view}", Sockets(runtime, keys).serve),
            *pages.routes,
            *Api(runtime, keys).routes,
            *workshop.routes(keys.for_gm),
            Mount("/static", StaticFiles(directory=Path(__file__).parent / "static")),
        ],
        middleware=[
            Middleware(guards.Guard, lambda: runtime.public_url),
            Middleware(GZipMiddleware),
        ],
        exception_handlers={TavernError: refused, ClientDisconnect: refused, 404: refused},
        lifespan=lifespan,
        max_body_size=guards.MAX_BODY,
    )
