"""`serve` with its code loaded and its templates compiled, for `forking.py` to copy."""

import gc
import hashlib
import os
import pickle
import sys
from contextlib import closing
from importlib import import_module

from taverndice.cli.main import main
from taverndice.hosts.server.sums_process import SumsProcess
from taverndice.hosts.tab.forecasts import FORECASTS, _question
from taverndice.live.messages import COMMANDS
from taverndice.live.viewers import Key
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.people.access import OpenUp
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.web.table.parts import make_page
from taverndice.web.templating import templates

LOADED_LATE = (
    "taverndice.cli.serve",
    "taverndice.chat.posting",
    "taverndice.chat.bot.service",
    "taverndice.hosts.server.running",
    "taverndice.hosts.server.tunnel",
    "uvicorn.protocols.http.auto",
    "uvicorn.protocols.websockets.websockets_sansio_impl",
    "anyio._backends._asyncio",
)

for module in LOADED_LATE:
    import_module(module)
for name in templates.list_templates():
    templates.get_template(name)
for command in COMMANDS.values():
    command.model_rebuild()
with closing(open_campaign(None)) as sample:  # for whatever else is made on first use
    sample.do(OpenUp())
    sample.do(OpenTable(rules="crabjack"))
    make_page("tables", Key("gm", sample.setting("secret")), {}, sample).draw_all()
gc.freeze()


def share_forecasts(folder):
    """Every table asks for one, so a worker that some earlier server started may have answered."""
    in_a_worker = SumsProcess.__call__

    async def answer(sums, work, /, *arguments):
        if work not in FORECASTS:
            return await in_a_worker(sums, work, *arguments)
        kept = folder / hashlib.sha256(_question(work, *arguments).encode()).hexdigest()
        if not kept.exists():
            found = await in_a_worker(sums, work, *arguments)
            draft = folder / f"{os.getpid()}.draft"  # a server may be killed as it writes
            draft.write_bytes(pickle.dumps(found))
            draft.replace(kept)
        return pickle.loads(kept.read_bytes())

    SumsProcess.__call__ = answer


def serve(arguments, environment, output, log, forecasts):
    os.environ.clear()
    os.environ.update(environment)
    sys.stdout = os.fdopen(output.fileno(), "w", closefd=False)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    share_forecasts(forecasts)
    main(arguments)
