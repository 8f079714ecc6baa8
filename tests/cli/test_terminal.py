"""People at a keyboard. Most tests play in this process; a few take a real pseudo-terminal."""

import io
import json
import re
import shlex
import signal
import sys
from contextlib import suppress
from functools import partial

import httpx
import pexpect
import pytest

from taverndice.cli.main import main
from taverndice.cli.table import terminal
from taverndice.core.errors import TavernError
from taverndice.tavern.play.dealing.moves import Pick

ADA = "crabjack --player Ada --stake 10 --real-dice"
BRINGS = ("bring", "50")


class Console(io.StringIO):
    """Both ends of a terminal. An answer may be a function, or the label of a numbered action."""

    encoding = "utf-8"

    def __init__(self, script):
        super().__init__()
        self.script = list(script)

    def isatty(self):
        return True

    def readline(self, limit=-1):
        if not self.script:
            return ""
        shown, (expected, answer) = self.getvalue(), self.script.pop(0)
        assert expected in shown.rpartition("\n")[2], shown
        answer = answer() if callable(answer) else answer
        if expected == "Which number" and answer:
            answer = re.findall(rf"\[(\d+)\] {answer}", shown)[-1]
        self.write(f"{answer}\n")
        return f"{answer}\n"


@pytest.fixture
def play(monkeypatch):
    """Hold a conversation, which ends with Ctrl-D if the program has not. Gives the screen."""

    def play(options, *script):
        console = Console(script)
        with monkeypatch.context() as patch, suppress(SystemExit):
            patch.setenv("NO_COLOR", "1")
            patch.setattr(terminal, "BEAT", 0)
            for stream in ("stdin", "stdout", "stderr"):
                patch.setattr(sys, stream, console)
            main(["play", *shlex.split(options)])
        assert not console.script, console.getvalue()
        assert max(map(len, console.getvalue().splitlines())) <= 90  # 80, and a typed answer
        return " ".join(console.getvalue().split())

    return play


@pytest.fixture
def purses(run):
    return lambda: json.loads(run("purses", "--json").stdout)["purses"]


def rolls(die, face):
    return ("Which die", die), ("What does it show", face)


def more(question, label, word="more"):
    return (question, word), ("Which number", label)


def spawn(options):
    command = ["-m", "taverndice", "play", *shlex.split(options)]
    # A shell's background job ignores Ctrl-C, and its children would too.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    game = pexpect.spawn(
        sys.executable, command, encoding="utf-8", timeout=60, dimensions=(24, 80), preexec_fn=heed
    )
    game.delaybeforesend = None
    return game


def test_a_newcomer_finishes_a_game_on_a_real_terminal(purses):
    game = spawn("--seed 1")
    while game.expect([r"\]\S* $", 'Type "help"']) == 0:
        game.sendline("")
    while game.expect([r"\((d\d+)[ ,][^\n]*\)\S* $", "Another game"]) == 0:
        game.sendline(game.match[1])
    game.sendline("no")
    assert "\x1b[" in game.read()
    assert game.wait() == 0
    assert purses()["Traveller"] != 10_000


@pytest.mark.parametrize("stop", ["sendintr", "kill"])
def test_an_interrupted_game_is_offered_again(play, purses, stop):
    game = spawn(ADA)
    for question, answer in (BRINGS, *rolls("d8", "3")):
        game.expect(question)
        game.sendline(answer)
    game.expect("Which die")
    game.kill(9) if stop == "kill" else game.sendintr()
    assert "Traceback" not in game.read()
    shown = play("", ("Resume", ""), *rolls("4", "4"), ("Another", "n"))
    assert "\x1b[" not in shown
    assert purses() == {"The house": 9_999_500, "Ada": 5_500}


@pytest.mark.parametrize("choice", ["2", "3"])
def test_enter_answers_every_question_before_a_game(play, purses, choice):
    asked = ["Who is", *["Who joins", "Duels"] * (choice == "3"), "bring", "real dice", "?"]
    script = [("Which game", choice), *((question, "") for question in asked)]
    play("--seed 1", *script, ("Traveller", "finish"), ("Another", "no"))
    assert purses()["Traveller"] != 10_000


def test_coin_is_asked_for_only_between_visits(play, run):
    run("purses", "set", "Ada", "37 gp")
    play(ADA, *rolls("d8", "7"), ("Another", "no"))
    run("cash-out")
    play("crabjack --player ada", ("How much does Ada bring? [42 gp]", "quit"))


def test_words_between_games_leave_the_order_of_play_alone(play):
    seats = "--player Bram --player Cora --npc Grum --house 'The house'"
    shown = play(
        f"{ADA} {seats}",
        *[BRINGS] * 3,
        *rolls("d8", "7"),
        ("Bram's bet", "leave Ada"),
        ("Bram's bet", "pass"),
        ("Cora's bet", "no"),
        ("Another", "purses"),
        ("Another", ""),
        ("Bram's bet? (or pass) [10 gp]", "purses"),
        ("Bram's bet", "pass"),
        ("Cora's bet", "3"),
        *rolls("d8", "7"),
        ("Another", "no"),
    )
    assert re.findall(r"(\w+) bets (\d+)", shown) == [("Ada", "10"), ("Grum", "10"), ("Cora", "3")]


def test_an_empty_table_can_be_joined_and_is_otherwise_closed(play):
    left = (*rolls("d8", "7"), ("Another", "leave Ada"))
    again = (("No game can start", "join Ada"), ("Another", ""), *left)
    assert "cash-out" in play(ADA, BRINGS, *left, *again, ("No game can start", "yes"))


def test_parts_of_a_purse_are_bets_for_people_alone(play):
    shown = play(
        "crabjack --player Ada --player Bram --npc Grum --house 'The house' --real-dice",
        *(BRINGS, ("bring", "20"), ("The bet", "half"), *rolls("d8", "7")),
        *(("Bram's bet", "half"), *rolls("d8", "7"), ("Another", "yes"), ("Ada's bet", "pass")),
        *(("Bram's bet", "All in"), ("Which die", "abandon"), ("Abandon", "")),
    )
    bets = [("Ada", "25"), ("Grum", "10"), ("Bram", "10"), ("Bram", "25"), ("Grum", "10")]
    assert re.findall(r"(\w+) bets (\d+)", shown) == bets


def test_a_known_name_with_a_comma_is_one_player(play, run, purses):
    run("purses", "set", "Orla, Queen of Cats", 9)
    rest = (("real dice", "orla, queen of cats"), ("The bet", "1"), *rolls("d8", "7"))
    play("crabjack", ("Who is", "Orla, Queen of Cats and Ada"), BRINGS, *rest, ("Ada's", "quit"))
    assert list(purses()) == ["The house", "Orla, Queen of Cats", "Ada"]
    shown = play("crabjack", ('"Orla, Queen of Cats", "Ada"', ""), ("real", ""), ("The bet", ""))
    assert "Orla, Queen of Cats bets" in shown


@pytest.mark.parametrize("name", ["All", "Nobody", "Help", "Quit"])
def test_a_name_that_is_also_a_word_is_never_guessed(play, run, name):
    for each in (name, "Ada"):
        run("purses", "set", each, 9)
    script = ("Who is", f"{name}, Ada"), ("real dice", name), ("real dice", f'"{name}"')
    shown = play("crabjack", *script, ("The bet", "1"))
    assert f'type "{name}" with its quotes' in shown
    assert re.findall(r"(\w+) rolls real dice\.", shown) == [name]


def test_a_mistyped_face_is_corrected_from_the_list(play, purses):
    correct = (*more("Which die", "Correct it"), ("it show", "9"), ("it show", "7"))
    shown = play(ADA, BRINGS, *rolls("d8", "1"), *correct, ("Another", "no"))
    assert "not 9" in shown
    assert purses()["Ada"] == 5_500


def test_a_pipe_is_asked_what_a_keyboard_is(play, run, tmp_path):
    options = f"{ADA} --player Bram --house 'The house'"
    script = [BRINGS, BRINGS, ("Which die", "secret"), ("hide", "")]
    script += [*rolls("d8", "7"), ("Bram's bet", "3"), *rolls("d8", "7"), ("Another", "no")]
    answers = [answer for _, answer in script]
    piped = run("play", *shlex.split(options), "--db", tmp_path / "piped.db", answers=answers)
    by_hand = play(options, *script).replace("\x1b[2J\x1b[1;1H", "")  # a cleared screen
    assert piped.stdout.split() == by_hand.split()


@pytest.mark.parametrize("answered", range(1, 6))
def test_quitting_while_the_table_is_set_leaves_nothing(run, answered):
    run("purses", "set", "Cora", 9)
    before = run("purses").stdout
    answers = ["1", "Ada, Old Maud", "37", "Ada", "lots"][:answered]
    run("play", answers=[*answers, "quit"], status=2)
    assert run("purses").stdout == before


def test_words_press_what_is_on_offer_or_say_why_not(play, purses):
    shown = play(
        "--player Ada --player Bram --turns 1 --stake 1 --real-dice",
        *(BRINGS, BRINGS, ("Which die", "last"), ("Which die", "leave Ada")),
        *(("Which die", "bring Ada"), ("More coin", "5"), ("Which die", "credit Bram")),
        *(("Amount", "7"), ("Which die", "join Cora"), BRINGS, ("Which die", "dice Ada")),
        *(("Which die", "undo"), ("Which die", "fast"), ("Which die", "quit")),
    )
    for said in ("has no rounds", "Ada is in a game", "credit for 7 gp", "Cora can watch and bet"):
        assert said in shown
    assert "No move has been made yet" in shown and "not on offer now" in shown
    assert purses()["Ada"] == 5_400


def test_a_table_that_was_closed_elsewhere_says_so(play):
    def close():
        play("--table 1", *more("Another", "Close the table"))
        return "yes"

    assert play(ADA, BRINGS, *rolls("d8", "7"), ("Another", close)).endswith("has closed.")


def test_npcs_wait_after_a_round_is_undone(play):
    options = "kings-dice --player Ada --npc Grum --first Grum --stake 2 --seed 1"
    shown = play(options, BRINGS, ("How many", "undo round"), ("NPCs wait", ""), ("How", "quit"))
    assert shown.count("Grum rolls the King's Die") == 2


def test_a_thing_is_pawned_and_still_owed_for_at_closing_up(play, run):
    shown = play(
        ADA,
        BRINGS,
        *more("Which die", "Offer it", "more Ada"),
        ("A thing", "a ring"),
        *more("Which die", "Name its worth"),
        *(("Worth", "20"), ("Lent by", ""), ("Sum to repay", "lots")),
        *(("Worth", ""), ("Lent by", ""), ("Sum to repay", "25")),
        *(*rolls("d12", "12"), ("Another", "all in"), *rolls("d12", "12")),
        *more("No game can start", "Close up"),
        ("Close up for the night?", ""),
    )
    assert 'Type "more" to answer.' in shown
    assert '"more Ada" to ask for a loan' in shown
    assert "Ada −50 gp, and owes The house 25 gp, against a ring" in shown
    assert "(already told)" in run("recap", 1).stdout


def test_the_watch_ends_the_games(play):
    script = (*more("Which die", "The watch bursts in: return"), ("No game can start", ""))
    assert "every stake goes back" in play(ADA, BRINGS, *script)


def test_a_trick_is_told_only_on_asking_and_can_be_ruled_on(play, purses):
    hide = ("hide this", "")
    shown = play(
        "crabjack --player Ada --npc Grum --stake 10 --seed 3",
        BRINGS,
        *more("Which die", "Allow tricks"),
        *(*more("Which die", "Switch", "secret Ada"), hide, ("Which die", "d4")),
        *(*more("Which die", r"Accuse Ada \(as Grum", "secret"), hide),
        *(("The game waits", ""), *more("The game waits", "Forfeit", "secret"), hide),
        ("Another", "no"),
    )
    public = re.sub(r" secret(?: Ada)? .*?hide this", "", shown)
    assert "Your switch is ready" in shown
    assert "Ada switches the dice" in shown
    assert "switch" not in public.lower()
    assert "Grum accuses Ada" in public
    assert purses()["Ada"] == 4_000


def test_a_step_that_fails_is_said_once(play, monkeypatch):
    def refuse(self, tavern):
        raise TavernError("The dice are lost.")

    monkeypatch.setattr(Pick, "run", refuse)
    assert play("crabjack --npc Grum").count("The dice are lost.") == 1


def test_the_web_table_may_move_first_and_take_over(play, start_server, db):
    server = start_server(db)
    headers = {"Authorization": f"Bearer {server.secret}"}
    api = httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, trust_env=False)

    def web(label, then):
        def answer():
            action = next(
                action for action in api.get("view").json()["actions"] if action["label"] == label
            )
            api.post("do", json=action["send"] | {"id": str(id(answer))}).raise_for_status()
            return then

        return answer

    shown = play(
        ADA,
        BRINGS,
        *(("Which die", web("d8", "d4")), ("Roll your d8", "7")),
        ("Another", web("Bet 10 gp", "no")),  # which must not sweep that game away
        ("Which die", web("Take it over", "d6")),
    )
    assert "The game has moved on" in shown
    assert "The web table has taken over" in shown
    play("--table 1", ("Roll your d6", "quit"))
