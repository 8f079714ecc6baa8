"""Whatever happens in an evening, in whatever order, every coin stays accounted for."""

from collections import Counter
from random import Random

import pytest
from scene import Scene

from taverndice.core.errors import TavernError
from taverndice.games.rules_files import read_rules
from taverndice.tavern import audit, ledger
from taverndice.tavern.economy import cashing_out, collecting, debts, loans, purses
from taverndice.tavern.people import cast, characters, places, players
from taverndice.tavern.play.bets import offers, pausing
from taverndice.tavern.play.cheating import tricks
from taverndice.tavern.play.cheating.accusing import Accuse
from taverndice.tavern.play.dealing import rulings, start_and_end
from taverndice.tavern.play.dealing.moves import Pick, Throw
from taverndice.tavern.play.dealing.undo import Undo
from taverndice.tavern.play.downtime import downtime
from taverndice.tavern.play.evening import table_setup
from taverndice.tavern.play.tables import matches, seating
from taverndice.tavern.rows import (
    accusation_rows,
    bet_rows,
    table_rows,
)
from taverndice.tavern.rows.game_rows import under_way

RULES = ["crabjack", "crabjack-half", read_rules({"game": "kings-dice", "dice_each": 2})]
WANTED = {"Undo", "Accept", "GiveCredit", "Take", "CashOut", "Throw", "Repay"}
WANTED |= {"Ready", "Accuse", "Rule", "Downtime"}


def days_off(tavern, rng, who):
    name = characters.member(tavern, who).name
    if rng.random() < 0.3:
        yield downtime.Downtime(name=name, rules="crabjack", brings=2_000, bet=100, days=1)


def anything(tavern, rng):
    """A command that someone might send now, whether or not it is allowed."""
    everyone = [who.id for who in characters.everyone(tavern, "player", "npc")]
    who, amount = rng.choice(everyone), rng.choice([2, 100, 600, 9_000])
    open_tables = table_rows.open_tables(tavern)
    if not open_tables or rng.random() < 0.02:
        return table_setup.OpenTable(
            rules=rng.choice(RULES),
            sitters=rng.sample(everyone, rng.randint(0, 3)),
            house=rng.choice([None, who]),
            turns=rng.choice([0, 0, 2]),
            stake=100,
            pauses=rng.random() < 0.5,
        )
    table = rng.choice(open_tables)
    choices = [
        *[start_and_end.Start(table=table, person=who, stake=amount)] * 4,
        *(
            kind(person=who, amount=amount)
            for kind in (purses.Give, purses.Take, purses.GiveCredit)
        ),
        rng.choice([purses.SetPurse, purses.Bring])(person=who, amount=amount),
        rng.choice([seating.Sit, seating.Leave])(person=who, table=table),
        rng.choice(
            [
                cashing_out.CashOut(),
                start_and_end.CloseTable(table=table),
                start_and_end.Start(table=table),
            ]
        ),
        cashing_out.CashOut(person=who),
        loans.Lend(person=who, amount=amount, lender=rng.choice(everyone), agreed=True),
        *(collecting.Repay(debt=debt.id) for debt in debts.standing(tavern)[-1:]),
        players.UseRealDice(person=who, real=rng.random() < 0.2),
        tricks.AllowTricks(table=table, allowed=True),
        places.SetCrooked.read({"place": characters.THE_HOUSE, "share": rng.choice(["0", "50%"])}),
        *days_off(tavern, rng, who),
        *[
            rulings.Rule(game=game, ruling=rng.choice(["forfeit", "void", "dismiss"]))
            for game in accusation_rows.games_waiting(tavern) * 6
        ],
    ]
    oldest = [matches.match(tavern, game) for game in sorted(under_way(tavern))[:1]]
    for playing in matches.past_games(tavern, 1) + oldest:
        now = {"game": playing.id, "step": playing.step}
        choices += [
            tricks.Ready(game=playing.id, seat=0, kind=rng.choice(["switch", "nudge"])),
            Accuse(person=who, game=playing.id, seat=rng.choice([0, 1, None])),
            Undo(**now, round=rng.random() < 0.3, fresh=rng.random() < 0.3),
            rng.choice([start_and_end.Abandon, start_and_end.CallTime, start_and_end.CallTime])(
                game=playing.id
            ),
        ]
        for seat in playing.waiting:
            if not playing.rolling:
                option = rng.choice(playing.state.prompt.options)
                choices += [Pick(**now, seat=seat, option=option)] * 12
                continue
            kind = rng.choice(list(playing.game.claims))
            choices += [
                *[Throw(**now, seat=seat, shown=rng.choice([None, None, "3"]))] * 6,
                *[offers.Offer(**now, person=who, kind=kind, seat=seat, number=3, stake=amount)]
                * 8,
                pausing.CloseBetting(**now),
                *[
                    offers.Accept(person=who, bet=bet.id)
                    for bet in bet_rows.live(tavern, playing.id)
                ]
                * 12,
            ]
    return rng.choice(choices)


@pytest.mark.parametrize("seed", range(2))
def test_no_evening_unbalances_the_ledger(db, rechecked, seed):
    tavern, rng, done = Scene(db).tavern, Random(seed), Counter()
    tavern.db.rows("PRAGMA synchronous = OFF")
    cast.npc(tavern, "Old Maud")
    for step in range(1, 5_000):
        if step > 700 and done.keys() >= WANTED:
            break
        command = anything(tavern, rng)
        before = tavern.last_event, characters.everyone(tavern)
        foreseen = tavern.refusal(command)
        try:
            tavern.do(command)
            done[type(command).__name__] += 1
        except TavernError as error:
            assert str(error) == foreseen, command
            assert (tavern.last_event, characters.everyone(tavern)) == before
        everyone = characters.everyone(tavern)
        assert all(who.means >= 0 for who in everyone)
        in_play = sum(who.purse for who in everyone) + ledger.held(tavern)
        assert in_play == -ledger.balance(tavern, ledger.OUTSIDE)
        if step % 100 == 0:
            assert audit.faults(tavern) == []
    for table in table_rows.open_tables(tavern):
        tavern.do(start_and_end.CloseTable(table=table))
    assert (ledger.held(tavern), audit.faults(tavern)) == (0, [])
    assert done.keys() >= WANTED
