"""The least that a host can be: everything is done on the spot."""

from contextlib import asynccontextmanager, closing

from taverndice.live.host import Host, inline
from taverndice.live.panels.door import Site
from taverndice.live.runtime import Runtime
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.people import access

BARE = Host(inline, inline, inline)


@asynccontextmanager
async def hosted(path, rng=None, home="http://localhost", beat=0, save=None):
    tavern = open_campaign(path, rng)
    with closing(tavern.db):
        tavern.do(access.OpenUp())
        async with Runtime(tavern, BARE, Site(home), beat, save) as runtime:
            yield runtime
