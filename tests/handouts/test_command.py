import pytest
from pypdf import PdfReader


def test_it_writes_all_three_pieces_on_a4_and_leaves_the_campaign_alone(run, tmp_path):
    path = tmp_path / "out.pdf"
    run("handout", "crabjack", "-o", path)
    assert [round(page.mediabox.width) for page in PdfReader(path).pages] == [595] * 3
    assert list(tmp_path.iterdir()) == [path]


def test_options_reach_the_page_and_a_warning_reaches_the_user(run, tmp_path):
    path = tmp_path / "out.pdf"
    result = run(
        *("handout", "crabjack", "-o", path, "--only", "placard", "--paper", "Letter"),
        *("--coins", "crown/crowns=12, bit/bits=1", "--stake", "4 crowns", "--tavern", "Inn 龍"),
    )
    [page] = PdfReader(path).pages
    assert page.mediabox.width == 612
    assert "Inn □" in page.extract_text()
    assert "returns 60 crowns" in page.extract_text()
    assert "U+9F8D" in result.stderr


def test_a_place_gives_its_name_limits_coins_and_variants(run, tmp_path):
    variant, path = tmp_path / "run.toml", tmp_path / "out.pdf"
    variant.write_text('game="crabjack"\nname="Rat Run"\njackpot_pays=5')
    run("settings", "--coins", "crown/crowns=12, bit/bits=1")
    run("places", "add", "The Drowned Rat")
    run("places", "limits", "The Drowned Rat", "--min", "2 bits", "--max", "3 crowns")
    run("places", "save", "The Drowned Rat", variant)
    run("handout", "rat run", "--at", "the drowned rat", "-o", path, "--games", 20, "--sleight", -3)
    placard, _, sheet = (" ".join(page.extract_text().split()) for page in PdfReader(path).pages)
    assert placard.startswith("The Drowned Rat Rat Run")
    assert "Bets: 2 bits to 3 crowns" in placard
    assert "20 bets of 3 crowns" in sheet and "sleight −3" in sheet


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--stake", "3 cp"], "Try 2 cp or 4 cp"),
        (["--stake", "lots"], "not an amount"),
        (["--tavern", "x" * 81], "at most 80"),
        (["--only", "map"], "placard"),
        (["-o", "nowhere/out.pdf"], "Cannot write"),
        (["-o", "."], "is a directory"),
        (["--font", "out.pdf"], "not a font"),
        (["--font", "missing.ttf"], "not a font"),
        (["--risk", "100%"], "out of range"),
        (["--at", "The house"], "no campaign"),
        (["--at", "The house", "--coins", "pf"], "Leave out --coins"),
    ],
)
def test_bad_input_changes_nothing(run, tmp_path, monkeypatch, options, said):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "out.pdf").write_text("before")
    assert said in run("handout", "crabjack", "-o", path, *options, status=2).stderr
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "before"
