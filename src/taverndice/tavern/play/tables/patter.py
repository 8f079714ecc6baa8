"""What NPCs say: by themselves as a game goes, and in the game master's words."""

from random import Random

from taverndice.core.game import State
from taverndice.core.prompts import Over
from taverndice.tavern.people import characters
from taverndice.tavern.people.ready_cast import Saying, regulars
from taverndice.tavern.play.tables import matches, tables
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.tavern import Command, Id, Tavern

RECENT = 40  # events within which a line is not said again, if there is another


def speak(tavern: Tavern, playing: Match, moods: dict[int, str], move_id: int) -> None:
    """A line from one NPC whom the move touched. It leaves the table's own dice alone."""
    moods = {seat: mood for seat, mood in moods.items() if playing.owners[seat].kind == "npc"}
    if moods:
        moods = _fitting(moods, matches.match(tavern, playing.id).state)
    if not moods:
        return
    rng = Random(move_id)
    seat = rng.choice([seat for seat in moods if moods[seat] != "lost"] or list(moods))
    who = characters.person(tavern, playing.owners[seat].id)
    borrowed = next(one.patter for one in regulars().values() if one.style == who.style)
    lines = who.sayings or {str(mood): said for mood, said in borrowed.items()}
    fitting = lines.get(moods[seat]) or (lines.get("won") if moods[seat] == "jackpot" else None)
    if fitting:
        recent = tavern.latest_events(playing.table.id, RECENT)
        heard = [event.data.get("line") for event in recent if event.kind in ("patter", "speech")]
        line = rng.choice([line for line in fitting if line not in heard] or fitting)
        tavern.tell("patter", playing.table.id, playing.id, who=who.name, line=line, seat=seat)


def _fitting(moods: dict[int, str], state: State) -> dict[int, str]:
    """Nobody gloats while behind or grumbles while ahead, and in the end only the coin counts."""
    standing = (state.call_time() if state.between_rounds else state).prompt
    if not isinstance(standing, Over):
        return moods
    fitting = {}
    for seat, mood in moods.items():
        net = standing.net[seat]
        if net and (net < 0) == (mood == "lost"):
            fitting[seat] = mood
        elif net and not state.between_rounds:
            fitting[seat] = "won" if net > 0 else "lost"
    return fitting


class Speak(Command):
    """The game master says something to a table, as an NPC or a place."""

    verb = "speak"
    table: Id
    person: Id
    line: Saying

    def check(self, tavern: Tavern) -> None:
        tables.open_table(tavern, self.table)
        characters.person(tavern, self.person).check_kind("npc", "place")

    def run(self, tavern: Tavern) -> None:
        who = characters.member(tavern, self.person).name
        tavern.tell("speech", self.table, who=who, line=self.line)
