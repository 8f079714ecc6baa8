"""Reading requests and making responses, for the table and the workshop alike."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any
from urllib.parse import parse_qsl, quote

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from taverndice.core.errors import TavernError, TooOften
from taverndice.web.templating import templates

Handler = Callable[[Request], Awaitable[Response]]


def number(query: Mapping[str, str], name: str) -> int | None:
    typed = query.get(name, "")
    return int(typed) if typed.isdecimal() and len(typed) < 18 else None


def numbers(query: Mapping[str, str]) -> dict[str, int]:
    every = {name: number(query, name) for name in query}
    return {name: found for name, found in every.items() if found is not None}


def id_in_path(request: Request, name: str) -> int:
    """One too large for SQLite names nothing, like any other that is unknown."""
    return min(int(request.path_params[name]), 2**62)


async def form(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True))


def address(connection: HTTPConnection, path: str = "") -> str:
    """The one place that knows the prefix. Pages have it as their base, and link relative to it."""
    return f"{quote(connection.scope.get('root_path', ''))}/{path}"


def page(request: Request, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    values |= {"root": address(request), "label": request.scope.get("campaign")}
    html = templates.get_template(f"{template}.html").render(values)
    return HTMLResponse(html, status)


def download(data: str | bytes, name: str, kind: str) -> Response:
    """`name` goes into a header, so it is never a user's text."""
    return Response(data, 200, {"content-disposition": f'attachment; filename="{name}"'}, kind)


def status_of(error: TavernError) -> int:
    return 429 if isinstance(error, TooOften) else 400


def go(request: Request, path: str) -> Response:
    return RedirectResponse(address(request, path), 303)
