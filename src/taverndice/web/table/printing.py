"""Print this den."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from taverndice.core.text import file_stem
from taverndice.handouts import dens
from taverndice.live.runtime import Runtime
from taverndice.web.responses import download, id_in_path


def _pdf(order: dict[str, Any]) -> bytes:
    from taverndice.handouts.pdf import handout  # fpdf2 is loaded where sums are done

    return handout(**order).data


async def den(runtime: Runtime, request: Request) -> Response:
    place = id_in_path(request, "place")
    order = await runtime.read(lambda tavern: dens.order(tavern, place))
    order["paper"] = request.query_params.get("paper", "a4")
    made = await runtime.host.slow_sums(_pdf, order)
    stem = file_stem(order["reckoning"].den.name) or "den"
    return download(made, f"{stem}.pdf", "application/pdf")
