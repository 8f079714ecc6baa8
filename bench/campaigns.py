"""Campaigns to measure. This runs under the earlier release too, so it sends only messages."""

import argparse
from pathlib import Path
from random import Random

from taverndice.live.messages import Message, carry_out
from taverndice.live.viewers import GAME_MASTER
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.economy.requests import Join
from taverndice.tavern.people import access, characters
from taverndice.tavern.tavern import Tavern

PARTY = ("Ada", "Bram", "Cora", "Dara", "Emric", "Fen")
STYLES = ("steady", "naive", "perfect")  # of each table's three NPCs
ROUNDS = 3  # of Crabjack in a past night, with a game for each of the party
PURSE = 10**7


def send(tavern: Tavern, verb: str, **keys: object) -> int:
    return carry_out(tavern, GAME_MASTER, Message(None, verb, keys))


def seat_the_party(tavern: Tavern) -> int:
    table = send(tavern, "open", rules="crabjack", stake=100)
    for name in PARTY:
        send(tavern, "seat", table=table, name=name, brings=PURSE)
    return table


def play_a_night(tavern: Tavern) -> None:
    table = seat_the_party(tavern)
    for _ in range(ROUNDS):
        for name in PARTY:
            play_a_game(tavern, table, characters.named(tavern, name).id)
    send(tavern, "close-up", games="play")


def play_a_game(tavern: Tavern, table: int, person: int) -> None:
    game = send(tavern, "start", table=table, person=person)
    for turn, die in enumerate(("d8", "d6", "d4", "d10", "d12")):
        if tavern.db.value("SELECT ended FROM games WHERE id = ?", game):
            return
        send(tavern, "pick", game=game, step=2 * turn, seat=0, option=die)
        send(tavern, "throw", game=game, step=2 * turn + 1, seat=0)


def lay_tables(tavern: Tavern, rules: str, tables: int, phones: int) -> None:
    """Six phones and three NPCs sit at each, and any more phones look on. One NPC is the banker."""
    tavern.do(access.OpenUp())
    names = Random(1)

    def new_name() -> str:
        return "".join(names.choices("bdfgklmnprstvz", k=9)).title()

    for number in range(tables):
        players = []
        for seat in range(phones):
            name = PARTY[seat] if number == 0 and seat < len(PARTY) else new_name()
            players.append(let_in(tavern, f"{number}.{seat}", name))
        npcs = [send(tavern, "add-npc", name=new_name(), style=style) for style in STYLES]
        for npc in npcs:
            send(tavern, "set-purse", person=npc, amount=100 * PURSE)
        banker = {"house": npcs.pop()} if rules == "crabjack" else {}
        sitters = players[: len(PARTY)] + npcs
        print(send(tavern, "open", rules=rules, stake=1_000, sitters=sitters, **banker))


def let_in(tavern: Tavern, token: str, name: str) -> int:
    tavern.do(Join(token=token, name=name, brings=PURSE))
    for (knock,) in tavern.db.rows("SELECT id FROM requests WHERE status = 'waiting'"):
        send(tavern, "answer", knock=knock, allow=True)
    return characters.named(tavern, name).id


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--nights", type=int, default=0, help="to add to its past")
    parser.add_argument("--rules", help="to lay tables for tonight, whose ids are printed")
    parser.add_argument("--party", action="store_true", help="to seat it tonight, with no phones")
    parser.add_argument("--tables", type=int, default=1)
    parser.add_argument("--phones", type=int, default=len(PARTY))
    asked = parser.parse_args()
    campaign = open_campaign(asked.path, Random(asked.nights))
    for _ in range(asked.nights):
        with campaign.together():
            play_a_night(campaign)
    if asked.party:
        seat_the_party(campaign)
    if asked.rules:
        lay_tables(campaign, asked.rules, asked.tables, asked.phones)
    campaign.db.close()
