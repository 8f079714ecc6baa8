"""A den's handouts and a debt's marker, as downloads."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from taverndice.core.money import Coins
from taverndice.core.text import file_stem
from taverndice.handouts import Handout, dens
from taverndice.live.runtime import Runtime
from taverndice.tavern.economy import debts
from taverndice.tavern.economy.debts import Debt
from taverndice.web.responses import download, id_in_path, page


def _den(order: dict[str, Any], paper: str) -> Handout:
    from taverndice.handouts.pdf import handout  # fpdf2 is loaded where sums are done

    return handout(**order, paper=paper)


def _marker(debt: Debt, coins: Coins, paper: str) -> Handout:
    from taverndice.handouts.marker import marker

    return marker(debt, coins, paper)


async def den(runtime: Runtime, request: Request) -> Response:
    place = id_in_path(request, "place")
    order = await runtime.read(lambda tavern: dens.order(tavern, place))
    made = await runtime.host.slow_sums(_den, order, _paper(request))
    stem = file_stem(order["reckoning"].den.name) or "den"
    return _hand_over(request, made, stem, f"gm/places/{place}.pdf")


async def marker(runtime: Runtime, request: Request) -> Response:
    debt_id = id_in_path(request, "debt")
    debt, coins = await runtime.read(lambda tavern: (debts.get(tavern, debt_id), tavern.coins))
    made = await runtime.host.slow_sums(_marker, debt, coins, _paper(request))
    return _hand_over(request, made, f"marker-{debt_id}", f"gm/markers/{debt_id}.pdf")


def _paper(request: Request) -> str:
    return request.query_params.get("paper", "a4")


def _hand_over(request: Request, made: Handout, stem: str, path: str) -> Response:
    """A download can say nothing, so what could not be printed is told first."""
    if made.warnings and "anyway" not in request.query_params:
        anyway = f"{path}?paper={_paper(request)}&anyway"
        return page(request, "unprintable", warnings=made.warnings, anyway=anyway)
    return download(made.data, f"{stem}.pdf", "application/pdf")
