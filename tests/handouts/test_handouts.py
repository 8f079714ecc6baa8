import io
import pickle
import re
from collections import namedtuple
from fractions import Fraction
from functools import cache
from itertools import cycle
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from pypdf import PdfReader

from taverndice import solve
from taverndice.analysis.bankroll import safety_net
from taverndice.core.errors import TavernError
from taverndice.core.money import DND, parse_coins
from taverndice.core.styles import STYLES
from taverndice.core.text import share
from taverndice.games.crabjack import advice, strategy
from taverndice.games.crabjack.cheating import trick_return
from taverndice.games.kings_dice import survey
from taverndice.games.registry import GAMES, game_of
from taverndice.games.rules_files import PRESETS, preset, read_rules
from taverndice.handouts import PAPERS, canvas, pdf
from taverndice.handouts.pdf import handout

Box = namedtuple("Box", "page left top right bottom text")
MM = 72 / 25.4
LONG_COINS = parse_coins(", ".join(f"{c * 24}={6**at}" for at, c in enumerate("WMABCDEFGHIJ")))


@cache
def pages(data):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(data)).pages]


@cache
def printed(name):
    return handout(preset(name), DND, paper="letter", tavern="The Drowned Rat")


@cache
def advances(face):
    font = TTFont(Path(canvas.__file__).parent / "fonts" / f"Vollkorn-{face}.ttf")
    return {chr(code): font["hmtx"][glyph][0] / 1000 for code, glyph in font.getBestCmap().items()}


@pytest.fixture
def boxes(monkeypatch):
    """The page and the corners, in mm, of every piece of text that fpdf2 is given."""
    found, write = [], canvas.FPDF.text

    def text(self, x, y, text):
        em, widths = self.font_size, advances(self.font_family.title())
        right = x + em * sum(map(widths.get, text))
        found.append(Box(self.page, x, y - 0.7 * em, right, y, text))
        write(self, x, y, text)

    monkeypatch.setattr(canvas.FPDF, "text", text)
    return found


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_takes_three_pages_with_its_rules_and_both_credits(name):
    rules, made = preset(name), printed(name)
    placard, _, sheet = found = pages(made.data)
    words = game_of(rules).explain(rules)
    assert made.warnings == []
    assert "The Drowned Rat" in placard
    assert all(step in placard for step in words.steps)
    assert all(ruling in sheet for ruling in words.rulings)
    for page in found:
        assert game_of(rules).credit in page
        assert all(game.inventor in page for game in GAMES.values())


@pytest.mark.parametrize("name", PRESETS)
def test_the_players_pages_give_away_neither_odds_nor_strategy(name):
    secrets = r"%|chance|edge|perfect|best|strateg|open with|thumb|toward|\d/\d{3}"
    placard, mat, sheet = (re.sub(r"http\S+", "", page) for page in pages(printed(name).data))
    assert not re.search(secrets, placard + mat, re.IGNORECASE)
    assert re.search(secrets, sheet)


@pytest.mark.parametrize("name", GAMES["crabjack"].presets)
def test_a_crabjack_sheet_matches_the_solver(name):
    rules, sheet = preset(name), pages(printed(name).data)[2]
    solution = solve(rules)
    assert f"In all 100.00% {share(solution.expected_return)}" in sheet
    assert not re.search(r" \d+/\d+", sheet)  # a raw fraction
    chances = [float(chance) for chance in re.findall(r"\dx ([\d.]+)%", sheet)]
    exact = [float(100 * solution.outcomes[end]) for end in rules.payouts]
    assert chances == pytest.approx(exact, abs=0.0051)
    edges = re.findall(
        r"([-−]?[\d.]+)%", sheet.partition("NPC styles")[2].partition("What cheating")[0]
    )
    exact = [float(100 - 100 * strategy.expected_return(rules, style)) for style in STYLES]
    assert [float(e.replace("−", "-")) for e in edges] == pytest.approx(exact, abs=0.0051)
    for trick in ("switch", "nudge"):
        assert f"One {trick} a game {share(trick_return(rules, trick))}" in sheet
    needed = DND.parse(re.search(r"house needs (.+?) to take 100 bets of 10 gp", sheet)[1])
    assert needed == safety_net(rules, 1000, 100, Fraction(1, 100)).bankroll
    chart = " ".join(cell for row in advice.strategy_chart(rules).rows for cell in row if cell)
    assert chart in sheet
    assert chart.startswith(f"0 d{solution.best(rules.dice, 0)} ")
    assert ("favour the player" in sheet) == (solution.expected_return > 1)


def test_the_placard_posts_payouts_at_the_limits_and_the_stake():
    rules = read_rules({"game": "crabjack", "min_bet": "2 sp", "max_bet": "50 gp"})
    [placard] = pages(handout(rules, DND, pieces=["placard"], stake="4 gp").data)
    assert "Bets: 2 sp to 50 gp" in placard
    assert "Bet 2 sp 4 gp 50 gp" in placard
    assert "returns 3 gp returns 60 gp returns 750 gp profit 2 gp 8 sp profit 56 gp" in placard


def test_the_placard_posts_round_stakes_and_promises_no_limits_that_it_was_not_given():
    rules = read_rules({"game": "kings-dice", "dice_each": 12})
    [placard] = pages(handout(rules, DND, pieces=["placard"]).data)
    assert "Stake 6 sp 12 gp 60 gp " in placard
    assert "limits" not in placard


def test_the_crabjack_mat_has_every_die_and_total_and_marks_the_targets():
    mat = pages(printed("crabjack-21-half").data)[1]
    notes = {0: " start", 1: " ends if first", 7: " target", 11: " target", 21: " target"}
    assert "d4 d6 d8 d10 d12 d20" in mat
    track = "".join(f"{total}{notes.get(total, '')}" for total in range(22)) + "Bust"
    assert track.replace(" ", "") in mat.replace(" ", "")


def test_kings_dice_figures_follow_the_stake():
    rules = preset("kings-dice-short")
    _, mat, sheet = pages(handout(rules, DND, stake="7 gp a die").data)
    table = re.findall(r"(\d+) (\d+) gp", mat.partition("Dice Worth")[2])
    assert {int(dice): int(gp) for dice, gp in table} == {
        dice: 7 * dice for dice in (*range(1, 21), *range(30, 101, 10))
    }
    four = survey.outlook(rules, 4)
    assert f" 4 {four.median_rounds} {four.long_rounds} {four.broke:.0%} " in sheet
    assert f"{DND.signed(700 * four.low)} {DND.signed(700 * four.high)}" in sheet


EXTREMES = {
    "as it comes": ({"game": "crabjack-21-half"}, DND, None),
    "everything at its limit": (
        {
            "game": "crabjack",
            "name": "W" * 80,
            "dice": "10d4 5d6 4d20 d100",
            "limit": 200,
            "targets": list(range(1, 201)),
            "jackpot_pays": 10**15,
            "first_one": "1/2",
            "max_bet": 10**13,
        },
        DND,
        None,
    ),
    "a long chart": (
        {"game": "crabjack", "dice": "d4 d6 d8 d10 d12 d20 d30", "limit": 40, "targets": [21, 33]},
        DND,
        None,
    ),
    "one die": (
        {"game": "crabjack", "dice": "d2", "limit": 1, "targets": []},
        LONG_COINS,
        6**19 - 2,
    ),
    "many dice": (
        {"game": "kings-dice", "dice_each": 100, "die": "d2", "kings_die": "d100", "max_rounds": 1},
        LONG_COINS,
        987_654_321_987_600,
    ),
}


@pytest.mark.parametrize(("case", "paper"), [*zip(EXTREMES, cycle(PAPERS))])
def test_no_text_runs_off_the_page_or_over_other_text(case, paper, boxes):
    keys, coins, stake = EXTREMES[case]
    made = handout(read_rules(keys, coins), coins, paper=paper, stake=stake, tavern="Ш" * 80)
    width, height = PAPERS[paper]
    sheets = PdfReader(io.BytesIO(made.data)).pages
    assert {
        (round(s.mediabox.width / MM, 1), round(s.mediabox.height / MM, 1)) for s in sheets
    } == {(width, height)}
    assert {box.page for box in boxes} == set(range(1, len(sheets) + 1))
    above = []  # the boxes that reach down as far as this one's top
    for box in sorted(boxes, key=lambda box: (box.page, box.top)):
        assert 13.9 < box.left <= box.right < width - 13.9, box.text
        assert 10 < box.top < box.bottom < height - 10, box.text
        above = [block for block in above if block.page == box.page and box.top < block.bottom]
        assert not [
            block for block in above if block.left < box.right and box.left < block.right
        ], box.text
        above.append(box)


def test_payouts_too_heavy_for_a_risk_get_the_worst_case_as_their_safety_net():
    rules = read_rules({"game": "crabjack", "jackpot_pays": 10**9})
    [sheet] = pages(handout(rules, DND, pieces=["sheet"]).data)
    assert f"needs {DND.show(safety_net(rules, 1000, 100, Fraction(0)).bankroll)} " in sheet


def test_names_are_printed_as_typed():
    name, tavern = "Крабджек “Zoë’s” {nb}", "**Ταβέρνα** [a](b) \\ l'Œuf"
    made = handout(read_rules({"game": "crabjack", "name": name}), DND, tavern=tavern)
    assert made.warnings == []
    assert tavern in pages(made.data)[0]
    assert all(name in page for page in pages(made.data))


def test_only_characters_that_cannot_be_printed_get_a_warning():
    rules = read_rules({"game": "crabjack", "name": "Ｄｉｃｅ 🎲\ufe0f"})
    made = handout(rules, DND, pieces=["mat"], tavern="龍")
    [warning] = made.warnings
    assert re.findall(r"U\+\w+", warning) == ["U+1F3B2"]
    assert pages(made.data)[0].startswith("Dice □ ")


def test_a_game_without_a_drawing_gets_a_placard_and_a_sheet(monkeypatch):
    monkeypatch.delitem(pdf.DRAWINGS, "crabjack")
    rules = preset("crabjack-21-half")
    placard, sheet = pages(handout(rules, DND).data)
    assert "returns 15 gp" in placard
    assert "favour the player" in sheet
    assert all(strategy.describe(rules, style) in sheet for style in STYLES)
    with pytest.raises(TavernError, match="has no mat"):
        handout(rules, DND, pieces=["mat"])


def test_arguments_and_result_can_cross_to_a_worker_process():
    work, rules, coins = pickle.loads(pickle.dumps((handout, preset("crabjack"), DND)))
    made = work(rules, coins, pieces=("mat",))
    assert pickle.loads(pickle.dumps(made)) == made


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"paper": "a3"}, "a4 or letter"),
        ({"pieces": ["map"]}, "mat or"),
        ({"pieces": []}, "mat or"),
    ],
)
def test_an_unknown_choice_is_refused_with_the_known_ones(options, advice):
    with pytest.raises(TavernError, match=advice):
        handout(preset("crabjack"), DND, **options)


def _words(**keys):
    return " ".join(pages(handout(read_rules(keys), DND).data))


def test_the_placard_says_who_starts_and_names_only_stakes_that_are_taken():
    printed = _words(game="kings-dice", min_bet="25 cp", max_bet="5 gp 5 sp")
    assert "draw lots for who first holds" in printed
    assert "Stakes: 4 sp to 5 gp 4 sp" in printed and "in steps of 2 sp" in printed


@pytest.mark.parametrize("keys", [{"targets": []}, {"dice": "d20", "limit": 20}])
def test_an_ending_that_cannot_come_has_no_payout(keys):
    printed = _words(game="crabjack", **keys)
    assert "Hit " not in printed and "1.5x" not in printed and "a target" not in printed
