"""Templates, and what they may call on."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import segno
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from taverndice.core.dice import dice_count
from taverndice.core.game import Rules
from taverndice.core.styles import DEFAULT_STYLE, STYLES
from taverndice.core.text import listed, percent
from taverndice.games.registry import game_of

MAX_FORECASTS = 1_000


@dataclass
class Site:
    """What this run of the server knows, beyond the campaign."""

    port: int
    addresses: list[str]  # on the local network; none unless it is shared
    public_url: str = ""
    forecasts: dict[tuple[Rules, int], list[str]] = field(default_factory=dict)
    wanted: list[tuple[int, Rules, int]] = field(default_factory=list)  # table, rules and seats

    @property
    def urls(self) -> list[str]:
        """Where others can reach the tavern, the likeliest first."""
        local = [f"http://{address}:{self.port}" for address in self.addresses]
        return [self.public_url] * bool(self.public_url) + local

    def forecast(self, table_id: int, rules: Rules, seats: int) -> list[str]:
        """It takes a solver, so it is empty until the worker has answered."""
        if (rules, seats) not in self.forecasts:
            self.learn(rules, seats, [])
            self.wanted.append((table_id, rules, seats))
        return self.forecasts[rules, seats]

    def learn(self, rules: Rules, seats: int, forecast: list[str]) -> None:
        if len(self.forecasts) > MAX_FORECASTS:
            del self.forecasts[next(iter(self.forecasts))]
        self.forecasts[rules, seats] = forecast


@lru_cache(maxsize=8)
def _qr(link: str) -> Markup:
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, border=3, title="A QR code for joining"))


templates = Environment(
    loader=PackageLoader("taverndice.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals |= {
    "qr": _qr,
    "STYLES": STYLES,
    "DEFAULT_STYLE": DEFAULT_STYLE,
    "game_of": game_of,
}
# A macro that depends only on its arguments is drawn once for each set of them.
templates.globals["remembered"] = lru_cache(maxsize=2_048, typed=True)
templates.filters |= {
    "listed": listed,
    "percent": percent,
    "dice_count": dice_count,
}


@lru_cache
def macros(template: str) -> Any:
    return templates.get_template(f"{template}.html").module
