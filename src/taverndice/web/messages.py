"""What a page may send over its socket, and what each message does."""

import re
from functools import partial
from typing import Any

from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.files import parse_json
from taverndice.core.game import State
from taverndice.core.models import Model
from taverndice.core.text import quoted
from taverndice.tavern import campaign
from taverndice.tavern.economy import purses, recaps, requests
from taverndice.tavern.people import access, cast, characters, places
from taverndice.tavern.play import (
    hints,
    matches,
    moves,
    seating,
    side_bets,
    start_and_end,
    tables,
    undo,
)
from taverndice.tavern.tavern import GM, Command, Id, Tavern
from taverndice.web import scenes
from taverndice.web.hall import Hall
from taverndice.web.viewers import Viewer

# Each command checks for itself who may send it.
COMMANDS: dict[str, type[Command]] = {
    "open": tables.OpenTable,
    "close": start_and_end.CloseTable,
    "drive": tables.Drive,
    "seat": seating.Seat,
    "sit": tables.Sit,
    "leave": tables.Leave,
    "agree": tables.Agree,
    "hand-over": tables.HandOver,
    "pause": tables.PauseForBets,
    "start": start_and_end.Start,
    "pick": moves.Pick,
    "throw": moves.Throw,
    "call-time": start_and_end.CallTime,
    "abandon": start_and_end.Abandon,
    "undo": undo.Undo,
    "offer": side_bets.Offer,
    "accept": side_bets.Accept,
    "withdraw": side_bets.Withdraw,
    "close-betting": side_bets.CloseBetting,
    "ask-to-bring": requests.AskToBring,
    "answer": requests.Answer,
    "remove": seating.Remove,
    "new-code": access.ChangeLocks,
    "public-url": access.SetPublicUrl,
    "cash-out": recaps.CashOut,
    "add-player": characters.AddPlayer,
    "rename": characters.Rename,
    "retire": characters.Retire,
    "real-dice": characters.UseRealDice,
    "set-purse": purses.SetPurse,
    "give": purses.Give,
    "take": purses.Take,
    "credit": purses.GiveCredit,
    "add-npc": cast.AddNpc,
    "recast": cast.Recast,
    "add-place": places.AddPlace,
    "limits": places.SetLimits,
    "drop-variant": places.DropVariant,
    "coins": campaign.SetCoins,
    "hints": campaign.AllowHints,
}


class _AboutGame(Model):
    game: Id
    everyone: bool = False


def read(text: str) -> tuple[str, str, dict[str, Any]]:
    """A message's id, its verb, and the rest of its keys."""
    keys = parse_json(text)
    if not isinstance(keys, dict) or not all(isinstance(keys.get(k), str) for k in ("id", "do")):
        raise Unreadable('A message is an object with an "id" and a "do", both text.')
    if not re.fullmatch(r"[\w-]{1,64}", keys["id"], re.ASCII):
        raise Unreadable("A message's id is 1 to 64 letters and digits.")
    return keys.pop("id"), keys.pop("do"), keys


async def act(hall: Hall, viewer: Viewer, key: str, verb: str, keys: dict[str, Any]) -> str:
    """Carry out a message. The answer is anything that only its sender should read."""
    if verb == "hint":
        state = await hall.read(partial(_position_to_hint, viewer, _AboutGame.read(keys).game))
        return await hall.table_worker.run(hints.hint, state)
    if verb == "hurry":
        asked = _AboutGame.read(keys)
        await hall.read(partial(_check_may_hurry, viewer, asked.game))
        hall.host.hurry(asked.game, asked.everyone)
    elif verb in COMMANDS:
        await hall.change(partial(_carry_out, viewer, key, verb, keys))
    else:
        raise Unreadable(f"{quoted(verb)} is nothing that can be done here. Refresh the page.")
    return ""


def _actor(tavern: Tavern, viewer: Viewer) -> int:
    if (actor := scenes.actor(tavern, viewer)) is None:
        raise TavernError("This screen only watches. Join with the room code to play.")
    return actor


def _carry_out(viewer: Viewer, key: str, verb: str, keys: dict[str, Any], tavern: Tavern) -> None:
    with tavern.together():
        actor = _actor(tavern, viewer)
        if verb == "open" and actor == GM and isinstance(banker := keys.get("house"), str):
            keys = keys | {"house": cast.anyone(tavern, banker)}
        try:
            command = COMMANDS[verb].read(keys, tavern.coins)
        except Unreadable as error:
            raise Unreadable(error.for_a_form) from None
        tavern.do(command, actor, key)


def _position_to_hint(viewer: Viewer, game_id: int, tavern: Tavern) -> State:
    return hints.position(tavern, matches.match(tavern, game_id), _actor(tavern, viewer))


def _check_may_hurry(viewer: Viewer, game_id: int, tavern: Tavern) -> None:
    if _actor(tavern, viewer) != GM:
        raise TavernError("That is not yours to do. Ask the game master.")
    matches.match(tavern, game_id).check_open()
