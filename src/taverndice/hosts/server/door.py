"""The addresses at which this computer is reached, and the game master's say in them."""

from taverndice.hosts.server.addresses import Address, Network
from taverndice.live.actions import Input, Offers, Panels, panel
from taverndice.live.panels.door import SITE, Site
from taverndice.live.runtime import Runtime
from taverndice.tavern.people.access import PickAddress, SetPublicUrl
from taverndice.tavern.tavern import GM, Tavern

TUNNEL = ("tunnel",)  # its address dies with the process, so it is kept and not saved
UNSHARED = (
    "Only this computer can join. To let phones in, join their Wi-Fi and start again with "
    "“taverndice serve --share”."
)


class Door:
    def __init__(self, runtime: Runtime, network: Network) -> None:
        self.runtime = runtime
        self.network = network
        self.public_url = ""
        runtime.desk.subscribe(public_url, self._moved)
        runtime.desk.subscribe(self.site, lambda site: runtime.desk.keep(SITE, site))
        runtime.desk.subscribe(self._panels, lambda panels: runtime.show_gm("door", panels))

    def site(self, tavern: Tavern) -> Site:
        local = [self.network.url(address.ip) for address in self._local(tavern)]
        shared = filter(None, [public_url(tavern), *local])
        return Site(self.network.home, tuple(shared), unshared=UNSHARED)

    def players_link(self, tavern: Tavern) -> str:
        return self.site(tavern).players_link(tavern.setting("code"))

    def _local(self, tavern: Tavern) -> list[Address]:
        picked = tavern.setting("local_address")
        return sorted(self.network.addresses, key=lambda address: address.ip != picked)

    def _moved(self, url: str) -> None:
        self.public_url = url

    def _panels(self, tavern: Tavern) -> Panels:
        offer = Offers(tavern, GM)
        port = self.network.port
        saved = tavern.setting("public_url")
        url = Input("url", "Public address", saved, "https://…", required=False)
        own_address = panel(
            "door",
            "address",
            f"If a tunnel or a proxy of your own leads to port {port}, paste its address here.",
            offer("Use it", SetPublicUrl(), url),
            title="An address of your own",
        )
        others = [
            offer(f"Use {other.ip} ({other.adapter})", PickAddress(address=other.ip))
            for other in self._local(tavern)[1:]
        ]
        locked_out = panel(
            "door",
            "locked-out",
            f"They need the same Wi-Fi as this computer, and its firewall must allow port {port}. "
            "Guest networks often keep devices apart; a hotspot or a tunnel gets round that.",
            "This computer has other addresses, which the QR code can carry." if others else "",
            *others,
            title="Phones can’t get in?",
        )
        return own_address + locked_out


def public_url(tavern: Tavern) -> str:
    return str(tavern.db.tracker.recall(TUNNEL) or tavern.setting("public_url"))
