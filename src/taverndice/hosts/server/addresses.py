"""Where phones can reach this machine. Nothing here sends a packet."""

import ipaddress
import os
import socket
from typing import NamedTuple

import ifaddr

from taverndice.core.errors import TavernError

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "utun", "wg")


class Network(NamedTuple):
    port: int
    addresses: tuple[str, ...] = ()  # on the local network; none unless it is shared

    @property
    def home(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def urls(self) -> list[str]:
        return [f"http://{address}:{self.port}" for address in self.addresses]


def listen(port: int, share: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if share else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        raise TavernError(
            f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}. "
            "If Tavern Dice is already running, use that; or pick another port with --port."
        ) from None


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the Wi-Fi first."""
    found = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), not ip.startswith("192."), ip)
        for adapter in ifaddr.get_adapters()
        for ip in (it.ip for it in adapter.ips)
        if isinstance(ip, str)
        if not ((address := ipaddress.ip_address(ip)).is_loopback or address.is_link_local)
    ]
    return [ip for _, _, ip in sorted(found)]
