"""`country` and `country_confidence`, on scores that are written rather than learned."""

import copy
import pickle

import numpy as np
import pytest
from marked_text import read_marked
from toy_models import toy_model

from letterslot import Parser, Result
from letterslot.architecture import ADDRESS_VOTE
from letterslot.asset import Calibration, read_asset
from letterslot.encode import encode, find_hint_row
from letterslot.labels import TAGS
from letterslot.records import NO_HINT_ROWS
from letterslot.spans import find_spans
from trainer.batches import allowed_tags

WORLDLY = read_asset(toy_model(countries=("US", "FR", "ZZ")))
PROVINCIAL = read_asset(toy_model(countries=("US", "FR", "DE")))


def parse(marked, chances, asset=WORLDLY, outside_chances=None, margin=9.0):
    """As by a model that is sure of the marked parts, and gives the countries these chances."""
    example = read_marked(marked)
    batch = encode([example.text], asset)
    tags = allowed_tags([example], batch.tokens)[:, None] >> np.arange(TAGS) & 1
    votes = np.log(np.where(tags[:, :1], outside_chances or chances, chances))
    scores = np.hstack([margin * tags, np.ones((len(tags), 1)), votes]).astype(np.float32)
    assert votes.shape[1] == scores.shape[1] - ADDRESS_VOTE - 1
    return find_spans(batch, scores, asset).results()[0]


def country_of(*arguments, **options):
    result = parse(*arguments, **options)
    return result.country, result.country_confidence


def test_the_guess_comes_with_its_chance_and_elsewhere_is_no_country():
    assert country_of("[Rye|city]", [0.7, 0.2, 0.1]) == ("US", 0.7)
    assert country_of("[Rye|city]", [0.3, 0.4, 0.3]) == ("FR", 0.4)
    assert country_of("[Rye|city]", [0.3, 0.3, 0.4]) == (None, None)
    assert country_of("[Rye|city]", [0.3, 0.4, 0.3], PROVINCIAL) == (None, None)


def test_the_chance_is_calibrated():
    cooled = WORLDLY._replace(calibration=Calibration(country_scale=0.5))
    assert country_of("[Rye|city]", [16 / 18, 1 / 18, 1 / 18], cooled) == ("US", 0.6667)


def test_the_prose_around_an_address_does_not_drown_its_votes():
    marked = "so do come and see us all in [Le Mans|city] one day soon"
    assert country_of(marked, [0.05, 0.9, 0.05], outside_chances=[0.6, 0.2, 0.2])[0] == "FR"


@pytest.mark.parametrize("asset", [WORLDLY, PROVINCIAL], ids=["with ZZ", "without"])
@pytest.mark.parametrize(
    ("name", "code"), [("Schweiz", "CH"), ("nl", "NL"), ("日本", "JP"), ("Espa&ntilde;a", "ES")]
)
def test_a_named_country_wins(asset, name, code):
    country, sure = country_of(f"[Rye|city], [{name}|country]", [0.98, 0.01, 0.01], asset)
    assert country == code and sure > 0.9


def test_a_name_of_no_country_leaves_the_guess():
    assert country_of("[Rye|city], [Erewhon|country]", [0.7, 0.2, 0.1]) == ("US", 0.7)


@pytest.mark.parametrize(("name", "code"), [("CA", "CA"), ("Georgia", "GE"), ("DE", "DE")])
def test_a_name_that_is_a_state_of_the_guessed_country_is_doubted(name, code):
    marked = f"[Rye|city], [{name}|country]"
    country, sure = country_of(marked, [0.998, 0.001, 0.001], margin=7.0)
    assert country == code and sure < 0.5
    assert country_of(marked, [0.001, 0.001, 0.998], margin=7.0)[1] > 0.9


def test_of_two_countries_the_first_is_given_without_confidence():
    marked = "[Rye|city] [USA|country] or [Pau|city] [France|country]"
    country, sure = country_of(marked, [0.3, 0.6, 0.1])
    assert country == "US" and sure <= 0.5


@pytest.mark.parametrize(
    ("first", "second", "code"), [("Jersey", "UK", "JE"), ("France", "Martinique", "MQ")]
)
def test_a_territory_beside_its_country_is_sure(first, second, code):
    country, sure = country_of(
        f"[Rye|city], [{first}|country], [{second}|country]", [0.1, 0.1, 0.8]
    )
    assert country == code and sure > 0.9


def test_elsewhere_is_the_hint_for_an_unknown_country_and_is_not_listed(tmp_path):
    assert find_hint_row(WORLDLY, "NZ") == NO_HINT_ROWS[2] + 3
    assert find_hint_row(PROVINCIAL, "NZ") == find_hint_row(WORLDLY, None) == NO_HINT_ROWS[2]
    (tmp_path / "model.bin").write_bytes(toy_model(countries=WORLDLY.countries))
    assert Parser(tmp_path / "model.bin").countries == ("US", "FR")


def test_a_result_is_still_a_named_tuple_of_seven_and_keeps_the_confidence():
    result = parse("[Rye|city]", [0.7, 0.2, 0.1])
    assert len(result) == len(result._asdict()) == len(Result._fields) == 7
    assert result == tuple(result) == Result._make(result) and repr(result).startswith("Result(")
    assert result.to_dict()["countryConfidence"] == 0.7
    for kept in (pickle.loads(pickle.dumps(result)), copy.copy(result), result._replace(text="")):
        assert type(kept) is Result and kept.country_confidence == 0.7
    assert result._replace(country="FR").country_confidence is None
    assert result._replace(country="FR", country_confidence=1).country_confidence == 1
    with pytest.raises(AttributeError):
        result.country_confidence = 1
