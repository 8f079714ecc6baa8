"""Ending every game at once, as the game master chooses."""

from typing import Literal

from taverndice.tavern.play.dealing import playing_out
from taverndice.tavern.play.dealing.start_and_end import Abandon, CallTime, drop_accusation
from taverndice.tavern.play.tables import deadline, matches
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import game_rows, table_rows
from taverndice.tavern.tavern import Command, NotYet, Tavern

Way = Literal["play", "time", "return"]
WAYS: dict[Way, str] = {"play": "Play them out", "time": "Call time", "return": "Return the stakes"}


def end_games(tavern: Tavern, way: Way) -> None:
    """Playing takes many transactions. Whoever calls this is tried again until it is done."""
    games = [matches.match(tavern, game_id) for game_id in game_rows.under_way(tavern)]
    if way == "return":
        for playing in games:
            tavern.do(Abandon(game=playing.id))
    elif not all(_is_ending(playing, way) for playing in games):
        raise NotYet(_TakeOver(way=way))
    elif games:
        tavern.do(playing_out.next_slice(games[0]))  # which raises NotYet


def stop_tables(tavern: Tavern) -> None:
    for table_id in table_rows.open_tables(tavern):
        table_rows.update(tavern, table_id, stopped_in=deadline.tonight(tavern))


def _needs_time_called(playing: Match, way: Way) -> bool:
    return way == "time" and not (playing.rules.banked or playing.last_round)


def _is_ending(playing: Match, way: Way) -> bool:
    return playing.played_out and not (playing.accused or _needs_time_called(playing, way))


class _TakeOver(Command):
    """No more games start, and the program takes every seat in those that are under way."""

    in_night = False
    way: Way

    def run(self, tavern: Tavern) -> None:
        stop_tables(tavern)
        for game_id in game_rows.under_way(tavern):
            drop_accusation(tavern, game_id)
            playing_out.begin(tavern, matches.match(tavern, game_id))
            if self.way == "time":
                tavern.attempt(CallTime(game=game_id))  # unless it has no rounds
