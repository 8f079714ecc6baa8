"""The pages, their sockets and the workshop, as one ASGI application for one campaign."""

from collections.abc import Sequence
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, WebSocketRoute

from taverndice.core.errors import TavernError
from taverndice.live.runtime import Runtime
from taverndice.web.doorkeeper import Doorkeeper
from taverndice.web.limits import MAX_BODY
from taverndice.web.responses import page, status_of
from taverndice.web.table.handing_over import HandingOver
from taverndice.web.table.pages import Pages
from taverndice.web.table.practice import PracticeRoom
from taverndice.web.table.socket import Sockets
from taverndice.web.workshop.routes import Workshop

STATIC = Path(__file__).parent / "static"  # for the host to serve, as "static/" under the prefix


def application(
    runtime: Runtime, more_routes: Sequence[BaseRoute] = (), doorkeeper: Doorkeeper | None = None
) -> Starlette:
    """A host whose own routes take keys passes their doorkeeper, so that they share its limits."""
    doorkeeper = doorkeeper or Doorkeeper(runtime)
    practice = PracticeRoom(runtime, doorkeeper)
    return Starlette(
        routes=[
            *practice.routes,
            WebSocketRoute("/live/{view}", Sockets(runtime, doorkeeper).serve),
            *Pages(runtime, doorkeeper).routes,
            *HandingOver(runtime, doorkeeper).routes,
            *Workshop(runtime, doorkeeper, practice).routes,
            *more_routes,
        ],
        exception_handlers={TavernError: _refused, ClientDisconnect: _refused, 404: _refused},
        max_body_size=MAX_BODY,
    )


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, TavernError):
        return page(request, "refused", status_of(error), message=str(error))
    status = error.status_code if isinstance(error, HTTPException) else 400
    return page(request, "refused", status, message="There is no such page here.")
