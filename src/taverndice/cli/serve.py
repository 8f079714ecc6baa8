"""`serve`: the web table."""

import os
import sys
import threading
import webbrowser
from functools import partial
from random import Random

import click

from taverndice.cli.campaign.opening import campaign_path, opened, shelf
from taverndice.cli.options import seed_option, whole_number
from taverndice.cli.output import line, say
from taverndice.cli.process import even_unheard
from taverndice.core.errors import TavernError
from taverndice.tavern.campaign import name_of, open_campaign
from taverndice.tavern.people import access
from taverndice.tavern.play.evening.closing_up import ClearAway
from taverndice.tavern.tavern import Tavern


@click.command()
@click.option("--port", type=whole_number(0, 65535), default=8420, help="Default 8420; 0 for any.")
@click.option("--share", is_flag=True, help="Let phones on this network in.")
@click.option("--tunnel", is_flag=True, help="Make a link that works from anywhere (cloudflared).")
@click.option("--discord", is_flag=True, help="Run the bot whose token is in the environment.")
@click.option("--public-url", metavar="URL", help="The address of a tunnel or a proxy to here.")
@click.option("--new-link", is_flag=True, help="Change the game master's link and the room code.")
@click.option("--no-browser", is_flag=True, help="Do not open the game master's page.")
@click.option(
    "--beat", type=whole_number(0, 10_000), default=1_100, help="Milliseconds that an NPC takes."
)
@seed_option
def serve(
    port: int,
    share: bool,
    tunnel: bool,
    discord: bool,
    public_url: str | None,
    new_link: bool,
    no_browser: bool,
    beat: int,
    seed: int | None,
) -> None:
    """Run the live table and the workshop in the browser.

    Set TAVERNDICE_WEBHOOK to a Discord webhook's address to have results posted there, and
    TAVERNDICE_DISCORD_TOKEN to a bot's token for --discord.
    """
    # Imported here, so that --help does not load the web stack.
    from taverndice.chat.bot import service
    from taverndice.chat.posting import Posting
    from taverndice.hosts.server import addresses, running
    from taverndice.hosts.server.server import Served, Server
    from taverndice.hosts.server.tunnel import Tunnel, program

    if tunnel and public_url:
        raise TavernError("--tunnel makes a public address of its own. Leave out --public-url.")
    if tunnel:
        program()
    path = campaign_path()
    webhook = _webhook()
    token = _bot_token() if discord else ""
    # A tunnel that outlives a killed server must not lead to the next, so it has a port of its own.
    with addresses.listen(port, share) as listening, addresses.listen(0, False) as tunnelled:
        remote = Tunnel(tunnelled.getsockname()[1], _show_link)
        port = listening.getsockname()[1]
        network = addresses.Network(port, addresses.local_addresses() if share else ())
        with opened(path) as tavern:
            tavern.do(access.OpenUp(url=public_url, new_link=new_link))
            tavern.do(ClearAway())
        opener = partial(open_campaign, rng=None if seed is None else Random(seed))

        @even_unheard()
        def greet(link: str, code: str, shared: tuple[str, ...]) -> None:
            line(f"Game master (keep this link to yourself): {link}")
            if tunnel:
                say("Asking Cloudflare for the players' link…")
            elif shared:
                say(f"Players: {shared[0]} with the code {code}")
            else:
                say("Only this computer can join. To let phones in, use --share or --tunnel.")
            if discord and not token:
                say(f"Paste the bot's token on the game master's page, under “{service.TITLE}”.")
            say("Ctrl-C stops the server. Every move is already saved.")
            if sys.stdout.isatty() and not no_browser:
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

        greeted = False

        async def on_open(served: Served) -> None:
            nonlocal greeted
            runtime = served.runtime
            remote.attach(served)
            posting = Posting(runtime)
            if webhook and runtime.desk.tavern.db.path == path:  # its channel is one group's
                await posting.start(webhook)
            bot = service.Service(runtime, _show_invitation) if service.installed() else None
            if bot and token:
                await bot.start(token)
            name, secret, code = await runtime.read(_name_and_keys)
            # The secret follows "#", which a browser sends to no server and so to no log.
            link = f"{network.home}/gm#{secret}"
            if greeted:
                _show_switch(name, link, code)
                return
            if tunnel:
                await remote.open()
            greet(link, code, (await runtime.read(served.door.site)).shared)
            greeted = True

        server = Server(path, network, beat / 1000, on_open, opener, shelf())
        server.on_stop.push_async_callback(remote.close)
        running.run(server, listening, tunnelled)


def _name_and_keys(tavern: Tavern) -> tuple[str, str, str]:
    return name_of(tavern), tavern.setting("secret"), tavern.setting("code")


@even_unheard()
def _show_switch(name: str, link: str, code: str) -> None:
    say(f"Now serving {name}, whose room code is {code}.")
    line(f"Game master (keep this link to yourself): {link}")


def _webhook() -> str:
    if address := os.environ.get("TAVERNDICE_WEBHOOK", "").strip():
        from taverndice.chat.webhook import read_address

        try:
            read_address(address)
        except TavernError as error:
            raise TavernError(f"TAVERNDICE_WEBHOOK: {error}") from None
    return address


def _bot_token() -> str:
    from taverndice.chat.bot import service

    if not service.installed():
        raise TavernError(service.INSTALL)
    typed = os.environ.get("TAVERNDICE_DISCORD_TOKEN", "").strip()
    try:
        return typed and service.read_token(typed)
    except TavernError as error:
        raise TavernError(f"TAVERNDICE_DISCORD_TOKEN: {error}") from None


@even_unheard()
def _show_invitation(link: str) -> None:
    line(f"Invite the Discord bot to your server: {link}")


@even_unheard()
def _show_link(link: str) -> None:
    import segno

    line(f"Players, from anywhere: {link}")
    if sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf"):
        segno.make(link, micro=False).terminal(compact=True, border=2)
