"""What every page shows around a table's games."""

from typing import NamedTuple

from taverndice.live.table_view import TableView


class Setting(NamedTuple):
    look: str = ""
    deadline: int | None = None
    last_call: bool = False


def setting_of(table: TableView | None) -> Setting:
    return Setting(table.look, table.deadline, table.last_call) if table else Setting()
