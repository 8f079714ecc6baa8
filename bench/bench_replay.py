"""`replay` of the largest record, and of large files that are none, beside an earlier release."""

import argparse
import json
import tempfile
from pathlib import Path
from random import Random
from statistics import median_low

from earlier import EARLIER, NOW, earlier_source, run
from measure import at_least, at_most, finish

from taverndice.core.moves import Choose, Roll
from taverndice.core.prompts import Choosing, Over
from taverndice.games.records import MAX_RECORD_BYTES, Record, write_move
from taverndice.games.rules_files import read_rules


def long_game(size: int) -> str:
    """Four players of whom the poorest aims and the richest squanders, so that nobody goes out."""
    rules = read_rules({"game": "kings-dice", "dice_each": 100, "exact_bonus": 0})
    moves: list[object] = []
    record = Record(rules, ["Ada", "Bram", "Cora", "Dara"], 1_000, 0, moves)
    state, rng, room = record.start(), Random(1), size - len(record.text())
    while True:
        prompt = state.prompt
        assert not isinstance(prompt, Over)
        if isinstance(prompt, Choosing):
            aims = {max(state.held): 9, min(state.held): state.target // 4}
            aim = aims.get(state.held[prompt.seat], rng.randrange(4))
            option = prompt.options[aim % len(prompt.options)]
            move = Choose(prompt.seat, option)
        else:
            seat, dice = rng.choice(list(prompt.dice.items()))
            move = Roll.of(seat, *(rng.randint(1, dice.sides) for _ in range(dice.count)))
        room -= len(f"  {json.dumps(write_move(move))},\n")
        if room < 0:
            return record.text()
        moves.append(write_move(move))
        state = state.apply(move)


def main(folder: Path, tiny: bool) -> None:
    size, path = 150_000 if tiny else MAX_RECORD_BYTES, folder / "game.json"
    earlier = NOW if tiny else earlier_source(folder)
    record = long_game(size)
    path.write_text(record, "utf-8")
    for how, options, turns in (("checked", ["--json"], 1 if tiny else 5), ("told", [], 1)):
        runs = [run(source, "replay", path, *options) for source in [NOW, earlier] * turns]
        said, cpu, megabytes = median_low(runs[::2])
        said_before, cpu_before, _ = median_low(runs[1::2])
        # The telling has been reworded since, line for line.
        assert said == said_before if options else said.count(b"\n") == said_before.count(b"\n")
        print(f"A record {how}: {cpu:.1f} s and {megabytes:.0f} MB, {cpu_before:.1f} s before")
        if not tiny:
            at_least(f"a record {how}, against {EARLIER}", cpu_before / cpu, 3)
    no_records = {
        "empty objects": '{"moves": [' + "{}," * (size // 3 - 9) + "{}]}",
        "decimals": "[" + "1.5," * (size // 4 - 9) + "1]",
        "prose": "“Ale!” said Grum. " * (size // 22),
        "a record cut short": record[:-99],
    }
    for what, text in no_records.items():
        path.write_text(text, "utf-8")
        _, cpu, peak = run(NOW, "replay", path, status=2)
        print(f"Refusing {what}: {cpu:.1f} s and {peak:.0f} MB")
        if not tiny:
            at_most(f"memory to refuse {what}, against a whole record", peak / megabytes, 1.2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--tiny", action="store_true", help="run for a few seconds, and judge nothing"
    )
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), parser.parse_args().tiny)
    finish()
