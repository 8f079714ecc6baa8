"""The workshop's addresses. The query of each holds the variant."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import asdict, replace
from functools import partial
from typing import TypeVar
from urllib.parse import urlencode

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from taverndice.core.errors import AskFirst, TavernError, TooOften, Unreadable
from taverndice.core.files import decode, parse_toml
from taverndice.core.game import Rules
from taverndice.core.models import tidy_keys
from taverndice.core.money import Coins
from taverndice.core.text import file_stem, listed, quoted, slug, suggestion
from taverndice.games.rules_files import MAX_RULES_BYTES, PRESETS, preset, read_rules, write_rules
from taverndice.handouts import PIECES, Reckoning
from taverndice.live.panels.door import way_in
from taverndice.live.runtime import Runtime
from taverndice.tavern.people import characters, places
from taverndice.tavern.play.evening import table_setup
from taverndice.web.doorkeeper import Doorkeeper, caller
from taverndice.web.limits import Rate
from taverndice.web.responses import Handler, download, form, go, number, page, status_of
from taverndice.web.table.practice import PracticeRoom
from taverndice.web.templating import macros
from taverndice.web.workshop.campaign import Campaign
from taverndice.web.workshop.form import USUAL_DIALS, Dials, Draft, as_typed, field
from taverndice.web.workshop.topics import Question, pdf, topics, unbroken, work_out

T = TypeVar("T")
Responder = Callable[[Request, Draft], Awaitable[Response]]

VISITORS_ROOM = 8  # sums that may be waiting
_WAIT = "That is a lot to ask of the workshop at once. Wait a few seconds, then try again."


class Workshop:
    def __init__(self, runtime: Runtime, doorkeeper: Doorkeeper, practice: PracticeRoom) -> None:
        self.practice = practice
        self.runtime = runtime
        self.doorkeeper = doorkeeper
        self.questions = Rate(600, 60, _WAIT)
        self.prints = Rate(12, 60, _WAIT)
        self.visitors_turn = asyncio.Lock()
        self.visitors_waiting = 0

    @property
    def routes(self) -> list[Route]:
        for_gm = self.doorkeeper.for_gm
        for_guests = self.doorkeeper.for_guests

        def on(path: str, respond: Responder) -> Route:
            return Route(f"/workshop/{path}", for_guests(partial(self.answer, respond)))

        def post(path: str, handler: Handler) -> Route:
            return Route(f"/workshop/{path}", handler, methods=["POST"])

        return [
            Route("/workshop", self.doorkeeper.asking_for_code("workshop", self.show)),
            on("faults", self.faults),
            on("panels/{topic}", self.topic),
            on("rules.toml", self.rules_file),
            on("handout.pdf", self.handout),
            post("upload", for_guests(partial(self.answer, self.upload))),
            post("practice", for_guests(partial(self.answer, self.try_it))),
            post("save", for_gm(partial(self.answer, self.save))),
            post("open", for_gm(partial(self.answer, self.open_table))),
        ]

    async def _campaign(self, request: Request) -> Campaign:
        is_gm = await self.doorkeeper.is_gm(request)
        return await self.runtime.read(lambda tavern: Campaign.read(tavern, is_gm))

    async def show(self, request: Request) -> Response:
        campaign = await self._campaign(request)
        query = request.query_params
        if campaign.is_gm and "variant" in query:
            place = number(query, "place") or characters.THE_HOUSE
            saved = await self.runtime.read(
                lambda tavern: places.variant(tavern, place, query["variant"])
            )
            return go(request, _address(saved.game, saved, campaign.coins) + f"&place={place}")
        try:
            draft = Draft(query, campaign)
            notice = _strays(draft)
        except Unreadable as error:
            draft, notice = Draft({}, campaign), str(error)
        urls = (await self.runtime.read(way_in)).urls
        return page(
            request,
            "workshop/page",
            draft=draft,
            campaign=campaign,
            places=[(str(here.id), here.name) for here in campaign.places],
            notice=notice,
            faults=draft.faults(),
            usual=as_typed(draft.preset, draft.coins),
            usual_dials=USUAL_DIALS,
            field=partial(field, rules=draft.preset),
            topics=topics(draft.preset),
            presets={key: preset(key) for key in PRESETS},
            # The game master's own address is often localhost, which is no use to anyone else.
            shared_root=f"{urls[0]}/" if urls and campaign.is_gm else "",
        )

    async def answer(self, respond: Responder, request: Request) -> Response:
        """A refusal is JSON, for the page to show where it belongs."""
        draft = Draft({}, await self._campaign(request))
        try:
            self.questions.spend(_asker(request, draft))
            draft = Draft(request.query_params, draft.campaign)
            return await respond(request, draft)
        except TavernError as error:
            refusal = {
                "error": draft.reworded(error),
                "again": isinstance(error, TooOften),
                "needs_yes": isinstance(error, AskFirst),
            }
            return JSONResponse(refusal, status_of(error))

    async def _work(
        self, request: Request, draft: Draft, work: Callable[..., T], *arguments: object
    ) -> T:
        """For as long as the page waits for it."""

        async def stop_on_hanging_up() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            working.cancel()

        run = self.runtime.host.slow_sums if draft.campaign.is_gm else self._for_a_visitor
        working = asyncio.create_task(run(work, *arguments))
        watching = asyncio.create_task(stop_on_hanging_up())
        await asyncio.wait([working])
        watching.cancel()
        if working.cancelled():
            raise ClientDisconnect
        return working.result()

    async def _for_a_visitor(self, work: Callable[..., T], /, *arguments: object) -> T:
        """Visitors take turns, so the game master never waits for more than one of their sums."""
        if self.visitors_waiting >= VISITORS_ROOM:
            raise TooOften(_WAIT)
        self.visitors_waiting += 1
        try:
            async with self.visitors_turn:
                return await self.runtime.host.slow_sums(work, *arguments)
        finally:
            self.visitors_waiting -= 1

    async def faults(self, request: Request, draft: Draft) -> Response:
        handfuls = draft.handfuls()
        dice = None if handfuls is None else [asdict(handful) for handful in handfuls]
        return JSONResponse({"faults": draft.faults(), "dice": dice})

    async def topic(self, request: Request, draft: Draft) -> Response:
        name = request.path_params["topic"]
        known = topics(draft.preset)
        if name not in known:
            raise Unreadable(f"There is no topic {quoted(name)}. There are {listed(known)}.")
        topic = known[name]
        campaign = draft.campaign
        if topic.tells_strategy and not campaign.shows_strategy:
            raise TavernError("The game master has turned hints off. You are on your own.")
        # Solvers remember rules name and all, and a new name changes no figure.
        rules = draft.rules().model_copy(update={"name": draft.preset.name})
        stake = draft.stake() if "bet" in topic.dials else 0
        purse = draft.purse() if "purse" in topic.dials else 0
        asked = Question(
            rules, draft.preset, draft.dials(), draft.coins, stake, purse, campaign.variants
        )
        found = await self._work(request, draft, work_out, topic, asked)
        text = [unbroken(draft.reworded(said)) for said in found.section.text]
        found = replace(found, section=replace(found.section, text=text))
        return JSONResponse({"html": macros("workshop/finding").finding(found)})

    async def rules_file(self, request: Request, draft: Draft) -> Response:
        rules = draft.rules()
        return download(write_rules(rules, draft.coins), f"{_stem(rules)}.toml", "application/toml")

    async def handout(self, request: Request, draft: Draft) -> Response:
        dials = draft.dials()
        campaign = draft.campaign
        rules, heading = campaign.at(dials.place, draft.rules())
        options = {
            "paper": dials.paper,
            "pieces": [piece for piece in PIECES if piece != "sheet" or campaign.shows_strategy],
            "stake": draft.query.get("stake", "").strip() or dials.bet,
            "tavern": dials.tavern or heading,
            "reckoning": Reckoning(dials.games, dials.risk, dials.cheats),
        }
        self.prints.spend(_asker(request, draft))
        data, warnings = await self._work(request, draft, pdf, rules, draft.coins, options)
        response = download(data, f"{_stem(rules)}.pdf", "application/pdf")
        response.headers["x-warnings"] = json.dumps(warnings)
        return response

    async def upload(self, request: Request, draft: Draft) -> Response:
        try:
            keys = tidy_keys(parse_toml(decode(await request.body(), MAX_RULES_BYTES)))
            rules = read_rules(keys, draft.coins)
        except Unreadable as error:  # not reworded, since a file does have keys
            return JSONResponse({"error": f"That file cannot be used. {error}"}, 400)
        return JSONResponse({"go": _address(slug(keys["game"]), rules, draft.coins)})

    async def try_it(self, request: Request, draft: Draft) -> Response:
        onwards = JSONResponse({"go": "practice"})
        return await self.practice.begin(request, draft.rules(), onwards, way_back="workshop")

    async def save(self, request: Request, draft: Draft) -> Response:
        command = places.SaveVariant.read(await _at_place(request, draft))
        await self.runtime.change(lambda tavern: tavern.do(command))
        place = draft.campaign.place(command.place).name
        return JSONResponse({"said": f"Saved. {place} now plays {command.rules.name}."})

    async def open_table(self, request: Request, draft: Draft) -> Response:
        command = table_setup.OpenTable.read(await _at_place(request, draft))
        places.check_playable(draft.rules(), draft.campaign.place(command.place), draft.coins)
        table = await self.runtime.change(lambda tavern: tavern.do(command))
        return JSONResponse({"go": f"gm?table={table}"})


def _address(based_on: str, rules: Rules, coins: Coins) -> str:
    return f"workshop?{urlencode({'game': based_on} | as_typed(rules, coins))}"


def _asker(request: Request, draft: Draft) -> str:
    """Through a tunnel everyone has one address, so the game master is counted apart."""
    return "game master" if draft.campaign.is_gm else caller(request)


async def _at_place(request: Request, draft: Draft) -> dict[str, object]:
    return {"place": characters.THE_HOUSE, **await form(request), "rules": draft.rules()}


def _strays(draft: Draft) -> str:
    known = [*type(draft.preset).model_fields, *Dials.model_fields]
    return " ".join(
        f"The address has an unknown key, {quoted(key)}, which is left out.{suggestion(key, known)}"
        for key in [key for key in draft.query if key not in known][:3]
    )


def _stem(rules: Rules) -> str:
    return file_stem(rules.name) or rules.game
