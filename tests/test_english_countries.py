from random import Random

import pytest

from letterslot.labels import LABELS
from tests.marked_text import read_marked
from tests.sample_data import write_sample_data
from trainer.countries import load_country
from trainer.countries.english.blocks import to_blocks
from trainer.countries.english.spelling import natural_case, respell_street
from trainer.example import COARSE_LABELS, assemble

FORMS = {
    "US": "real unit grid highway rural_route military puerto_rico corner hyphenated typeless",
    "CA": "real unit_hyphen prairie rural_route quebec quebec_box",
    "AU": "real unit_slash lot parcel_locker corner",
    "GB": "real flat scottish_flat house_name estate bfpo",
}

LINES = {
    "US": [
        "[88|house_number] [N. Alder St.|street], [Apt. 4F|unit]",
        "[901|house_number] [W. Kimball|street]",
        "[77|house_number] [FERN ST|street] [512|unit]",
        "[210 1/2|house_number] [Pine Ave SW|street] [2nd Floor|unit] [Rm 8|unit]",
        "[W204 N7710|house_number] [Quarry Dr|street]",
        "[415|house_number] [E 1300 S|street]",
        "[6120|house_number] [Ohio Highway 7|street]",
        "[52|house_number] [County Road #9|street]",
        "[330|house_number] [County Road JJ|street]",
        "[19|house_number] [Avenue K|street]",
        "[HC 61 Box 12A|po_box]",
        "[Unit 41200 Box 88|po_box]",
        "[Two|house_number] [Ferry Plaza|street] [P.O. Box 7|po_box]",
        "Corner of [Ash|street] & [Vine Streets|street]",
        "[Grace Baptist Church|organization] [14|house_number] [Mill Rd|street]",
        "[700|house_number] [Barbour Road 55|line]",
        "[212 Whitlock Hall|line]",
        "[9|house_number] [Elm St|street] [Suite 100 North|line]",
    ],
    "CA": [
        "[12|unit]-[480|house_number] [Birch St E|street]",
        "[4710|house_number] - [48 Avenue|street]",
        "[305|unit]-[9920|house_number] [104 St NW|street]",
        "[6|unit]-[1840|house_number], [rue des Saules|street]",
        "[240|house_number], [4e Avenue|street]",
        "[PO Box 31 Stn Main|po_box]",
        "[14-16 Birch St|line]",
    ],
    "AU": [
        "[3|unit]/[41-45|house_number] [Acacia Pde|street]",
        "[LEVEL 2|unit] [18|house_number] [GUM ST|street]",
        "[Lot 70|unit] [Dingo Creek Rd|street]",
        "[WATTLE RESERVE|name] [KOALA ROAD|street]",
    ],
    "GB": [
        "[Flat 2/1|unit], [9|house_number] [Kelvin Gardens|street]",
        "[12/14|house_number] [Sheep Street|street]",
        "[Unit 6|unit], [Moor End Trading Estate|locality]",
        "[Alder House|building], [3a|house_number] [Westgate|street]",
    ],
}


@pytest.fixture(scope="module")
def countries(tmp_path_factory):
    data = write_sample_data(tmp_path_factory.mktemp("data"))
    return {code: load_country(code, data) for code in FORMS}


@pytest.mark.parametrize(("code", "marked"), [(c, line) for c in LINES for line in LINES[c]])
def test_splits_what_is_certain_and_leaves_the_rest_coarse(countries, code, marked):
    expected = read_marked(marked, code)
    assert assemble(countries[code].split(expected.text), code) == expected


@pytest.mark.parametrize("code", FORMS)
def test_splitting_loses_no_letter_or_digit(countries, code):
    rng = Random(1)
    words = ["12", "4B", "-", "/", ",", "#", "&", "(", "St", "N", "Unit", "Box", "Cnr", "Hall", "."]
    for _ in range(1500):
        line = "".join(rng.choice(words) + rng.choice(("", " ", " ")) for _ in range(6))
        joined = "".join(text for text, _ in countries[code].split(line))
        assert list(filter(str.isalnum, joined)) == list(filter(str.isalnum, line))


@pytest.mark.parametrize("code", FORMS)
def test_addresses_are_well_formed_and_of_every_kind(countries, code):
    rng = Random(2)
    addresses = [countries[code].address(rng) for _ in range(4000)]
    assert set(FORMS[code].split()) <= {address.form for address in addresses}
    for text, label in (p for a in addresses for block in a.blocks for p in block.pieces):
        assert not set(text) & set("[]<>{}$\n")
        if label:
            assert label in LABELS or label in COARSE_LABELS
            assert text and text == text.strip()


@pytest.mark.parametrize("code", FORMS)
def test_a_seed_fixes_the_draws(countries, code):
    def draws(seed):
        rng, country = Random(seed), countries[code]
        return [
            (country.address(rng), country.organization(rng), country.phone(rng)) for _ in range(50)
        ]

    assert draws(3) == draws(3) != draws(4)


def test_gazetteer_puts_big_towns_first_and_knows_short_forms(countries):
    gazetteer = countries["US"].gazetteer()
    assert list(gazetteer["us"])[:3] == ["West Haddon", "Fort Alder", "Ft Alder"]
    assert "St Orrin MN" in gazetteer["us_state"]


def test_a_glued_unit_stays_with_its_street_and_a_named_one_does_not():
    def roles(gap, unit):
        pieces = [(unit, "unit"), (gap, ""), ("9", "house_number"), (" ", ""), ("A St", "street")]
        return [block.role for block in to_blocks(pieces)]

    assert roles("/", "Unit 7") == roles(", ", "7") == ["street"]
    assert roles(", ", "Unit 7") == ["unit", "street"]


def test_natural_case():
    assert natural_case("21ST ST NW, MCKAY'S OF PO BOX 4B") == "21st St NW, McKay's of PO Box 4B"


def test_respelling_keeps_a_direction_that_is_the_name():
    rng = Random(5)
    spellings = {respell_street(rng, "North Street") for _ in range(100)}
    assert {"North St", "North St.", "North Street"} <= spellings
    assert all(spelling.startswith("North ") for spelling in spellings)
