"""Where phones can reach this machine. Nothing here sends a packet."""

import ipaddress
import os
import socket
from typing import NamedTuple

import ifaddr

from taverndice.core.errors import TavernError

# In the names of adapters that lead to containers, virtual machines and private networks.
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual"),
    *("tun", "tap", "vpn", "wg", "wireguard", "tailscale", "zerotier", "zt"),
)


class Address(NamedTuple):
    ip: str
    adapter: str

    @property
    def is_virtual(self) -> bool:
        return any(word in self.adapter.lower() for word in _VIRTUAL)


class Network(NamedTuple):
    port: int
    addresses: tuple[Address, ...] = ()  # on the local network; none unless it is shared

    @property
    def home(self) -> str:
        return self.url("127.0.0.1")

    def url(self, ip: str) -> str:
        return f"http://{ip}:{self.port}"


def listen(port: int, share: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if share else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        raise TavernError(
            f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}. "
            "If Tavern Dice is already running, use that; or pick another port with --port."
        ) from None


def local_addresses() -> tuple[Address, ...]:
    """This machine's IPv4 addresses, the likeliest to be the Wi-Fi first."""
    found = [
        Address(given.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for given in adapter.ips
        if isinstance(given.ip, str) and _reaches_others(given.ip)
    ]
    return tuple(sorted(found, key=_unlikeliness))


def _reaches_others(ip: str) -> bool:
    address = ipaddress.ip_address(ip)
    return not (address.is_loopback or address.is_link_local)


def _unlikeliness(address: Address) -> tuple[bool, bool, bool]:
    is_private = ipaddress.ip_address(address.ip).is_private
    return address.is_virtual, not is_private, not address.ip.startswith("192.168.")
