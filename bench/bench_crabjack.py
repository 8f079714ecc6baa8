"""Crabjack's solver against Storm and icepool, its tuner, its simulator and its start-up."""

import json
import os
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import NamedTemporaryFile, TemporaryDirectory

import icepool
import numpy as np
import stormpy
from measure import TINY, at_least, at_most, finish, seconds

import taverndice
from taverndice.games.crabjack import GAME, batch, solver
from taverndice.games.crabjack.tuning import HOUSES, nearest
from taverndice.games.rules_files import preset, read_rules

CASES = json.loads((Path(__file__).parents[1] / "tests/cases/odds.json").read_text("utf-8"))
WORKLOADS = {case["name"]: case for case in CASES["benchmarks"]}
LIBRARIES = ("click", "pydantic", "rich")
COMMAND = str(Path(sys.executable).with_name("taverndice"))


def ours(rules):
    solver.solve.cache_clear()
    return taverndice.solve(rules).expected_return


def with_icepool(rules):
    @cache
    def game(hand, total):
        def roll(die):
            at = hand.index(die)
            rest = hand[:at] + hand[at + 1 :]
            return icepool.d(die).map(lambda face: landed(rest, total + face))

        return max(map(roll, set(hand)), key=icepool.Die.mean)

    def landed(hand, total):
        end = rules.decide(total, len(hand))
        return payouts[end] if end else game(hand, total)

    payouts = rules.payouts
    return game(rules.dice, 0).mean()


def with_storm(rules):
    dice, left = Counter(rules.dice), "+".join(f"d{die}" for die in set(rules.dice))
    first_one = f"total=1 & left={len(rules.dice) - 1}" if rules.first_one is not None else "false"
    rolls = [
        f"[] !over & d{die}>0 -> "
        + " + ".join(
            f"1/{die}:(total'=min(total+{face},{rules.limit + 1}))&(d{die}'=d{die}-1)"
            for face in range(1, die + 1)
        )
        + ";"
        for die in dice
    ]
    model = f"""mdp
        formula left = {left};
        formula one = {first_one};
        formula bust = total>{rules.limit};
        formula over = one | bust | left=0 | {" | ".join(f"total={t}" for t in rules.targets)};
        module game
          total: [0..{rules.limit + 1}] init 0; paid: bool init false;
          {" ".join(f"d{die}: [0..{count}] init {count};" for die, count in dice.items())}
          {" ".join(rolls)}
          [pay] over & !paid -> (paid'=true)&(total'=0)&{"&".join(f"(d{d}'=0)" for d in dice)};
        endmodule
        rewards
          [pay] one: {rules.first_one or 0};
          [pay] !one & !bust & left=0: {rules.jackpot_pays};
          [pay] !one & !bust & left>0: {rules.target_pays};
        endrewards"""
    with NamedTemporaryFile("w", suffix=".prism") as file:
        file.write(model)
        file.flush()
        program = stormpy.parse_prism_program(file.name)
    question = stormpy.parse_property("Rmax=? [F paid]", program)
    built = stormpy.build_model[stormpy.Rational](program, question)
    return Fraction(str(stormpy.model_checking(built, question).get_value(built.initial_states[0])))


def solving(name, solve, repeats):
    """The time taken to get a workload's answer right."""
    rules, answers = read_rules(WORKLOADS[name]["rules"]), []
    taken = seconds(lambda: answers.append(solve(rules)), repeats)
    assert set(answers) == {Fraction(WORKLOADS[name]["return"])}, (name, solve, answers)
    print(f"       {name}, {solve.__name__}: {taken * 1000:,.2f} ms", flush=True)
    return taken


def in_turns(*works):
    """The median time of each. They take turns, so that a busy moment slows them alike."""
    times = [[seconds(work, 1) for work in works] for _ in range(1 if TINY else 21)]
    return map(median, zip(*times, strict=True))


def peak_megabytes(code):
    """Of a fresh process. Linux's `ru_maxrss` would count this one's memory too."""
    report = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    ran = subprocess.run(
        [sys.executable, "-c", f"{code}\n{report}"], capture_output=True, check=True
    )
    return int(ran.stdout.split()[-1]) * 1024 / 1e6


def bench_solver():
    full = ("six-dice", 200, 5), ("twelve-dice", 500, 1)
    for name, target, repeats in [("six-dice", 200, 1)] if TINY else full:
        peer = min(solving(name, solve, repeats) for solve in (with_storm, with_icepool))
        at_least(f"{name} against the faster peer", peer / solving(name, ours, 50), target)
    solving("fourteen-dice", ours, 1 if TINY else 3)
    code = (
        "from taverndice.games.rules_files import read_rules; import taverndice\n"
        f"taverndice.solve(read_rules({WORKLOADS['fourteen-dice']['rules']})).expected_return"
    )
    at_most("fourteen-dice, the whole process", peak_megabytes(code), 100, " MB")


def bench_tuning():
    def in_solves(name, edge):
        rules = preset(name)
        tuning, solving = in_turns(
            lambda: nearest(rules, edge), lambda: [solver.Solution(rules) for _ in range(50)]
        )
        return 50 * tuning / solving

    names = GAME.presets[:1] if TINY else GAME.presets
    ratios = {(name, house): in_solves(name, HOUSES[house]) for name in names for house in HOUSES}
    name, house = max(ratios, key=ratios.get)
    print(f"       tuning takes {min(ratios.values()):.0f} solves' time at the quickest")
    at_most(f"tuning at the slowest ({name}, {house}) against a solve", ratios[name, house], 300)


def tight_loop(rules):
    """Plain Python at its best: a position is the list of where each face of its die leads."""

    @cache
    def position(hand, total):
        if end := rules.decide(total, len(hand)):
            return float(rules.payouts[end])
        at = hand.index(die := solver.solve(rules).best(hand, total))
        return [position(hand[:at] + hand[at + 1 :], total + face) for face in range(1, die + 1)]

    def play(games):
        start, random, returned = position(rules.dice, 0), Random(1).random, 0.0
        for _ in range(games):
            at = start
            while type(at) is list:
                at = at[int(random() * len(at))]
            returned += at
        return returned / games

    return play


def bench_simulator():
    rules, rng = preset("crabjack"), np.random.default_rng(1)
    loop, play = tight_loop(rules), batch.simulator(rules, ["perfect"])
    games = 64 * batch.BATCH
    looped, batched = in_turns(
        lambda: loop(50_000), lambda: [play(batch.BATCH, rng).sum() for _ in range(64)]
    )
    slow, fast = 50_000 / looped, games / batched
    print(f"       million games a second: {fast / 1e6:.1f} batched, {slow / 1e6:.2f} in a loop")
    at_least("simulation against a tight loop", fast / slow, 20)
    few, many = (
        peak_megabytes(
            "from taverndice.cli.main import main\n"
            f"main('simulate crabjack --games {games} --seed 1'.split(), standalone_mode=False)"
        )
        for games in (10**6, 10**6 if TINY else 10**8)
    )
    at_most(f"memory for 10^8 games against 10^6 ({few:.0f} MB)", many / few, 1.1)


def bare_imports():
    """Exactly those modules of its libraries that `odds` loads."""
    code = "import sys; from taverndice.cli.main import main\n"
    code += "main(['odds', 'crabjack'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()[-1]
    return [name for name in loaded.split() if name.partition(".")[0] in LIBRARIES]


def bench_start_up():
    lines = [
        [COMMAND, "odds", "crabjack"],
        [sys.executable, "-c", f"import {', '.join(bare_imports())}"],
    ]
    with TemporaryDirectory() as folder:
        # Both start from bytecode, as installed packages do.
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        run = partial(subprocess.run, env=env, capture_output=True, check=True)
        odds, imports = in_turns(*(partial(run, line) for line in lines))
    print(f"       odds crabjack: {odds * 1000:.0f} ms; the bare imports: {imports * 1000:.0f} ms")
    at_most("odds crabjack against the bare imports", odds / imports, 1.5)


if __name__ == "__main__":
    bench_solver()
    bench_tuning()
    bench_simulator()
    bench_start_up()
    finish()
