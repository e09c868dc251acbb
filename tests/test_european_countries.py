from random import Random

import pytest

from letterslot.labels import LABELS
from tests.sample_data import write_sample_data
from trainer.countries import load_country
from trainer.countries.french import spelling as french_spelling
from trainer.countries.french import splitter as french
from trainer.countries.german import splitter as german
from trainer.example import COARSE_LABELS
from trainer.render.people import People


def marked(blocks):
    """Blocks as text, each part written `[text|label]`."""
    return "".join(
        (block.glue or "") + "".join(f"[{t}|{label}]" if label else t for t, label in block.pieces)
        for block in blocks
    )


def unmarked(expected):
    return "".join(part.partition("|")[0] for part in expected.replace("[", "]").split("]"))


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    write_sample_data(folder)
    return folder


@pytest.fixture(scope="module", params=["FR", "DE"])
def country(request, data):
    return load_country(request.param, data)


@pytest.mark.parametrize(
    "expected",
    [
        "[7 ter|house_number], [rue des Saules|street]",
        "[3B|house_number] [AV DU 11 NOVEMBRE 1918|street]",
        "[12|house_number] [R DE LA PLACE|street]",
        "[40-42|house_number] [bd du 3e Génie|street] - [CS 51234|po_box]",
        "[6|house_number] [Grand'Rue|street]",
        "[210|house_number] [RN 12|street]",
        "[8|house_number] [les Granges|street]",
        "[Les Granges|locality]",
        "[Lieu-dit le Bourg|locality]",
        "[ZI Nord|locality] [5|house_number] [rue Ampère|street] [BP 9|po_box]",
        "[Résidence du Parc|building] [Bât. D|unit] [Appt 4|unit]",
        "[Hôtel de Ville|name]",
        "[Ferme des Pins|line]",
        "[Rue Neuve|street]",
        "[Route de Dole (RD 5)|line]",
        "[RD 40|street] [Aire des Pins|locality]",
        "[9|house_number] [rue Neuve face au stade|line]",
        "[1200|house_number], [boul. Laurier Ouest|street], [bureau 300|unit]",
    ],
)
def test_french_lines_are_split_only_where_certain(expected):
    assert marked(french.split_line(unmarked(expected))) == expected


def test_a_cedex_is_split_from_its_town():
    pieces = french.split_city("ST LO CEDEX 9")
    assert pieces == [("ST LO", "city"), (" ", ""), ("CEDEX 9", "cedex")]


def test_french_names_go_to_the_postal_norm_and_back():
    assert french_spelling.postal_norm("Sainte-Foy-l'Argentière") == "STE FOY L ARGENTIERE"
    assert french_spelling.proper_case("PLACE DE L EGLISE") == "Place de l'Eglise"


@pytest.mark.parametrize(
    "expected",
    [
        "[Lindenstr.|street][9|house_number]",
        "[Am Alten Wehr|street] [12 b|house_number]",
        "[Uferweg|street] [31/2|house_number]",
        "[Straße des 17. Juni|street] [100-104|house_number]",
        "[Straße der Jugend|street] [4|house_number]",
        "[Am Roten Haus|street] [9|house_number]",
        "[Kranichweg|street] [3|house_number], [Haus C|unit]",
        "[Dorfring|street] [8|house_number]; [OT Oberau|locality]",
        "[Seestraße|street]/[Am Markt|street]",
        "[An der B 96|street]",
        "[Postfach 11 20|po_box]",
        "[Raststätte Tannfeld Ost|line]",
    ],
)
def test_german_lines_are_split_only_where_certain(expected):
    assert marked(german.split_line(unmarked(expected))) == expected


def test_a_marked_ortsteil_is_split_from_its_town_but_an_epithet_is_not():
    assert (
        marked(german.split_city("Tannfeld/OT Oberau")) == " [Tannfeld|city]/[OT Oberau|locality]"
    )
    assert marked(german.split_city("Neuhafen a. Main")) == " [Neuhafen a. Main|city]"


def test_parts_are_trimmed_and_end_on_token_boundaries(country):
    rng = Random(1)
    for _ in range(4000):
        for block in country.address(rng).blocks:
            before = ""
            for text, label in block.pieces:
                if label:
                    assert label in LABELS or label in COARSE_LABELS
                    assert text and text == text.strip() and "{" not in text, block
                edge = before[-1:] + text[:1]
                assert len(edge) < 2 or not (edge.isalpha() or edge.isdigit()), block
                before += text


def test_every_kind_of_address_is_drawn(country):
    kinds = {
        "FR": "real query cedex box lieu_dit numbered_place zone residence flat floor road corner",
        "DE": "real box packstation ortsteil floor wing with_flat square corner building",
    }
    rng = Random(2)
    drawn = {tag for _ in range(3000) for tag in country.address(rng).form.split()}
    assert drawn >= set(kinds[country.code].split())


def test_a_seed_fixes_the_draws(country):
    def draws(rng):
        return [
            (country.address(rng), country.organization(rng), country.phone(rng))
            for _ in range(300)
        ]

    assert draws(Random(3)) == draws(Random(3)) != draws(Random(4))


def test_gazetteers_rank_towns_and_leave_out_firms(data):
    communes = list(load_country("FR", data).gazetteer()["fr"])
    assert communes.index("Port-Céran") < communes.index("St-Aubrac-sur-Lène")
    towns = list(load_country("DE", data).gazetteer()["de"])
    assert {"Neuhafen am Main", "Neuhafen", "Oberau"} <= set(towns)
    assert not any("GmbH" in town for town in towns)


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_people_fill_every_slot(data, language):
    people = People(data, ["en_US", "fr_FR", "de_DE"])
    rng = Random(5)
    for _ in range(1500):
        for text in (people.recipient(rng, language), people.job(rng, language)):
            assert text and text == text.strip() and "{" not in text
        email = people.email(rng)
        assert email.isascii() and email.count("@") == 1 and " " not in email
