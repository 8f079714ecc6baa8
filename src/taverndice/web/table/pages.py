"""Pages and downloads: the way in, each live view, and what the game master takes away."""

import json
from functools import partial
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from taverndice.core.errors import TavernError
from taverndice.live.luck import luck_and_dice
from taverndice.live.runtime import Runtime
from taverndice.live.viewers import ShutOut
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy import recaps, requests, visits
from taverndice.tavern.people import access, characters, names
from taverndice.tavern.play.tables import matches
from taverndice.tavern.tavern import Tavern
from taverndice.web.doorkeeper import HANDED_OVER, Doorkeeper, caller
from taverndice.web.responses import (
    download,
    form,
    go,
    id_in_path,
    number,
    numbers,
    page,
    status_of,
)
from taverndice.web.table import printing
from taverndice.web.table.parts import PATHS, make_page

RECENT_CHARACTERS = 24
_SHUT_OUT = "The game master has not kept a seat for this phone."


def _which_recap(request: Request) -> tuple[int | None, int | None]:
    return number(request.query_params, "recap"), number(request.query_params, "night")


def _is_token(held: str) -> bool:
    return len(held) == len(access.new_token())


class Pages:
    def __init__(self, runtime: Runtime, doorkeeper: Doorkeeper) -> None:
        self.runtime = runtime
        self.doorkeeper = doorkeeper

    @property
    def routes(self) -> list[Route]:
        for_gm = self.doorkeeper.for_gm
        return [
            Route("/", self.front_door),
            Route("/join", self.join, methods=["POST"]),
            Route("/forget", self.forget, methods=["POST"]),
            Route("/gm/unlock", self.unlock, methods=["POST"]),
            Route("/gm/recap.{kind}", for_gm(self.recap_file)),
            Route("/gm/markers/{debt:int}.pdf", for_gm(partial(printing.marker, self.runtime))),
            Route("/gm/luck", for_gm(self.luck)),
            Route("/gm/places/{place:int}.pdf", for_gm(partial(printing.den, self.runtime))),
            Route("/gm/games/{game:int}.json", for_gm(self.record)),
            *(
                Route(f"/{path}", partial(self.live, name), name=name)
                for name, path in PATHS.items()
            ),
        ]

    async def front_door(self, request: Request) -> Response:
        token = self.doorkeeper.held(request, "seat")
        if await self.runtime.read(lambda tavern: access.device(tavern, token)):
            return go(request, "play")
        if "code" not in request.query_params:
            told = _SHUT_OUT if "out" in request.query_params else ""
            put_away = not told and self.doorkeeper.has_seat_elsewhere(request)
            return page(request, "code", action="./", error=told, put_away=put_away)
        try:
            code = (await self.doorkeeper.check_code(request, request.query_params["code"])).text
        except TavernError as error:
            return page(request, "code", status_of(error), action="./", error=str(error))
        # The token comes with the form, so that sending the form twice makes one seat. One that
        # the phone has is kept, since a copy of this campaign may know it.
        if not _is_token(token):
            token = access.new_token()
        join_form = await self._join_form(request, code, {})
        return self.doorkeeper.hand(request, join_form, "seat", token)

    async def _join_form(
        self, request: Request, code: str, typed: dict[str, str], error: str = ""
    ) -> Response:
        def fill(tavern: Tavern) -> Response:
            every = characters.roster(tavern)
            players = (who for who in every if who.kind == "player" and not who.retired)
            usual = tavern.coins.show(visits.usual_purse(tavern))
            values = {"code": code, "known": list(players)[-RECENT_CHARACTERS:], "usual": usual}
            values["near"] = names.may_mean(tavern, typed["name"]) if typed.get("name") else []
            return page(request, "join", 400 if error else 200, typed=typed, error=error, **values)

        return await self.runtime.read(fill)

    async def join(self, request: Request) -> Response:
        typed = await form(request)
        token = self.doorkeeper.held(request, "seat")
        try:
            code = (await self.doorkeeper.check_code(request, typed.get("code", ""))).text
            self.doorkeeper.joins.spend(caller(request))
            if not _is_token(token):
                raise TavernError("Your seat is kept in a cookie. Allow cookies, and try again.")
        except TavernError as error:
            return page(request, "code", status_of(error), action="./", error=str(error))
        keys = {"token": token, "name": typed.get("name", ""), "brings": typed.get("brings", "")}
        if "new" in typed and keys["name"].strip():
            keys["name"] = f"{characters.unmarked(keys['name'])} {characters.NEW}"

        def come_in(tavern: Tavern) -> None:
            joining = requests.Join.read(keys, tavern.coins)
            names.check_no_slip(tavern, "player", joining.name)  # they know, so spare the nod
            tavern.do(joining)

        try:
            await self.runtime.change(come_in)
        except TavernError as error:
            return await self._join_form(request, code, typed, error.for_a_form)
        return go(request, "play")

    async def forget(self, request: Request) -> Response:
        leaving = access.Forget(token=self.doorkeeper.held(request, "seat"))
        await self.runtime.change(lambda tavern: tavern.do(leaving))
        return self.doorkeeper.hand(request, go(request, ""), "seat", "")

    async def unlock(self, request: Request) -> Response:
        key = (await form(request)).get("key", "")
        if not await self.doorkeeper.is_gm(request, key):
            return page(request, "locked", 403)
        return self.doorkeeper.hand(request, go(request, "gm"), "gm", key)

    async def live(self, name: str, request: Request) -> Response:
        if name in ("screen", "watch") and not request.query_params:
            return page(request, "code", action=name, error="")
        try:
            key = await self.doorkeeper.for_page(request, name)
        except TavernError as error:
            return page(request, "code", status_of(error), action=name, error=str(error))
        handed_over = request.cookies.get(HANDED_OVER, "")
        if handed_over and key.kind == "gm":  # as after Back. The empty "#" drops any secret.
            return go(request, f"shared?{urlencode({'key': handed_over})}#")
        try:
            made = await self.runtime.read(
                partial(make_page, name, key, numbers(request.query_params))
            )
        except ShutOut:
            if key.kind == "shared":
                return page(request, "unshared", 403, handed_over=handed_over)
            if key.kind == "screen":
                gone = (
                    "This link has been replaced, or its campaign is not open. "
                    "Ask for the new one, or type the room code."
                )
                return page(request, "code", 403, action="screen", error=gone)
            return page(request, "locked") if key.kind == "gm" else go(request, "")
        parts = made.draw_all()
        is_gm = key.kind == "gm"
        values = {"layout": made.template, "parts": parts, "is_gm": is_gm, "name": name}
        response = page(request, "live", 200, handed_over=handed_over, **values)
        if is_gm:  # or Back would show its secrets on a device that has since been handed over
            response.headers["cache-control"] = "no-store"
        return response

    async def recap_file(self, request: Request) -> Response:
        def write(tavern: Tavern) -> Response:
            recap = recaps.named(tavern, *_which_recap(request))
            if request.path_params["kind"] == "csv":
                # Without the mark, Excel reads the names in a local code page.
                text = reports.spreadsheet(recap, tavern.coins).encode("utf-8-sig")
                return download(text, reports.file_name(recap, "csv"), "text/csv")
            data = json.dumps(reports.data(recap))
            return download(data, reports.file_name(recap, "json"), "application/json")

        return await self.runtime.read(write)

    async def luck(self, request: Request) -> Response:
        sections = await luck_and_dice(self.runtime, *_which_recap(request))
        return page(request, "luck", sections=sections)

    async def record(self, request: Request) -> Response:
        game = id_in_path(request, "game")

        def written(tavern: Tavern) -> str:
            return matches.record(tavern, matches.match(tavern, game)).text()

        return download(await self.runtime.read(written), f"game-{game}.json", "application/json")
