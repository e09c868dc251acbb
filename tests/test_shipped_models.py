"""The shipped weights: their sizes, their records, and a few cases of each kind of fault."""

import hashlib
import json
from functools import cache
from pathlib import Path

import brotli
import pytest
from marked_text import read_marked

from letterslot import Parser
from letterslot.asset import read_asset
from letterslot.weights import read_model
from trainer.evaluation.match import is_right
from trainer.evaluation.report import bracket
from trainer.evaluation.scores import accuracies, run_sets
from trainer.evaluation.sets import read_sets

WEIGHTS = Path(__file__).parents[1] / "weights"
MOST_BYTES = {"standard": 1_500_000, "large": 8_000_000, "tiny-us": 53_353, "tiny-fr": 53_353}
WRITTEN = read_sets(Path(__file__).parent / "written/dev", ("US", "FR", "GB", "CA", "AU", "DE"))

parser = cache(Parser)


def read_cases():
    """In the files of `cases/`, a line that opens with `#` names the kind of those below it."""
    for path in sorted((Path(__file__).parent / "cases").glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("# "):
                kind = f"{path.stem}: {line[2:]}"
            else:
                yield pytest.param(read_marked(line), id=kind)


@pytest.mark.parametrize("example", list(read_cases()))
@pytest.mark.parametrize("model", ["standard", "large"])
def test_every_part_is_right(model, example):
    result = parser(model).parse(example.text)
    assert is_right(example, result, "exact"), bracket(example.text, result.parts)


@pytest.mark.parametrize("labelled", WRITTEN, ids=lambda labelled: labelled.name)
def test_nine_in_ten_of_each_written_set_are_right(labelled):
    outcomes = run_sets(read_asset(read_model("standard")), [labelled])
    assert accuracies(outcomes)[labelled.name] >= 90


@pytest.mark.parametrize(
    ("model", "marked"),
    [
        ("tiny-us", "[72|house_number] [Oak Hill Rd|street] [Apt 2|unit] [Keene|city] [NH|state]"),
        ("tiny-fr", "[14 bis|house_number] [rue des Lilas|street] [37000|postcode] [Tours|city]"),
    ],
)
def test_a_tiny_model_parses_its_country(model, marked):
    example = read_marked(marked)
    assert is_right(example, parser(model).parse(example.text), "exact")


@pytest.mark.parametrize("model", ["tiny-us", "tiny-fr"])
def test_a_tiny_model_splits_an_address_from_elsewhere_and_claims_no_country(model):
    example = read_marked(
        "[Königstraße|street] [9|house_number], [70173|postcode] [Stuttgart|city]"
    )
    result = parser(model).parse(example.text)
    assert is_right(example, result, "exact")
    assert result.country is None


@pytest.mark.parametrize(
    ("text", "country"),
    [
        ("9 King Street, Truro TR1 2RQ", "GB"),
        ("9 King Street, Hobart TAS 7000", "AU"),
        ("9 King Street, Halifax NS B3H 2R1", "CA"),
        ("9 King Street, Dover, DE 19901", "US"),
        ("9 rue Royale, 59800 Lille", "FR"),
        ("Königstraße 9, 70173 Stuttgart", "DE"),
        ("Paseo de la Castellana 89, 28046 Madrid", "ES"),
        ("Prinsengracht 263, 1016 GV Amsterdam", "NL"),
        ("東京都千代田区丸の内1-7-1", "JP"),
    ],
)
def test_a_clear_address_overrules_a_wrong_hint(text, country):
    wrong = "FR" if country == "US" else "US"
    assert parser("standard").parse(text, country=wrong).country == country


@pytest.mark.parametrize("country", ["US", "GB", "CA", "AU"])
def test_a_hint_settles_an_address_that_could_be_anywhere(country):
    assert parser("standard").parse("9 King Street", country=country).country == country


@pytest.mark.parametrize("model", MOST_BYTES)
def test_an_asset_is_within_its_size_and_matches_its_record(model):
    packed = (WEIGHTS / f"{model}.bin.br").read_bytes()
    record = json.loads((WEIGHTS / f"{model}.json").read_text())
    assert record["bytes"] == len(packed) <= MOST_BYTES[model]
    assert record["sha256"] == hashlib.sha256(brotli.decompress(packed)).hexdigest()
