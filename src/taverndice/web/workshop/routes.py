"""The workshop's addresses. The query of each holds the variant."""

import json
import re
import unicodedata
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from taverndice.core.errors import TavernError, TooOften, Unreadable
from taverndice.core.files import decode, parse_toml
from taverndice.core.game import Rules
from taverndice.core.models import tidy_keys
from taverndice.core.text import listed, quoted, slug, suggestion
from taverndice.games.rules_files import MAX_RULES_BYTES, PRESETS, preset, read_rules, write_rules
from taverndice.handouts import PAPERS
from taverndice.tavern.people import characters, places
from taverndice.tavern.play import tables
from taverndice.tavern.tavern import Tavern
from taverndice.web.drawing import macros
from taverndice.web.guards import Rate
from taverndice.web.hall import Hall
from taverndice.web.keys import Keys, caller, form
from taverndice.web.pages import Handler, download, page, status_of
from taverndice.web.viewers import number
from taverndice.web.workshop.form import USUAL_DIALS, Dials, Draft, as_typed, field
from taverndice.web.workshop.panels import Question, panels, pdf, unbroken, work_out

Action = Callable[[Request, Draft], Awaitable[Response]]

_WAIT = "That is a lot to ask of the workshop at once. Wait a few seconds, then try again."


class Workshop:
    def __init__(self, hall: Hall, keys: Keys) -> None:
        self.hall, self.keys = hall, keys
        self.questions, self.prints = Rate(600, 60, _WAIT), Rate(12, 60, _WAIT)

    def routes(self, for_gm: Callable[[Handler], Handler]) -> list[Route]:
        def on(path: str, action: Action) -> Route:
            return Route(f"/workshop/{path}", partial(self.answer, action))

        def post(path: str, handler: Handler) -> Route:
            return Route(f"/workshop/{path}", handler, methods=["POST"])

        return [
            Route("/workshop", self.show),
            on("faults", self.faults),
            on("panels/{panel}", self.panel),
            on("rules.toml", self.rules_file),
            on("handout.pdf", self.handout),
            post("upload", partial(self.answer, self.upload)),
            post("save", for_gm(partial(self.answer, self.save))),
            post("open", for_gm(partial(self.answer, self.open_table))),
        ]

    async def show(self, request: Request) -> Response:
        is_gm, query = await self.keys.is_gm(request), request.query_params
        coins, known = await self.hall.read(lambda it: (it.coins, characters.everyone(it, "place")))
        try:
            draft = Draft(query, coins)
            notice = _strays(draft)
        except Unreadable as error:
            draft, notice = Draft({}, coins), str(error)
        return page(
            "workshop/page",
            draft=draft,
            notice=notice,
            faults=draft.faults(),
            usual=as_typed(draft.preset, coins),
            usual_dials=USUAL_DIALS,
            field=partial(field, rules=draft.preset),
            panels=panels(draft.preset),
            presets={key: preset(key) for key in PRESETS},
            papers=[(paper, paper.capitalize()) for paper in PAPERS],
            is_gm=is_gm,
            places=[(place.id, place.name) for place in known if is_gm],
            place=number(query, "place"),
            # The game master's own address is often localhost, which is no use to anyone else.
            origin=next(iter(self.hall.site.urls), "") if is_gm else "",
        )

    async def answer(self, action: Action, request: Request) -> Response:
        """A refusal is JSON, for the page to show where it belongs."""
        draft = Draft({}, await self.hall.read(lambda tavern: tavern.coins))
        try:
            self.questions.spend(await self._asker(request))
            draft = Draft(request.query_params, draft.coins)
            return await action(request, draft)
        except TavernError as error:
            refusal = {"error": draft.reworded(error), "again": isinstance(error, TooOften)}
            return JSONResponse(refusal, status_of(error))

    async def _asker(self, request: Request) -> str:
        """Through a tunnel everyone has one address, so the game master is counted apart."""
        return "game master" if await self.keys.is_gm(request) else caller(request)

    async def faults(self, request: Request, draft: Draft) -> Response:
        return JSONResponse({"faults": draft.faults()})

    async def panel(self, request: Request, draft: Draft) -> Response:
        name, known = request.path_params["panel"], panels(draft.preset)
        if name not in known:
            raise Unreadable(f"There is no panel {quoted(name)}. There are {listed(known)}.")
        # Solvers remember rules name and all, and a new name changes no figure.
        rules = draft.rules().model_copy(update={"name": draft.preset.name})
        asked = Question(rules, draft.preset, draft.dials(), draft.coins)
        found = await self.hall.workshop_worker.run(work_out, known[name], asked)
        text = [unbroken(draft.reworded(said)) for said in found.section.text]
        found = replace(found, section=replace(found.section, text=text))
        return JSONResponse({"html": macros("workshop/finding").finding(found)})

    async def rules_file(self, request: Request, draft: Draft) -> Response:
        rules = draft.rules()
        return download(write_rules(rules, draft.coins), f"{_stem(rules)}.toml", "application/toml")

    async def handout(self, request: Request, draft: Draft) -> Response:
        rules, query = draft.rules(), request.query_params
        options = {
            "paper": query.get("paper", "a4"),
            "stake": query.get("stake", "").strip() or None,
            "tavern": query.get("tavern", ""),
        }
        self.prints.spend(await self._asker(request))
        if (place_id := number(query, "place")) and await self.keys.is_gm(request):
            here = await self.hall.read(lambda tavern: places.place(tavern, place_id))
            rules = places.at_place(rules, here)
            options["tavern"] = options["tavern"] or here.name * (here.id != characters.THE_HOUSE)
        data, warnings = await self.hall.workshop_worker.run(pdf, rules, draft.coins, options)
        response = download(data, f"{_stem(rules)}.pdf", "application/pdf")
        response.headers["x-warnings"] = json.dumps(warnings)
        return response

    async def upload(self, request: Request, draft: Draft) -> Response:
        try:
            keys = tidy_keys(parse_toml(decode(await request.body(), MAX_RULES_BYTES)))
            typed = as_typed(read_rules(keys, draft.coins), draft.coins)
        except Unreadable as error:  # not reworded, since a file does have keys
            return JSONResponse({"error": f"That file cannot be used. {error}"}, 400)
        return JSONResponse({"go": f"/workshop?{urlencode({'game': slug(keys['game'])} | typed)}"})

    async def save(self, request: Request, draft: Draft) -> Response:
        command = places.SaveVariant.read(await _at_place(request, draft))

        def saved(tavern: Tavern) -> str:
            with tavern.together():
                tavern.do(command)
                return tavern.latest_events(None, 1)[0].text

        return JSONResponse({"said": f"Saved. {await self.hall.change(saved)}"})

    async def open_table(self, request: Request, draft: Draft) -> Response:
        command = tables.OpenTable.read(await _at_place(request, draft))
        table = await self.hall.change(lambda tavern: tavern.do(command))
        return JSONResponse({"go": f"/gm?table={table}"})


async def _at_place(request: Request, draft: Draft) -> dict[str, object]:
    return {
        "rules": draft.rules(),
        "place": (await form(request)).get("place", characters.THE_HOUSE),
    }


def _strays(draft: Draft) -> str:
    known = [*type(draft.preset).model_fields, *Dials.model_fields, "place"]
    return " ".join(
        f"The address has an unknown key, {quoted(key)}, which is left out.{suggestion(key, known)}"
        for key in [key for key in draft.query if key not in known][:3]
    )


def _stem(rules: Rules) -> str:
    """Nothing but a to z, digits and hyphens, since it goes into a header."""
    plain = unicodedata.normalize("NFKD", slug(rules.name)).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", plain)) or rules.game
