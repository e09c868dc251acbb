"""Countries and languages as data files."""

import lzma
import sys
from random import Random

import pytest
from marked_text import read_marked
from sample_data import write_sample_data

import trainer.countries
from letterslot.labels import LABELS
from trainer.address import to_blocks
from trainer.countries import known_codes, load_country, other_countries
from trainer.countries.generic import FileCountry
from trainer.countries.settings import read_country
from trainer.coverage import COUNTRIES
from trainer.data.tables import Row
from trainer.example import COARSE_LABELS, assemble, pieces_of
from trainer.languages import known_languages, language
from trainer.languages.spelling import natural_case
from trainer.render.blocks import join
from trainer.render.people import People
from trainer.render.renderer import Renderer
from trainer.templates import NEWLINE

FORMS = {
    "US": "real unit grid highway rural_route military puerto_rico corner hyphenated typeless",
    "CA": "real unit_hyphen prairie rural_route quebec quebec_box",
    "AU": "real unit_slash lot parcel_locker corner",
    "GB": "real flat scottish_flat house_name estate bfpo",
    "FR": "real query cedex box lieu_dit numbered_place zone residence flat floor road corner",
    "DE": "real box packstation ortsteil floor wing with_flat square corner building",
}
MODULE = """
from trainer.countries.base import Address, Block

class Xyland:
    code, share, names, locales = "XY", 1, ("Xyland",), ("is_IS",)
    def address(self, rng):
        blocks = [Block("street", [("Hafnargata", "street")]), Block("city", [("Vík", "city")])]
        return Address(blocks, "own", "xy")
    def organization(self, rng): return "Fiskur hf."
    def phone(self, rng): return "555 0100"
    def gazetteer(self): return {"xy": ["Vík"]}

def load(data): return Xyland()
"""


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return write_sample_data(tmp_path_factory.mktemp("data"))


def draws(country, count):
    rng = Random(0)
    return [country.address(rng) for _ in range(count)]


def envelopes(country, count=200):
    return [assemble(join(x.blocks, NEWLINE), country.code) for x in draws(country, count)]


def country_of(folder, code, settings, **columns):
    """From the text of its file, and one row."""
    (folder / "train").mkdir(exist_ok=True)
    row = Row(**dict.fromkeys(Row._fields, "") | columns | {"country": code})
    table = "\n".join(["\t".join(Row._fields), "\t".join(row)])
    (folder / f"train/{code.lower()}-one.tsv.xz").write_bytes(lzma.compress(table.encode()))
    (folder / "country.toml").write_text(settings, encoding="utf-8")
    return FileCountry(code, read_country(folder / "country.toml"), folder)


def assert_well_formed(addresses):
    for text, label in (p for x in addresses for block in x.blocks for p in block.pieces):
        assert not set(text) & set("[]<>{}$\n"), text
        if label:
            assert label in LABELS or label in COARSE_LABELS
            assert text and text == text.strip(), (text, label)


@pytest.mark.parametrize("code", FORMS)
def test_a_country_draws_every_kind_of_address(data, code):
    addresses = draws(load_country(code, data), 3000)
    assert_well_formed(addresses)
    assert {tag for x in addresses for tag in x.form.split()} >= set(FORMS[code].split())


def test_every_country_of_the_models_has_a_file():
    assert set(COUNTRIES) <= set(known_codes())


@pytest.mark.parametrize("code", known_codes())
def test_every_country_is_rendered_from_its_rules_alone(code):
    country, rng = load_country(code, None), Random(0)
    assert_well_formed(draws(country, 150))
    renderer = Renderer(None, [country])
    assert {renderer.example(rng).country for _ in range(150)} == {code, None}


def test_every_other_country_is_rendered_with_its_regions_habits():
    drawn = {x.code: draws(x, 60) for x in other_countries(COUNTRIES, None)}
    for addresses in drawn.values():
        assert_well_formed(addresses)
    assert {x.language for x in drawn["MA"]} == {"ar", "en", "fr"}
    assert any("villa" in x.form for x in drawn["AE"])


def test_a_territory_is_elsewhere_only_where_its_country_is():
    codes = {country.code for country in other_countries(["US"], None)}
    assert "PR" not in codes
    assert {"FR", "RE"} <= codes


@pytest.mark.parametrize("code", known_languages())
def test_every_language_names_people(code):
    people, rng = People(None, language(code).locales, language(code)), Random(3)
    for _ in range(100):
        for text in (people.write("recipient", rng), people.write("job", rng)):
            assert text and text == text.strip()
        email = people.write("email", rng)
        assert email.isascii() and email.count("@") == 1 and " " not in email


def test_a_file_of_one_line_takes_the_rest_from_the_country_table(tmp_path):
    row = {"street": "Kaivokatu", "house_number": "8", "city": "Oulu", "postcode": "90100"}
    country = country_of(tmp_path, "FI", 'language = "de"', **row)
    assert any(
        x.text.startswith("Kaivokatu 8\n") and x.text.endswith("90100 Oulu")
        for x in envelopes(country)
    )
    assert {"Suomi", "Finland", "FI"} <= set(country.names)
    assert any(country.phone(Random(seed)).startswith("+358") for seed in range(20))


def test_sources_are_edited_and_their_columns_relabelled(tmp_path):
    settings = """
real = 1
moved = 0
recased = 1
rules = '''
== layout
<@delivery>\\n[city <@city>] ([state <@state>]) [district <@district> County]
'''
places = [{ file = "rows" }]
[[sources]]
file = "es-*"
edits = [["city", ' \\d+', ""]]
parts = "[city <@city>][state <@county>]"
lines = ['(?P<street>\\D+), (?P<house_number>\\d+)']
"""
    row = {"street_line": "CALLE SOL, 4", "city": "UTRERA 12", "county": "SEVILLA"}
    [example] = envelopes(country_of(tmp_path, "ES", settings, **row), 1)
    expected = "[Calle Sol|street], [4|house_number]⏎[Utrera|city] ([Sevilla|state])"
    assert example[:2] == read_marked(expected)[:2]


def test_japanese_parts_run_together_and_are_romanized_too():
    examples = envelopes(load_country("JP", None), 400)
    touching = [
        x
        for x in examples
        if any(a.end == b.start for a, b in zip(x.spans, x.spans[1:], strict=False))
    ]
    assert len(touching) > 100
    assert sum(x.text.isascii() for x in examples) > 40


def test_a_users_own_module_is_a_country(data, tmp_path, monkeypatch):
    (tmp_path / "xy.py").write_text(MODULE, encoding="utf-8")
    monkeypatch.setattr(trainer.countries, "__path__", [*trainer.countries.__path__, str(tmp_path)])
    monkeypatch.setitem(sys.modules, "trainer.countries.xy", None)
    del sys.modules["trainer.countries.xy"]
    renderer, rng = Renderer(data, ["XY"]), Random(0)
    texts = [renderer.example(rng).text for _ in range(400)]
    assert sum("Hafnargata" in text for text in texts) > 100
    assert renderer.gazetteer()["town"] == ["Vík"]


def test_a_seed_fixes_the_draws(data):
    assert draws(load_country("US", data), 50) == draws(load_country("US", data), 50)


def test_the_gazetteer_knows_short_forms_and_leaves_out_firms(data):
    american = load_country("US", data).gazetteer()
    assert {"West Haddon", "Fort Alder", "Ft Alder"} <= set(american["town"])
    assert "St Orrin MN" in american["town_region"]
    communes = list(load_country("FR", data).gazetteer()["town"])
    assert communes.index("Port-Céran") < communes.index("St-Aubrac-sur-Lène")
    towns = list(load_country("DE", data).gazetteer()["town"])
    assert "Neuhafen am Main" in towns
    assert not any("GmbH" in town for town in towns)


@pytest.mark.parametrize(
    ("marked", "roles"),
    [
        ("[Unit 7|unit]/[9|house_number] [Elm St|street]", ["street"]),
        ("[7|unit], [9|house_number] [Elm St|street]", ["street"]),
        ("[Unit 7|unit], [9|house_number] [Elm St|street]", ["unit", "street"]),
        ("[Ash St|street] and [Elm St|street], [Lyon|city] [Cedex|cedex]", ["street", "city"]),
        (
            "[東京都|state][港区|city][芝一丁目|street][2番|house_number]",
            ["state", "city", "street"],
        ),
        ("[Recife|city]/[PE|state]⏎CEP [50010-000|postcode]", ["city", "state", "postcode"]),
    ],
)
def test_what_means_nothing_apart_makes_one_block(marked, roles):
    example = read_marked(marked)
    blocks = to_blocks(pieces_of(example))
    assert [block.role for block in blocks] == roles
    assert assemble(join(blocks, NEWLINE), None)[:2] == example[:2]


def test_natural_case():
    words = language("en").words
    cased = natural_case(
        "21ST ST NW, MCKAY'S OF PO BOX 4B", words["capitals"], words["small_words"]
    )
    assert cased == "21st St NW, McKay's of PO Box 4B"


@pytest.mark.parametrize(
    ("code", "when", "street", "some", "always"),
    [
        ("en", "respelt", "North Street", {"North St", "North St.", "North Street"}, "North "),
        ("en", "searched", "N Elm St.", {"N Elm"}, "N Elm"),
        ("en", "searched", "K Street", {"K Street"}, "K Street"),
        ("fr", "searched", "rue Victor Hugo", {"Victor Hugo"}, "Victor Hugo"),
        ("de", "respelt", "Mühlstraße", {"Mühlstr.", "Muehlstrasse"}, "hl"),
    ],
)
def test_a_street_is_respelt_but_keeps_its_name(code, when, street, some, always):
    rng, spellings = Random(0), set()
    for _ in range(400):
        text = street
        for respelling in language(code).respellings[when, "street"]:
            text = respelling.apply(text, rng)
        spellings.add(text)
    assert some <= spellings
    assert all(always in spelling for spelling in spellings)
