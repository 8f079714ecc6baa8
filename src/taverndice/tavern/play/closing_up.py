"""The two ends of a night: clearing last time's tables, and closing up."""

from taverndice.tavern.economy import nights, requests
from taverndice.tavern.play import matches, tables
from taverndice.tavern.play.start_and_end import CloseTable
from taverndice.tavern.tavern import Command, Tavern


def keep_nights(tavern: Tavern, command: Command) -> int | None:
    """Run a command, as the first of a new night where one is due."""
    nights.end_if_quiet(tavern)
    if not (command.in_night and nights.current(tavern).over):
        return command.run(tavern)
    seen = tavern.last_event
    nights.begin(tavern)
    requests.forget_answered(tavern)
    answer = command.run(tavern)
    # Only now, since the command was offered at its table and must find it open.
    in_use = {event.table_id for event in tavern.events_after(seen)}
    for table in tables.open_tables(tavern):
        if table not in in_use and not matches.open_games(tavern, table):
            tavern.do(CloseTable(table=table))
    return answer
