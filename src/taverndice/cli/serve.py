"""`serve`: the web table."""

import sys
import threading
import webbrowser
from contextlib import closing
from functools import partial
from pathlib import Path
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
    from taverndice.web import addresses, running, server
    from taverndice.web.drawing import Site
    from taverndice.web.hall import Hall

    path = campaign_path()
    with addresses.listen(port, share) as listening:
        port = listening.getsockname()[1]
        secret, code, public_url = _unlock(path, public_url, new_link)
        site = Site(port, addresses.local_addresses() if share else [], public_url)
        opener = partial(open_campaign, path, None if seed is None else Random(seed))
        # The secret follows "#", which a browser sends to no server and so to no log.
        link = f"http://127.0.0.1:{port}/gm#{secret}"

        @even_unheard()
        def ready() -> None:
            line(f"Game master (keep this link to yourself): {link}")
            if site.urls:
                say(f"Players: {site.urls[0]} with the code {code}")
            else:
                say("Only this computer can join. To let phones in, use --share on a network.")
            say("Ctrl-C closes up. Every move is already saved.")
            if sys.stdout.isatty() and not no_browser:
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

        running.run(server.application(Hall(opener, site, beat / 1000), ready), listening)


def _unlock(path: Path, public_url: str | None, new_link: bool) -> tuple[str, str, str]:
    tavern = open_campaign(path)
    with closing(tavern.db):
        tavern.do(access.OpenUp(url=public_url, new_link=new_link))
        return tavern.setting("secret"), tavern.setting("code"), tavern.setting("public_url")
