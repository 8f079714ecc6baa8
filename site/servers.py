"""The servers through which guests find a game master's tab: BROKER, STUN and TURN."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

# PeerJS's own defaults. They are written out, so that the page can name them before it calls any.
PUBLIC = {
    "BROKER": "https://0.peerjs.com",
    "STUN": "stun:stun.l.google.com:19302",
    "TURN": "turn:peerjs:peerjsp@eu-0.turn.peerjs.com turn:peerjs:peerjsp@us-0.turn.peerjs.com",
}
EXAMPLES = {
    "BROKER": "https://broker.example.org/path",
    "STUN": "stun:example.org:3478",
    "TURN": "turn:USER:PASSWORD@example.org:3478",
}
PLACE = r"(?P<place>(?P<host>[\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?"
STUN = re.compile(rf"(?P<scheme>stuns?):{PLACE})")
TURN = re.compile(
    rf"(?P<scheme>turns?):(?P<user>[^:]+):(?P<password>.+)@{PLACE}(\?transport=(udp|tcp))?)"
)


def servers(environment: Mapping[str, str]) -> dict[str, Any]:
    """PeerJS's `options`, and the `hosts` that they name."""
    named = {kind: environment[kind].strip() for kind in PUBLIC if environment.get(kind)}
    if "BROKER" not in named:
        named = PUBLIC | named
    options = _broker(named["BROKER"])
    found = [_matched("STUN", STUN, url) for url in named.get("STUN", "").split()]
    found += [_matched("TURN", TURN, url) for url in named.get("TURN", "").split()]
    options["config"] = {"iceServers": [_ice_server(server) for server in found]}
    hosts = [options["host"], *(server["host"] for server in found)]
    return {"options": options, "hosts": list(dict.fromkeys(hosts))}


def _broker(url: str) -> dict[str, Any]:
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise _refusal("BROKER", url) from None
    if parts.scheme not in ("http", "https", "ws", "wss") or not parts.hostname:
        raise _refusal("BROKER", url)
    secure = parts.scheme in ("https", "wss")
    return {
        "host": f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname,
        "port": port or (443 if secure else 80),
        "path": parts.path or "/",
        "key": parse_qs(parts.query).get("key", ["peerjs"])[0],
        "secure": secure,
    }


def _matched(kind: str, pattern: re.Pattern[str], url: str) -> dict[str, str]:
    found = pattern.fullmatch(url)
    if not found:
        raise _refusal(kind, url)
    return found.groupdict()


def _ice_server(parts: dict[str, str]) -> dict[str, str]:
    server = {"urls": f"{parts['scheme']}:{parts['place']}"}
    if "user" in parts:
        server |= {"username": unquote(parts["user"]), "credential": unquote(parts["password"])}
    return server


def _refusal(kind: str, url: str) -> SystemExit:
    return SystemExit(f"{kind}={url} cannot be used. Write it as {EXAMPLES[kind]}")
