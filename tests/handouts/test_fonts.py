import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pypdf import PdfReader

from taverndice.core.money import DND
from taverndice.games.rules_files import read_rules
from taverndice.handouts import Den, Gambler, Reckoning
from taverndice.handouts.pdf import handout


@pytest.fixture
def font(tmp_path):
    """Makes a font with a triangle for each of these letters."""

    def font(name, letters, embedding=0):
        pen = TTGlyphPen(None)
        pen.moveTo((0, 0)), pen.lineTo((500, 700)), pen.lineTo((1000, 0)), pen.closePath()
        cmap = {ord(char): f"u{ord(char):05X}" for char in letters}
        glyphs = dict.fromkeys([".notdef", *cmap.values()], pen.glyph())
        builder = FontBuilder(1000)
        builder.setupGlyphOrder(list(glyphs))
        builder.setupCharacterMap(cmap)
        builder.setupGlyf(glyphs)
        builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
        builder.setupHorizontalHeader(ascent=800, descent=-200)
        builder.setupNameTable({"familyName": name, "styleName": "Regular", "fullName": name})
        builder.setupOS2(fsType=embedding)
        builder.setupPost()
        builder.save(tmp_path / f"{name}.ttf")
        return tmp_path / f"{name}.ttf"

    return font


def placard(**options):
    rules = read_rules({"game": "crabjack", "name": "龍の Dice"})
    made = handout(rules, DND, pieces=["placard"], **options)
    [page] = PdfReader(io.BytesIO(made.data)).pages
    fonts = {font["/BaseFont"].partition("+")[2] for font in page["/Resources"]["/Font"].values()}
    spares = {name for name in fonts if "Vollkorn" not in name}
    return "".join(page.extract_text().split()), spares, made.warnings


def test_as_few_of_the_systems_fonts_as_have_the_letters_are_used(font, system_fonts, tmp_path):
    (tmp_path / "Damaged.ttf").write_text("no font")
    system_fonts += [font("Han", "龍"), font("Japan", "龍の"), font("Korea", "용")]
    system_fonts += [font("Licensed", "龍の용", embedding=2), tmp_path / "Damaged.ttf"]
    text, spares, warnings = placard(tavern="용 Inn")
    assert text.startswith("용Inn龍のDice")
    assert (spares, warnings) == ({"Japan", "Korea"}, [])


def test_a_chosen_font_comes_before_the_systems(font, system_fonts):
    system_fonts.append(font("Japan", "龍の"))
    assert placard(font=font("Mine", "龍の"))[1:] == ({"Mine"}, [])


def test_letters_that_no_font_has_or_that_would_be_garbled_get_the_warning(font, system_fonts):
    system_fonts.append(font("Some", "龍ش"))
    text, _, [warning] = placard(tavern="ش")
    assert text.startswith("□龍□Dice")
    assert "U+0634" in warning and "U+306E" in warning and "U+9F8D" not in warning


def test_a_dens_people_and_debtors_get_a_font_too(font, system_fonts):
    system_fonts.append(font("Japan", "龍の"))
    den = Den("The Eel", Gambler("龍", "steady", 100, 0, 10, None), (), ("の owes it 5 gp.",))
    rules = read_rules({"game": "crabjack"})
    assert handout(rules, DND, pieces=["sheet"], reckoning=Reckoning(den=den)).warnings == []
