"""The `bets` table: side bets, from the offer to the roll that settles them."""

from typing import Literal, NamedTuple

from taverndice.core.claims import Claim
from taverndice.tavern.tavern import Tavern, tracked

Status = Literal["offered", "taken", "won", "lost", "lapsed", "refunded"]


class Bet(NamedTuple):
    id: int
    game: int
    claim: Claim
    backer: int  # who says that the claim will come true
    stake: int
    taker: int | None
    against: int
    status: Status  # won and lost are the backer's
    move: int | None  # the roll that settled it

    @property
    def stakes(self) -> dict[int, int]:
        """What is held from each purse, once it is taken."""
        return {self.backer: self.stake, self.taker: self.against} if self.taker else {}

    @property
    def nets(self) -> dict[int, int]:
        """What each side gained, once it is settled."""
        if not self.taker or self.status not in ("won", "lost"):
            return {}
        gain = self.against if self.status == "won" else -self.stake
        return {self.backer: gain, self.taker: -gain}


def _select(tavern: Tavern, column: str, key: int, rest: str = "", *values: object) -> list[Bet]:
    only = "id, game, kind, seat, number, backer, stake, taker, against, status, move"
    rows = tavern.db.select("bets", column, key, rest, *values, only=only)
    bets = (
        Bet(bet_id, game, Claim(kind, seat, number), *terms)
        for bet_id, game, kind, seat, number, *terms in rows
    )
    return sorted(bets, key=lambda bet: bet.id)


def find(tavern: Tavern, bet_id: int, status: Status) -> Bet | None:
    return next(iter(_select(tavern, "id", bet_id, "AND status = ?", status)), None)


@tracked
def live(tavern: Tavern, game_id: int) -> list[Bet]:
    return _select(tavern, "game", game_id, "AND status IN ('offered', 'taken')")


@tracked
def ever_made(tavern: Tavern, game_id: int) -> list[Bet]:
    return _select(tavern, "game", game_id)


def made_at(tavern: Tavern, game_id: int, step: int) -> list[Bet]:
    return _select(tavern, "game", game_id, "AND step = ?", step)


def settled_from(tavern: Tavern, game_id: int, move_id: int) -> list[Bet]:
    """Those that this move settled, or a later one."""
    return [bet for bet in ever_made(tavern, game_id) if bet.nets and (bet.move or 0) >= move_id]


def holding_coin_of(tavern: Tavern, person_id: int) -> list[Bet]:
    backed = _select(tavern, "backer", person_id, "AND status = 'taken'")
    return backed + _select(tavern, "taker", person_id, "AND status = 'taken'")


def add(
    tavern: Tavern, game_id: int, step: int, claim: Claim, backer: int, stake: int, against: int
) -> int:
    return tavern.db.insert(
        "bets", game=game_id, step=step, backer=backer, stake=stake, against=against, **vars(claim)
    )


def mark(tavern: Tavern, bet_id: int, status: Status, **columns: int) -> None:
    tavern.db.update("bets", bet_id, status=status, **columns)
