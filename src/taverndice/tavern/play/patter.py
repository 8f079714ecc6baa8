"""What NPCs say as a game goes."""

from random import Random

from taverndice.tavern.people.cast import regulars
from taverndice.tavern.play.matches import Match
from taverndice.tavern.tavern import Tavern


def speak(tavern: Tavern, playing: Match, moods: dict[int, str], move_id: int) -> None:
    """A line from one NPC whom the move touched. It leaves the table's own dice alone."""
    speakers = [seat for seat in moods if playing.owners[seat].kind == "npc"]
    if not speakers:
        return
    rng = Random(move_id)
    seat = rng.choice([seat for seat in speakers if moods[seat] != "lost"] or speakers)
    who = playing.owners[seat]
    borrowed = next(one.patter for one in regulars().values() if one.style == who.style)
    lines = who.lines or {str(mood): said for mood, said in borrowed.items()}
    fitting = lines.get(moods[seat]) or (lines.get("won") if moods[seat] == "jackpot" else None)
    if fitting:
        line = rng.choice(fitting)
        tavern.tell("patter", playing.table.id, playing.id, who=who.name, line=line, seat=seat)
