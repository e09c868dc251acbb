import os
import re
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from sample_data import write_sample_data

from letterslot.labels import LABELS
from letterslot.tokens import tokenize
from trainer.address import Address, Block
from trainer.census import run_census
from trainer.countries import load_country
from trainer.evaluation.report import bracket
from trainer.example import COARSE_LABELS, Example, Span, assemble, pieces_of, plain_text
from trainer.languages import known_languages, language
from trainer.render import settings
from trainer.render.blocks import COMMA, blur_lone_areas, hard_wrapped, join, select
from trainer.render.noise import keep_apart
from trainer.render.noise.kinds import KINDS
from trainer.render.noise.words import misspell
from trainer.render.renderer import Renderer
from trainer.render.settings import FORMS

SAMPLED = ("US", "FR", "GB", "CA", "AU", "DE", "NL", "JP")


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return write_sample_data(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="module")
def renderer(data):
    return Renderer(data, SAMPLED)


@pytest.fixture(scope="module")
def examples(renderer):
    rng = Random(0)
    return [renderer.example(rng) for _ in range(12_000)]


def tagged(examples, tag):
    found = [example for example in examples if tag in example.form.split()]
    assert found, tag
    return found


def parts(example, label):
    return [example.text[span.start : span.end] for span in example.spans if span.label == label]


def share(examples, holds):
    return sum(bool(holds(example)) for example in examples) / len(examples)


def test_spans_are_ordered_and_on_token_edges(examples):
    tokens = tokenize([example.text for example in examples])
    for index, example in enumerate(examples):
        own = slice(*tokens.offsets[index : index + 2])
        starts = set(tokens.starts[own] - tokens.bases[index])
        ends = set(tokens.ends[own] - tokens.bases[index])
        assert starts, example
        assert all(one.end <= other.start for one, other in pairwise(example.spans)), example
        for start, end, label in example.spans:
            assert start < end and start in starts and end in ends, bracket(
                example.text, example.spans
            )
            assert label in LABELS or label in COARSE_LABELS


def test_only_addresses_have_parts_and_a_country(examples):
    for example in examples:
        assert example.is_address == bool(example.spans) == bool(example.country), example
        assert example.is_address != example.form.startswith("non_address")


def test_no_notation_leaks_into_the_text(examples):
    leaks = [
        e.text for e in examples if re.search(r"[\U000f0000-\U000f00ff¶]|<@|\{\d+% |\{~", e.text)
    ]
    assert not leaks


def test_every_form_comes_at_its_share(examples):
    drawn = Counter(tuple(example.form.split()[:2]) for example in examples)
    assert sum(form.share for form in FORMS.values()) == pytest.approx(100)
    for name, form in FORMS.items():
        expected = len(examples) * form.share / 100
        assert drawn[form.family, name] == pytest.approx(expected, abs=5 * expected**0.5), name


def test_every_label_country_and_noise_occurs(examples):
    assert {span.label for example in examples for span in example.spans} >= set(LABELS)
    assert {example.country for example in examples} == {*SAMPLED, None}
    tags = {tag for example in examples for tag in example.form.split()}
    assert tags >= {"typed", "cut_off", "two_addresses", *KINDS}


@pytest.mark.parametrize("family", ["plain", "partial", "paste", "prose", "non_address"])
def test_each_case_reaches_each_family(examples, family):
    found = tagged(examples, family)
    assert share(found, lambda example: example.text.islower()) > 0.04
    assert share(found, lambda example: example.text.isupper()) > 0.03
    assert share(found, lambda e: not e.text.islower() and not e.text.isupper()) > 0.4


def test_map_data_is_lower_case_and_often_ends_in_its_country_code(examples):
    found = tagged(examples, "map")
    assert (
        share(found, lambda e: e.text.islower() and parts(e, "country") == [e.country.lower()])
        > 0.35
    )


def test_shuffles_put_the_street_after_the_city(examples):
    def city_first(example):
        labels = [span.label for span in example.spans]
        return "city" in labels and "street" in labels[labels.index("city") :]

    assert share(tagged(examples, "shuffled"), city_first) > 0.25
    small_to_large = [example for example in tagged(examples, "commas") if example.country != "JP"]
    assert share(small_to_large, city_first) < 0.02


def test_captioned_fields_mostly_end_their_lines(examples):
    def on_own_line(example):
        return any(
            span.label == "city" and example.text[span.end :][:1] == "\n" for span in example.spans
        )

    assert share(tagged(examples, "captioned"), on_own_line) > 0.25


def test_a_british_nation_is_a_country_even_before_uk(data):
    renderer, rng = Renderer(data, ["GB"]), Random(0)
    examples = [renderer.example(rng) for _ in range(3000)]
    assert not any("England" in parts(example, "state") for example in examples)
    assert any({"England", "UK"} <= {*parts(example, "country")} for example in examples)


def test_a_seed_gives_the_same_examples_in_any_process(data, renderer):
    script = (
        "import pathlib, random, sys; from trainer.render.renderer import Renderer;"
        "renderer = Renderer(pathlib.Path(sys.argv[1]), sys.argv[2:]); rng = random.Random(5);"
        "print(ascii([renderer.example(rng) for _ in range(500)]))"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", script, data, *SAMPLED]
    printed = subprocess.check_output(command, env=environment, text=True)
    rng = Random(5)
    assert printed.strip() == ascii([renderer.example(rng) for _ in range(500)])


def test_hard_wrapping_breaks_inside_a_name_but_not_inside_a_phone_number():
    pieces = [("Write to ", ""), ("Acme Tool Works", "organization"), (" on ", "")]
    assert hard_wrapped([*pieces, ("01632 960 123 45", "phone")], 20) == [
        ("Write to ", ""),
        ("Acme Tool\nWorks", "organization"),
        (" on ", ""),
        ("01632 960 123 45", "phone"),
    ]


def test_gazetteer_holds_places_and_people_once_each(renderer):
    gazetteer = renderer.gazetteer()
    assert {"town", "neighbourhood", "region", "country", "given", "family"} <= set(gazetteer)
    assert all(names and len(names) == len(set(names)) for names in gazetteer.values())


@pytest.mark.parametrize("code", known_languages())
def test_a_care_of_marker_is_inside_its_part(code):
    def slot(name):
        return [("Acme", "organization")] if name == "organization" else [("Ada Lee", "recipient")]

    rng = Random(0)
    for _ in range(40):
        [(text, label)] = language(code).paste.pieces("<care_of>", rng, slot)
        assert ("Acme" if label == "organization" else "Ada Lee") in text


@pytest.mark.parametrize(
    ("one", "other", "text"),
    [
        ("Elm St", "boise", "Elm St boise"),
        ("Elm St", "Boise", "Elm StBoise"),
        ("千代田区", "丸の内", "千代田区丸の内"),
        ("Apt 4", "83702", "Apt 4 83702"),
        ("Cite\u0301", "lyon", "Cite\u0301 lyon"),
        ("Apt 4", "Boise", "Apt 4Boise"),
        ("Elm St.", "Boise", "Elm St.Boise"),
    ],
)
def test_parts_touch_only_where_tokens_do(one, other, text):
    assert plain_text(keep_apart([(one, "street"), ("", ""), (other, "city")])) == text


def test_a_block_takes_over_the_line_of_a_dropped_one():
    blocks = [
        Block("street", [("rue Haute", "street")]),
        Block("postcode", [("89130", "postcode")]),
        Block("city", [("Toucy", "city")], " "),
    ]
    assert plain_text(join(select(blocks, ("street", "city")), COMMA)) == "rue Haute, Toucy"


def test_a_locality_without_its_city_may_be_either():
    village, town = Block("locality", [("Wick", "locality")]), Block("city", [("Bath", "city")])
    assert blur_lone_areas([village], ())[0].pieces == [("Wick", "place")]
    assert blur_lone_areas([village, town], ()) == [village, town]


def test_a_lone_region_with_a_towns_name_may_be_that_town():
    lugo, galicia = (Block("state", [(name, "state")]) for name in ("LUGO", "Galicia"))
    assert blur_lone_areas([lugo], {"lugo"})[0].pieces == [("LUGO", "area")]
    assert blur_lone_areas([galicia], {"lugo"}) == [galicia]


@pytest.mark.parametrize(("gap", "streets"), [(", ", ["Elm St, NW"]), (" & ", ["Elm St", "NW"])])
def test_a_typed_street_is_whole_and_an_intersection_is_two(gap, streets):
    text = f"Elm St{gap}NW"
    example = Example(text, [Span(0, 6, "street"), Span(len(text) - 2, len(text), "street")], "US")
    assert parts(assemble(pieces_of(example), "US"), "street") == streets


def test_a_misspelling_changes_one_word_and_no_number():
    rng = Random(0)
    slips = [misspell("12 Maple Ave", rng, language("en")).split(" ") for _ in range(200)]
    assert all(number == "12" and word.istitle() and kind == "Ave" for number, word, kind in slips)
    assert len({word for _, word, _ in slips}) > 30


def test_a_typo_keeps_to_the_words_alphabet():
    rng = Random(0)
    slips = {misspell("Садовая", rng, language("en")) for _ in range(200)}
    assert len(slips) > 20 and all(re.fullmatch("[а-я]+", slip.lower()) for slip in slips)


def test_elsewhere_is_the_countries_that_are_not_named(data):
    renderer, rng = Renderer(data, ["US", "ZZ"]), Random(0)
    drawn = Counter(renderer.example(rng).country for _ in range(1500))
    assert {"US", "FR", "DE"} <= set(drawn)
    assert 0.03 < 1 - (drawn["US"] + drawn[None]) / drawn.total() < 0.11


def test_census_counts_and_shows_one_form(data, capsys):
    run_census(data, ["FR"], 600, seed=1, samples=3, form="paste signature")
    out = capsys.readouterr().out
    total = re.search(r"^FR +(\d+) +100\.0$", out, re.MULTILINE)[1]
    assert re.search(rf"^signature +{total} +100\.0 +100\.0$", out, re.MULTILINE)
    assert re.search(r"^recipient +\d+", out, re.MULTILINE)
    assert len(re.findall(r"^FR: paste signature.*\n.*\|recipient\]", out, re.MULTILINE)) == 3


def test_census_names_a_form_that_never_comes(data):
    with pytest.raises(ValueError, match="'telegram'"):
        run_census(data, ["DE"], 20, seed=1, samples=0, form="telegram")


def test_the_renderer_and_its_odds_use_the_same_names():
    folder = Path(settings.__file__).parent
    source = "".join(path.read_text("utf-8") for path in folder.rglob("*.py"))

    def named(opening):
        return set(re.findall(rf'(?:{opening})"(\w+)"', source))

    assert named(r"happens\(|CHANCES\[") == set(settings.CHANCES)
    assert named(r"choose\(|name_blocks\(") == set(settings.CHOICES)
    options = {option for choice in settings.CHOICES.values() for option in choice.items}
    assert named("case ") <= options


def test_an_address_of_nothing_but_its_countrys_name_is_drawn_again(data, monkeypatch):
    country, rng = load_country("US", data), Random(0)
    bare = Address([Block("state", [(country.names[0], "state")])], "name_alone")
    whole = country.address
    monkeypatch.setattr(country, "address", lambda rng: bare if rng.random() < 0.5 else whole(rng))
    renderer = Renderer(data, [country])
    assert not any("address:name_alone" in renderer.example(rng).form for _ in range(300))
