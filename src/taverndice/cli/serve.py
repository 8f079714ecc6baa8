"""`serve`: the web table."""

import sys
import threading
import webbrowser
from contextlib import closing
from functools import partial
from random import Random

import click

from taverndice.cli.campaign.opening import campaign_path
from taverndice.cli.options import seed_option, whole_number
from taverndice.cli.output import line, say
from taverndice.cli.process import even_unheard
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.people import access


@click.command()
@click.option("--port", type=whole_number(0, 65535), default=8420, help="Default 8420; 0 for any.")
@click.option("--share", is_flag=True, help="Let phones on this network in.")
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
    public_url: str | None,
    new_link: bool,
    no_browser: bool,
    beat: int,
    seed: int | None,
) -> None:
    """Run the live table and the workshop in the browser."""
    # Imported here, so that --help does not load the web stack.
    from taverndice.live.panels.door import SITE, Site, way_in
    from taverndice.live.runtime import Runtime
    from taverndice.web import addresses, running, server

    path = campaign_path()
    with addresses.listen(port, share) as listening:
        port = listening.getsockname()[1]
        site = Site(port, tuple(addresses.local_addresses()) if share else ())
        with closing((tavern := open_campaign(path)).db):
            tavern.do(access.OpenUp(url=public_url, new_link=new_link))
            tavern.db.tracker.keep(SITE, site)
            secret, door = tavern.setting("secret"), way_in(tavern)
        opener = partial(open_campaign, path, None if seed is None else Random(seed))
        # The secret follows "#", which a browser sends to no server and so to no log.
        link = f"http://127.0.0.1:{port}/gm#{secret}"

        @even_unheard()
        def ready() -> None:
            line(f"Game master (keep this link to yourself): {link}")
            if door.urls:
                say(f"Players: {door.urls[0]} with the code {door.code}")
            else:
                say("Only this computer can join. To let phones in, use --share on a network.")
            say("Ctrl-C closes up. Every move is already saved.")
            if sys.stdout.isatty() and not no_browser:
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

        running.run(server.application(Runtime(opener, site, beat / 1000), ready), listening)
