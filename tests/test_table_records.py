"""Shipping columns, doubts, corrections and duplicates."""

import pytest
from table_samples import FINDINGS, read, run_csv

import letterslot
from letterslot import Result, Span
from letterslot.postal.address import Address
from letterslot.postal.identity import Identity, Street
from letterslot.tables import TableError, duplicates
from letterslot.tables.assessment import Choices, assess, in_country
from letterslot.tables.corrections import corrected
from letterslot.tables.joining import Entry
from letterslot.tables.review import Review
from letterslot.tables.running_text import is_running_text, table_of_addresses

BOSTON = "123 Main Street, Boston MA 02110"
SALEM = "9 Elm Street, Salem MA 01970"


def column(*texts):
    return "address\n" + "".join(f"{text}\n" for text in texts)


def parsed(*parts, confidence=0.99, country="GB", sure=0.99):
    """From (label, text, confidence) triples."""
    text = ", ".join(raw for _, raw, _ in parts)
    spans = tuple(
        Span(x, raw, text.index(raw), text.index(raw) + len(raw), p) for x, raw, p in parts
    )
    result = Result("ok", text, spans[-2:], spans, country, confidence)
    return result._replace(country_confidence=sure)


def test_the_record_follows_the_released_columns_and_only_then_is_a_problem_a_doubt(tmp_path):
    table = column("123 main street, boston ma 02110", "12 Main St")
    before = run_csv(tmp_path, table)
    whole, partial = run_csv(tmp_path, table, "--standardize", "--duplicates")
    ours = [f"address_{key}" for key in Address._fields]
    assert list(whole) == [*before[0], *ours, "duplicate_group"]
    assert (whole["address_line1"], whole["parsed_status"]) == ("123 MAIN ST", "ok")
    assert "missing_city" in partial["address_problems"].split(", ")
    assert (before[1]["parsed_status"], partial["parsed_status"]) == ("ok", "doubtful")


def test_a_second_run_adds_columns_of_its_own(tmp_path):
    run_csv(tmp_path, column(BOSTON), "--address", "--duplicates")
    [row] = run_csv(tmp_path, (tmp_path / "out.csv").read_text(), "--address", "--duplicates")
    assert row["address2_label"] == row["address_label"] != ""
    assert list(row)[-1] == "duplicate2_group"


def test_duplicates_share_a_number_and_neighbours_do_not(tmp_path):
    flat = "123 Main Street Apt 4, Boston MA 02110"
    texts = [SALEM, BOSTON, flat, "125 Main Street, Boston MA 02110", "thanks", "thanks"]
    texts += ["123 MAIN ST, BOSTON, MA", "9 Elm St., Salem, Massachusetts 01970"]
    rows = run_csv(tmp_path, column(*texts), "--duplicates")
    assert [row["duplicate_group"] for row in rows] == ["1", "2", "", "", "", "", "2", "1"]
    assert "address_label" not in rows[0]


def test_rows_keep_their_order_and_groups_across_processes(tmp_path):
    texts = [f"{n % 1300 + 1} Main Street, Boston MA 02110" for n in range(2600)]
    rows = run_csv(tmp_path, column(*texts), "--duplicates", "--jobs", "2", "--model", "tiny-us")
    assert [row["parsed_street_address"] for row in rows] == [t.split(",")[0] for t in texts]
    assert [row["duplicate_group"] for row in rows] == [str(n % 1300 + 1) for n in range(2600)]


def test_a_correction_and_its_undoing_regroup_the_rows():
    review = Review(read(column(BOSTON, SALEM)), FINDINGS)
    labels = review.start([0], {"duplicates": True})["labels"]
    review.record([letterslot.parse(BOSTON), letterslot.parse(SALEM)])
    review.arrange("")
    typed = {"street_address": "123 Main St", "city": "Boston", "postcode": "02110"}
    review.correct(1, [typed.get(label, "") for label in labels], "US", letterslot.parse)
    assert [row["group"] for row in review.page(0, 9)["rows"]] == [1, 1]
    review.undo(1)
    assert [row["group"] for row in review.page(0, 9)["rows"]] == [0, 0]


def test_a_crowded_town_costs_each_row_a_bounded_number_of_comparisons(monkeypatch):
    compare, calls = duplicates.compare, []
    monkeypatch.setattr(duplicates, "compare", lambda *pair: calls.append(1) or compare(*pair))
    streets = [Street((f"a{n}",), key=f"a{n}") for n in range(1000)]
    found = duplicates.Duplicates()
    for postcode in ("", "LS1"):
        for street in streets:
            found.add(Identity("1", "", street, "", "leeds", "", "", postcode, "GB"))
    assert found.groups() == [*range(1, 1001)] * 2
    assert len(calls) < 25 * 2000


@pytest.mark.parametrize("slip", ["hzaelwood", "hazewlood", "hazelwod", "hazelwoods"])
def test_a_misspelt_duplicate_is_found_however_many_similar_addresses_lie_between(slip):
    def identity(name):
        return Identity("1", "", Street((name,), key=name), "", "leeds", "", "", "LS1", "GB")

    others = [f"ha{a}{a}{b}{b}wood" for a in "bcdfgkmnprs" for b in "aeiouybcdfg"]
    for names in ([*others, "hazelwood", slip], ["hazelwood", *others, slip]):
        found = duplicates.Duplicates()
        for name in names:
            found.add(identity(name))
        groups = found.groups()
        assert groups[-1] == groups[names.index("hazelwood")] != 0


@pytest.mark.parametrize(
    ("unsure", "choices", "status"),
    [
        ("building", Choices(), "ok"),
        ("building", Choices(address=True), "ok"),
        ("building", Choices(parts=True), "doubtful"),
        ("house_number", Choices(), "ok"),
        ("house_number", Choices(address=True), "doubtful"),
        ("city", Choices(), "doubtful"),
        ("a word with no label", Choices(), "doubtful"),
    ],
)
def test_doubt_is_about_the_columns_that_are_written(unsure, choices, status):
    parts = {"building": "Ivy Farm", "house_number": "9", "street": "Mill Lane", "city": "Leeds"}
    parts["postcode"] = "LS1 4AB"
    result = parsed(
        *((x, raw, 0.5 if x == unsure else 0.99) for x, raw in parts.items()), confidence=0.49
    )
    assert assess(Entry(result.text), result, choices).status == status


@pytest.mark.parametrize(
    ("guess", "sure", "code", "doubts"),
    [(None, None, "KE", ()), ("GB", 0.6, "KE", ()), ("GB", 0.99, "GB", ("other_country",))],
)
def test_a_rows_country_holds_unless_the_text_is_surely_of_another(guess, sure, code, doubts):
    result = parsed(("street", "Mill Lane", 1), ("city", "Thika", 1), country=guess, sure=sure)
    added = assess(Entry(result.text, "KE"), result, Choices())
    assert (added.country_code, added.doubts) == (code, doubts)


@pytest.mark.parametrize(("row", "guess", "code"), [("RE", "FR", "RE"), ("GB", "JE", "JE")])
def test_a_territory_is_not_another_country_than_its_own(row, guess, code):
    result = parsed(("street", "Mill Lane", 1), ("city", "St Paul", 1), country=guess, sure=0.99)
    added = assess(Entry(result.text, row), result, Choices())
    assert (added.country_code, added.doubts) == (code, ())


def test_the_confidence_decides_the_status_and_with_parts_is_the_parsers_own():
    result = parsed(("building", "Ivy Farm", 0.5), ("street", "Mill Lane", 0.9), confidence=0.45)
    fields, parts = (assess(Entry(result.text), result, Choices(parts=x)) for x in (False, True))
    assert (fields.confidence, fields.status) == (pytest.approx(0.9), "ok")
    assert (parts.confidence, parts.status) == (result.confidence, "doubtful")


def test_a_value_keeps_no_half_of_a_pair_of_quotes():
    result = parsed(("street_address", 'Rosebank", 4 Mill Lane', 1), ("city", "Leeds", 1))
    assert "Rosebank, 4 Mill Lane" in assess(Entry(result.text), result, Choices()).values


def test_a_correction_reaches_the_record():
    choices = Choices(address=True, duplicates=True)
    typed = {"street_address": "9 Elm Street", "city": "Salem", "state": "OR", "postcode": "97301"}
    values = [typed.get(label, "") for label in choices.labels]
    added = corrected(values, "usa", choices, letterslot.parse)
    expected = in_country(letterslot.parse("9 Elm Street, Salem OR 97301"), "US").address()
    assert (added.status, added.country_code, added.address) == ("checked", "US", expected)
    with pytest.raises(TableError, match="no country 'XX'"):
        corrected(values, "XX", choices, letterslot.parse)


@pytest.mark.parametrize(
    ("text", "running"),
    [
        (f"{BOSTON}\n{SALEM}\n", False),
        (f"{BOSTON}\nwill collect\nsee note\nnone\n", False),
        (f"Ann\t{BOSTON}\n", False),
        (
            "Ann Lee\n123 Main Street\nBoston MA 02110\n\nBo Chan\n9 Elm Street\nSalem MA 01970",
            True,
        ),
        (f"Hi Ann,\n\nWe have moved to {BOSTON} this week.\n\nSee you soon,\nBo", True),
        ("We hope to see you soon.\n" * 12 + f"\n{BOSTON}\n\n{SALEM}", True),
    ],
)
def test_a_running_text_is_told_from_a_list(text, running):
    assert is_running_text(text, read(text), FINDINGS, letterslot.extract) == running


def test_a_running_text_becomes_one_row_an_address():
    filler = "We look forward to seeing you again very soon.\n" * 60
    table, results = table_of_addresses(
        f"{filler}\n{BOSTON}\n\n{filler}\n{SALEM}", letterslot.extract
    )
    assert list(table.rows) == [[BOSTON], [SALEM]]
    assert [result.address().city for result in results] == ["Boston", "Salem"]
