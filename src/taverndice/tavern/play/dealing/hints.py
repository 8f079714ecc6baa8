"""Who may be told the best move."""

from taverndice.core.errors import TavernError
from taverndice.tavern.play.tables import matches
from taverndice.tavern.rows import game_rows
from taverndice.tavern.tavern import GM, Command, Forbidden, Id, Tavern


class AskForHint(Command):
    """It changes nothing. Whoever runs the table answers it with `table_sums.hint`."""

    verb = "hint"
    game: Id

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return True

    def check(self, tavern: Tavern) -> None:
        playing = matches.match(tavern, self.game)
        if tavern.actor != GM and not tavern.gives_hints:
            raise TavernError("The game master has turned hints off. You are on your own.")
        owners = game_rows.owner_ids(tavern, self.game)
        choosers = [] if playing.rolling else [owners[seat] for seat in playing.waiting]
        if not choosers or tavern.actor not in (GM, *choosers):
            refusal = TavernError if tavern.actor in (GM, *owners) else Forbidden
            raise refusal("You have nothing to choose now. Ask at your next choice.")

    def run(self, tavern: Tavern) -> None:
        pass
