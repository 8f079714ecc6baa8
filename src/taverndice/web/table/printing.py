"""Print this den."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from taverndice.handouts import dens
from taverndice.live.runtime import Runtime
from taverndice.web.responses import download, file_stem


def _pdf(order: dict[str, Any]) -> bytes:
    from taverndice.handouts.pdf import handout  # fpdf2 is loaded where sums are done

    return handout(**order).data


async def den(runtime: Runtime, request: Request) -> Response:
    place = min(request.path_params["place"], 2**62)
    order = await runtime.read(lambda tavern: dens.order(tavern, place))
    order["paper"] = request.query_params.get("paper", "a4")
    made = await runtime.host.slow_sums(_pdf, order)
    return download(
        made, f"{file_stem(order['reckoning'].den.name) or 'den'}.pdf", "application/pdf"
    )
