"""Making the game master's own device a shared screen, and taking it back."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from taverndice.live import messages
from taverndice.live.runtime import Runtime
from taverndice.live.viewers import GAME_MASTER
from taverndice.web.doorkeeper import HANDED_OVER, Doorkeeper, hand_cookie
from taverndice.web.responses import form, go, number


class HandingOver:
    def __init__(self, runtime: Runtime, doorkeeper: Doorkeeper) -> None:
        self.runtime = runtime
        self.doorkeeper = doorkeeper

    @property
    def routes(self) -> list[Route]:
        return [
            Route("/gm/hand-over", self.doorkeeper.for_gm(self.hand_over), methods=["POST"]),
            Route("/take-back", self.take_back, methods=["POST"]),
        ]

    async def hand_over(self, request: Request) -> Response:
        asked = messages.Message(
            None, "share-screen", {"table": number(await form(request), "table")}
        )
        key = await self.runtime.read(partial(messages.shared_key, GAME_MASTER, asked))
        return hand_cookie(request, go(request, f"shared?key={key}"), HANDED_OVER, key)

    async def take_back(self, request: Request) -> Response:
        """It grants nothing. The device shows its own key again, if it has one."""
        table = number(request.query_params, "table")
        onwards = go(request, f"gm?table={table}" if table else "gm")
        if (await form(request)).get("sure"):
            return hand_cookie(request, onwards, HANDED_OVER, "")
        return onwards
