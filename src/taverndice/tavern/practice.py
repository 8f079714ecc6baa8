"""A campaign in memory, with one learner at one table and a game under way."""

from random import Random

from taverndice.core.game import Rules
from taverndice.core.money import MAX_AMOUNT, Coins
from taverndice.tavern.campaign import AllowHints, SetCoins, open_campaign
from taverndice.tavern.economy.purses import Give
from taverndice.tavern.people import access, cast
from taverndice.tavern.people.characters import THE_HOUSE
from taverndice.tavern.people.players import AddPlayer
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.tavern import Tavern

LEARNER = "Guest"
RIVAL = "Old Maud"  # she plays nearly perfectly, as the coach's figures assume
LOSSES = 100  # that each purse can stand


def open_practice(
    rules: Rules, coins: Coins, coached: bool, token: str, rng: Random | None
) -> Tavern:
    """The token is the key to the learner's seat."""
    tavern = open_campaign(None, rng)
    try:
        tavern.do(SetCoins(coins=coins.spec))
        tavern.do(AllowHints(allowed=coached))
        _set_table(tavern, rules, token)
    except BaseException:
        tavern.close()
        raise
    return tavern


def _set_table(tavern: Tavern, rules: Rules, token: str) -> None:
    stake = rules.allowed_stake(rules.usual_stake(tavern.coins), tavern.coins)
    own, theirs = (min(LOSSES * hold, MAX_AMOUNT) for hold in rules.holds(stake, 2))
    learner = tavern.do(AddPlayer(name=LEARNER, brings=own))
    access.give_character(tavern, access.add_device(tavern, token), learner)
    if rules.banked:
        tavern.do(Give(person=THE_HOUSE, amount=theirs))
        table = tavern.do(OpenTable(rules=rules, sitters=[learner], stake=stake))
        tavern.do(Start(table=table, person=learner))
    else:
        rival = tavern.do(cast.AddNpc(name=RIVAL, purse=theirs))
        table = tavern.do(OpenTable(rules=rules, sitters=[learner, rival], stake=stake))
        tavern.do(Start(table=table, first=learner))
