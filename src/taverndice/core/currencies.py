"""The currencies that are offered by name, and an example by which to know any currency."""

from taverndice.core.money import Coins

READY = {
    "D&D": "dnd",
    "Pathfinder": "pathfinder",
    "A silver standard": "gp/gp/gold=10, sp/sp/silver=1, cp/cp/copper=0.1",
    "Crowns and shillings": "crown/crowns=240, shilling/shillings=12, penny/pence=1",
    "Dollars": "$/dollars=100, cent/cents=1",
}


def example(coins: Coins) -> str:
    by_worth = sorted(coins.coins, key=lambda coin: -coin.worth)
    dearest = by_worth[0].worth
    rates = [
        coins.show(dearest) if coin == coins.main else coin.show(dearest // coin.worth)
        for coin in by_worth
        if dearest % coin.worth == 0
    ]
    purse = 12 * coins.main.worth + sum(coin.worth for coin in coins.change[1:])
    bet = coins.show(5 * coins.main.worth)
    in_use = f"A bet of “5” is {bet}, and a purse reads {coins.show(purse)}."
    return f"{' = '.join(rates)}. {in_use}" if len(rates) > 1 else in_use
