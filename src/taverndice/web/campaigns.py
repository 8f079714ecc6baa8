"""The game master's page of campaigns: new, switch, rename, coins, download and open a copy."""

from contextlib import closing
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route

from taverndice.core import currencies
from taverndice.core.errors import TavernError
from taverndice.core.money import Coins, parse_coins
from taverndice.tavern import ledger, shelf
from taverndice.tavern.campaign import SetCoins, open_campaign
from taverndice.tavern.people import access, characters
from taverndice.tavern.tavern import Tavern
from taverndice.web.doorkeeper import hand_cookie
from taverndice.web.limits import MAX_CAMPAIGN, MAX_MESSAGE
from taverndice.web.responses import Handler, download, form, page
from taverndice.web.switching import Switchboard


def with_campaigns(switchboard: Switchboard) -> Starlette:
    """The whole application: this page, in front of whichever campaign is open."""
    campaigns = Campaigns(switchboard)
    return Starlette(routes=[*campaigns.routes, Mount("", switchboard.pass_on)])


class Campaigns:
    """Going to a campaign takes two requests. The first hands over its key and the second switches,
    so that no lost answer can leave the game master locked out.
    """

    def __init__(self, switchboard: Switchboard) -> None:
        self.board = switchboard
        self.shelf = switchboard.shelf

    @property
    def routes(self) -> list[Route]:
        def posted(path: str, handler: Handler, limit: int = MAX_MESSAGE) -> Route:
            guarded = partial(self._for_gm, partial(self._answered, handler))
            return Route(f"/gm/campaigns/{path}", guarded, methods=["POST"], max_body_size=limit)

        return [
            Route("/campaign", self.which),
            Route("/gm/campaigns", partial(self._for_gm, self.show)),
            Route("/gm/campaigns/download", partial(self._for_gm, self.download)),
            posted("new", self.new),
            posted("copy", self.open_copy, MAX_CAMPAIGN),
            posted("key", self.key),
            posted("switch", self.switch),
            posted("rename", self.rename),
            posted("coins", self.set_coins),
            posted("example", self.example),
        ]

    async def _for_gm(self, handler: Handler, request: Request) -> Response:
        await self.board.settled(request.scope)
        try:
            return await self.board.served.doorkeeper.for_gm(handler)(request)
        except TavernError as error:
            return page(request, "refused", 400, message=str(error))

    async def _answered(self, handler: Handler, request: Request) -> Response:
        """For the page's script, which shows a refusal beside the form that it came from."""
        try:
            if request.query_params.get("campaign", self.board.label.id) != self.board.label.id:
                raise TavernError("Another campaign has been opened since. Reload this page.")
            return await handler(request)
        except TavernError as error:
            return JSONResponse({"error": error.for_a_form}, 400)
        except ClientDisconnect:
            return Response(status_code=400)

    async def which(self, request: Request) -> Response:
        """For pages with no socket, by which to notice a switch."""
        await self.board.settled(request.scope)
        return PlainTextResponse(self.board.label.id)

    async def show(self, request: Request) -> Response:
        def draw(tavern: Tavern) -> Response:
            shelved = {self.shelf.id_of(one.path): one for one in self.shelf.campaigns(tavern)}
            ready = {label: parse_coins(spec) for label, spec in currencies.READY.items()}
            return page(
                request,
                "campaigns",
                shelved=shelved,
                ready=ready,
                coins=tavern.coins,
                coins_fixed=ledger.has_moved_beyond(tavern, characters.THE_HOUSE),
                example=currencies.example,
                most_bytes=MAX_CAMPAIGN,
                saved=request.query_params.get("saved"),
            )

        return await self.board.served.runtime.read(draw)

    async def download(self, request: Request) -> Response:
        name, data = await self.board.served.runtime.change(shelf.download)
        return download(data, name, "application/octet-stream")

    async def new(self, request: Request) -> Response:
        typed = await form(request)
        make = partial(self.shelf.new, name=typed.get("name", ""), coins=_coins(typed).spec)
        return await self._hand_key(request, await self._on_shelf(make))

    async def open_copy(self, request: Request) -> Response:
        seats = request.query_params.get("seats")
        if seats not in ("keep", "drop"):
            raise TavernError("Say whether the copy keeps its seats.")
        add = partial(self.shelf.add_copy, data=await request.body(), keep_seats=seats == "keep")
        return await self._hand_key(request, await self._on_shelf(add))

    async def _on_shelf(self, work: "partial[Path]") -> Path:
        """Not at the desk, which would take another file's fault for the open campaign's."""
        return await self.board.host.database(work, self.board.served.runtime.desk.tavern)

    async def key(self, request: Request) -> Response:
        return await self._hand_key(request, await self._picked(request))

    async def _hand_key(self, request: Request, path: Path) -> Response:
        tag, secret = await self.board.host.database(_gm_key, path)
        return hand_cookie(
            request, JSONResponse({"id": self.shelf.id_of(path)}), f"gm-{tag}", secret
        )

    async def switch(self, request: Request) -> Response:
        await self.board.switch(await self._picked(request))
        return JSONResponse({})

    async def _picked(self, request: Request) -> Path:
        picked = (await form(request)).get("id")
        for path in await self.board.host.database(self.shelf.paths):
            if self.shelf.id_of(path) == picked:
                return path
        raise TavernError("That campaign is no longer here. Reload this page.")

    async def rename(self, request: Request) -> Response:
        name = (await form(request)).get("name", "")
        await self.board.served.runtime.change(partial(self.shelf.rename, name=name))
        return JSONResponse({})

    async def set_coins(self, request: Request) -> Response:
        command = SetCoins(coins=_coins(await form(request)).spec)
        await self.board.served.runtime.change(lambda tavern: tavern.do(command))
        return JSONResponse({})

    async def example(self, request: Request) -> Response:
        return JSONResponse({"example": currencies.example(_coins(await form(request)))})


def _coins(typed: dict[str, str]) -> Coins:
    """Picked from the list, or else typed."""
    return parse_coins(typed.get("coins") or typed.get("own", ""))


def _gm_key(path: Path) -> tuple[str, str]:
    with closing(open_campaign(path)) as tavern:
        tavern.do(access.OpenUp())
        return access.cookie_tag(tavern), tavern.setting("secret")
