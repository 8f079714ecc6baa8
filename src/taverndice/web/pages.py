"""Pages and downloads: the way in, each live view, and what the game master takes away."""

import json
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from taverndice.core.errors import TavernError, TooOften, Unreadable
from taverndice.tavern import luck
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy import recaps, requests, visits
from taverndice.tavern.people import access, characters
from taverndice.tavern.play import matches
from taverndice.tavern.tavern import Tavern
from taverndice.web.drawing import templates
from taverndice.web.guards import Rate
from taverndice.web.hall import Hall
from taverndice.web.keys import Keys, caller, form
from taverndice.web.scenes import Scene, Shut
from taverndice.web.viewers import number

Handler = Callable[[Request], Awaitable[Response]]

RECENT_CHARACTERS = 24


def page(template: str, status: int = 200, **values: Any) -> HTMLResponse:
    return HTMLResponse(templates.get_template(f"{template}.html").render(values), status)


def download(data: str | bytes, name: str, kind: str) -> Response:
    """`name` goes into a header, so it is never a user's text."""
    return Response(data, 200, {"content-disposition": f'attachment; filename="{name}"'}, kind)


def status_of(error: TavernError) -> int:
    return 429 if isinstance(error, TooOften) else 400


def go(path: str) -> Response:
    return RedirectResponse(path, 303)


class Pages:
    def __init__(self, hall: Hall, keys: Keys) -> None:
        self.hall, self.keys = hall, keys
        self.joins = Rate(40, 60, "Too many are joining at once. Wait a minute, then try again.")

    @property
    def routes(self) -> list[Route]:
        live = {"/play": "play", "/screen": "screen", "/gm": "tables"}
        live |= {f"/gm/{view}": view for view in ("people", "places", "recap")}
        return [
            Route("/", self.front_door),
            Route("/join", self.join, methods=["POST"]),
            Route("/forget", self.forget, methods=["POST"]),
            Route("/gm/unlock", self.unlock, methods=["POST"]),
            Route("/gm/recap.{kind}", self.for_gm(self.recap_file)),
            Route("/gm/luck", self.for_gm(self.luck)),
            Route("/gm/games/{game:int}.json", self.for_gm(self.record)),
            *(Route(path, partial(self.live, view), name=view) for path, view in live.items()),
        ]

    def for_gm(self, handler: Handler) -> Handler:
        async def guarded(request: Request) -> Response:
            return await handler(request) if await self.keys.is_gm(request) else page("locked", 403)

        return guarded

    async def front_door(self, request: Request) -> Response:
        token = self.keys.held(request, "seat")
        if await self.hall.read(lambda tavern: access.device(tavern, token)):
            return go("/play")
        if "code" not in request.query_params:
            out = "The game master has not kept a seat for this phone." * (
                "out" in request.query_params
            )
            return page("code", action="/", error=out)
        try:
            code = await self.keys.check_code(request, request.query_params["code"])
        except TavernError as error:
            return page("code", status_of(error), action="/", error=str(error))
        # The token comes with the form, so that sending the form twice makes one seat.
        return self.keys.hand(request, await self._join_form(code, {}), "seat", access.new_token())

    async def _join_form(self, code: str, typed: dict[str, str], error: str = "") -> Response:
        def draw(tavern: Tavern) -> Response:
            known, coins = characters.everyone(tavern, "player")[-RECENT_CHARACTERS:], tavern.coins
            usual = {"name": "", "brings": coins.show(visits.USUAL_PURSE * coins.main.worth)}
            values = {"code": code, "known": known, "coins": coins, "error": error}
            return page("join", 400 if error else 200, typed=usual | typed, **values)

        return await self.hall.read(draw)

    async def join(self, request: Request) -> Response:
        typed, token = await form(request), self.keys.held(request, "seat")
        try:
            code = await self.keys.check_code(request, typed.get("code", ""))
            self.joins.spend(caller(request))
            if len(token) != len(access.new_token()):
                raise TavernError("Your seat is kept in a cookie. Allow cookies, and try again.")
        except TavernError as error:
            return page("code", status_of(error), action="/", error=str(error))
        keys = {"token": token, "name": typed.get("name", ""), "brings": typed.get("brings", "")}
        try:
            await self.hall.change(lambda tavern: tavern.do(requests.Join.read(keys, tavern.coins)))
        except TavernError as error:
            said = error.for_a_form if isinstance(error, Unreadable) else str(error)
            return await self._join_form(code, typed, said)
        return go("/play")

    async def forget(self, request: Request) -> Response:
        leaving = access.Forget(token=self.keys.held(request, "seat"))
        await self.hall.change(lambda tavern: tavern.do(leaving))
        return self.keys.hand(request, go("/"), "seat", "")

    async def unlock(self, request: Request) -> Response:
        key = (await form(request)).get("key", "")
        if not await self.keys.is_gm(request, key):
            return page("locked", 403)
        return self.keys.hand(request, go("/gm"), "gm", key)

    async def live(self, view: str, request: Request) -> Response:
        if view == "screen" and "code" not in request.query_params:
            return page("code", action="/screen", error="")
        try:
            viewer = await self.keys.viewer(request, view)
        except TavernError as error:
            return page("code", status_of(error), action="/screen", error=str(error))
        try:
            parts = await self.hall.read(lambda it: Scene(it, self.hall.site).parts(viewer))
        except Shut:
            return page("locked") if viewer.is_gm else go("/")
        return page("live", viewer=viewer, parts=parts)

    async def recap_file(self, request: Request) -> Response:
        recap = await self.hall.read(
            lambda it: recaps.recap(it, number(request.query_params, "recap"))
        )
        if request.path_params["kind"] == "csv":
            # Without the mark, Excel reads the names in a local code page.
            return download(reports.spreadsheet(recap).encode("utf-8-sig"), "recap.csv", "text/csv")
        return download(json.dumps(reports.data(recap)), "recap.json", "application/json")

    async def luck(self, request: Request) -> Response:
        asked = self.hall.tavern.db.path, number(request.query_params, "recap")
        sections = await self.hall.workshop_worker.run(luck.luck_and_dice, *asked)
        return page("gm/luck", sections=sections)

    async def record(self, request: Request) -> Response:
        game = min(request.path_params["game"], 2**62)
        record = await self.hall.read(lambda it: matches.record(it, matches.match(it, game)))
        return download(record.text(), f"game-{game}.json", "application/json")
