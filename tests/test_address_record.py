"""`Result.address()`: whose parts it takes, its lines, its label and its problems."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from marked_address import address_of, marked, result_of

import letterslot
from letterslot.labels import LABELS
from letterslot.postal.address import PROBLEMS
from letterslot.postal.conventions import conventions
from letterslot.postal.countries import countries
from letterslot.postal.people import split_name
from letterslot.postal.words import DATA, language_file
from tools.country_table.sources import ADDITIONS

PINE = "[88|house_number] [Pine St|street], [Salem|city], [OR|state] [97301|postcode]"
ELM = "[5|house_number] [Elm Ave|street], [Rye|city], [NY|state] [10580|postcode]"


def test_a_whole_record():
    record = address_of(
        "Ship to: [Dr. Amy Lin|recipient]⏎[Acme LLC|organization]⏎[Apt 4B|unit], "
        "[88|house_number] [NW Pine St|street]⏎[Salem|city], [Oregon|state] [97301|postcode]⏎"
        "Fax: [503 555 0100|phone] Tel. [503 555 0101|phone] [a@example.com|email]⏎Gate code: 12",
        "US",
    )
    assert {key: value for key, value in record.to_dict().items() if value} == {
        "recipient": "Dr. Amy Lin",
        "given_name": "Amy",
        "family_name": "Lin",
        "organization": "Acme LLC",
        "phone": "503 555 0101",
        "email": "a@example.com",
        "line1": "88 NW Pine St",
        "line2": "Apt 4B",
        "house_number": "88",
        "street": "NW Pine St",
        "unit": "Apt 4B",
        "city": "Salem",
        "state": "Oregon",
        "postcode": "97301",
        "street_predirection": "NW",
        "street_name": "Pine",
        "street_type": "St",
        "unit_type": "Apt",
        "unit_number": "4B",
        "state_code": "OR",
        "country_code": "US",
        "label": "Dr. Amy Lin\nAcme LLC\n88 NW Pine St Apt 4B\nSalem, Oregon 97301",
        "building_key": "88|nwpine|salem",
        "key": "88|nwpine|salem|4b",
        "unparsed": ["Gate code: 12"],
    }


def test_only_an_ok_result_has_a_record_and_records_make_a_frame():
    assert letterslot.parse("").address() is None
    assert letterslot.parse("x" * 2001).to_dict(address=True)["address"] is None
    assert letterslot.parse("", assume_address=True).address().line1 == ""
    frame = pd.DataFrame([address_of(PINE, "US"), address_of(ELM, "US")])
    assert list(frame["state_code"]) == ["OR", "NY"]


@pytest.mark.parametrize(
    "text",
    [
        f"From: [Bob Stone|recipient] Ship to: [Amy Lin|recipient], {PINE}",
        f"From: [Bob Stone|recipient] <[b@example.com|email]>⏎⏎Ship to [Amy Lin|recipient], {PINE}",
        f"To: [Bob Stone|recipient]⏎Subject: gift⏎⏎[Amy Lin|recipient]⏎{PINE}",
        f"[Amy Lin|recipient]⏎{PINE}⏎⏎Thanks,⏎[Bob Stone|recipient]",
        f"Bill to: [Bob Stone|recipient], {ELM}⏎Ship to: [Amy Lin|recipient], {PINE}",
        f"[Amy Lin|recipient]⏎{PINE}⏎[Bob Stone|recipient]⏎{ELM}⏎[b@example.com|email]",
        f"Absender: [Bob Stone|recipient]⏎Empfänger: [Amy Lin|recipient], {PINE}",
        f"From: [Amy Lin|recipient], {PINE}",
        f"{PINE}, [Amy Lin|recipient]",
    ],
)
def test_the_name_is_the_one_that_goes_with_the_address(text):
    record = address_of(text, "US")
    assert (record.recipient, record.line1, record.email) == ("Amy Lin", "88 Pine St", "")


def test_a_host_stays_on_the_lines():
    record = address_of(f"[c/o Bob Stone|recipient]⏎[Amy Lin|recipient]⏎{PINE}", "US")
    assert (record.given_name, record.line2) == ("Amy", "c/o Bob Stone")
    assert record.label.startswith("Amy Lin\nc/o Bob Stone\n88 Pine St\n")


@pytest.mark.parametrize(
    ("text", "phone"),
    [
        ("F: [1|phone]", ""),
        ("[1|phone] (fax)⏎[2|phone]", "2"),
        ("[1|phone] fax⏎[2|phone] cell", "2"),
        ("[1|phone] Fax [2|phone]", "1"),
        ("Tel/Fax: [1|phone]", "1"),
        ("Télécopie : [1|phone]", ""),
    ],
)
def test_a_fax_number_is_no_phone(text, phone):
    assert address_of(f"{PINE}⏎{text}", "US").phone == phone


@pytest.mark.parametrize(
    ("name", "country", "given", "family"),
    [
        ("M Smith", "GB", "M", "Smith"),
        ("M. Dupont", "FR", "", "Dupont"),
        ("M. et Mme Roy", "CA", "", "Roy"),
        ("DUPONT Marie", "FR", "Marie", "DUPONT"),
        ("Mr & Mrs Hale", "GB", "", "Hale"),
        ("The Smiths", "US", "", "Smiths"),
        ("Les Paul", "US", "Les", "Paul"),
        ("Doe, Jane", "US", "Jane", "Doe"),
        ("Mary Ann Lee", "US", "Mary Ann", "Lee"),
        ("Attn: John Doe Jr.", "US", "John", "Doe Jr."),
        ("So Young Kim", "IN", "So Young", "Kim"),
        ("María García López", "ES", "María", "García López"),
        ("María García López", "US", "María", "García López"),
        ("Juan Carlos Ibarra", "MX", "Juan Carlos", "Ibarra"),
        ("Ana de la Torre Gil", "ES", "Ana", "de la Torre Gil"),
        ("Jan van der Berg", "NL", "Jan", "van der Berg"),
        ("z. Hd. Herrn von Arnim", "DE", "", "von Arnim"),
        ("Kovács Anna", "HU", "Anna", "Kovács"),
        ("Петров Иван Сергеевич", "RU", "Иван Сергеевич", "Петров"),
        ("Иван Петров", "RU", "Иван", "Петров"),
        ("Петрову Ивану Ильичу", "RU", "Ивану Ильичу", "Петрову"),
        ("Amy Lin & Bob Stone", "US", "Amy", "Lin"),
        ("Amy and Bob Stone", "US", "Amy and Bob", "Stone"),
        ("Tan Wei Ming", "SG", "Wei Ming", "Tan"),
        ("Wei Zhang", "CN", "Wei", "Zhang"),
        ("Kim Min-su", "KR", "Min-su", "Kim"),
        ("Kim Baker", "US", "Kim", "Baker"),
        ("Seán Ó Briain", "IE", "Seán", "Ó Briain"),
        ("Juan dela Cruz", "PH", "Juan", "dela Cruz"),
        ("山田 太郎 様", "JP", "太郎", "山田"),
        ("山田太郎", "JP", "", "山田太郎"),
        ("王小明先生", "TW", "小明", "王"),
        ("欧阳明", "CN", "明", "欧阳"),
        ("김민수", "US", "민수", "김"),
        ("นายสมชาย ใจดี", "TH", "สมชาย", "ใจดี"),
    ],
)
def test_names_split_as_their_language_has_them(name, country, given, family):
    assert split_name(name, country)[1:] == (given, family)


@pytest.mark.parametrize(
    ("country", "text", "line1", "line2", "label"),
    [
        (
            "DE",
            marked(house_number="5", street="Lindenweg", city="Köln", postcode="50674"),
            "Lindenweg 5",
            "",
            "Lindenweg 5⏎50674 Köln",
        ),
        (
            "GB",
            marked(unit="Flat 2", building="Elm House", street="Mill Yard")
            + ", [20|house_number] [High St|street], "
            + marked(locality="Otley", city="Leeds", postcode="LS1 1AA"),
            "20 High St",
            "Flat 2, Elm House, Mill Yard",
            "Flat 2⏎Elm House, Mill Yard⏎20 High St⏎Otley⏎Leeds⏎LS1 1AA",
        ),
        (
            "AU",
            "[7|unit]/[362|house_number] [Bay St|street] [Kew|city] [VIC|state] [3101|postcode]",
            "362 Bay St",
            "7",
            "7/362 Bay St⏎Kew VIC 3101",
        ),
        (
            "FR",
            marked(
                po_box="BP 12", postcode="69364", city="Lyon", cedex="Cedex 07", country="France"
            ),
            "BP 12",
            "",
            "BP 12⏎69364 Lyon Cedex 07⏎France",
        ),
        (
            "US",
            "[Elm St|street] & [Oak Ave|street], [Rye|city] [10580|postcode]",
            "Elm St & Oak Ave",
            "",
            "Elm St & Oak Ave⏎Rye 10580",
        ),
        (
            "JP",
            "〒[100-0005|postcode] [東京都|state][港区|city][芝一丁目|street][7-1|house_number] "
            "[桜ビル|building][5F|unit] [山田 太郎|recipient]",
            "芝一丁目7-1",
            "5F, 桜ビル",
            "〒100-0005⏎東京都港区芝一丁目7-1⏎桜ビル 5F⏎山田 太郎",
        ),
        (
            "JP",
            marked(house_number="1-7-1", street="Shiba", city="Minato-ku", state="Tokyo"),
            "1-7-1 Shiba",
            "",
            "1-7-1 Shiba⏎Minato-ku, Tokyo",
        ),
        (
            "BR",
            marked(street="Rua Azul", house_number="9", locality="Centro", city="Itu", state="SP"),
            "Rua Azul, 9",
            "",
            "Rua Azul, 9⏎Centro⏎Itu-SP",
        ),
        (
            "CZ",
            "[Lhota|locality] [12|house_number], [273 01|postcode] [Kladno|city]",
            "Lhota 12",
            "",
            "Lhota 12⏎273 01 Kladno",
        ),
        (
            "IE",
            marked(organization="Sales", organization_2="Acme", locality="Ballybeg", city="Ennis"),
            "Ballybeg",
            "",
            "Sales⏎Acme⏎Ballybeg⏎Ennis",
        ),
        ("AE", marked(po_box="PO Box 12", city="Dubai"), "PO Box 12", "", "PO Box 12⏎Dubai"),
        (
            "MX",
            "[Calle 60|street] [491|house_number] esq. [Calle 55|street], [Mérida|city]",
            "Calle 60 491",
            "Calle 55",
            "Calle 55⏎Calle 60 491⏎Mérida",
        ),
        (
            None,
            "[Kuja|street] [3|house_number], [1000|postcode] [Town|city]",
            "Kuja 3",
            "",
            "Kuja 3⏎1000 Town",
        ),
    ],
)
def test_lines_are_in_the_countrys_order(country, text, line1, line2, label):
    record = address_of(text, country)
    assert (record.line1, record.line2, record.label) == (line1, line2, label.replace("⏎", "\n"))


@pytest.mark.parametrize("country", ADDITIONS["detailed"])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("letter", "Q字")
def test_no_label_loses_a_part_that_delivery_needs(country, standardize, letter):
    labels = ["recipient", "organization", "building", "unit", "house_number", "street", "po_box"]
    labels += ["postcode"] * bool(countries()[country].postcode) + ["city"] * (country != "SG")
    parts = {label: f"{letter}{index}{letter}" for index, label in enumerate(labels)}
    label = address_of(marked(**parts), country, standardize).label.upper()
    assert [text for text in parts.values() if label.count(text) != 1] == []


def test_no_countrys_label_loses_the_town():
    text = marked(street="Kuja", city="Town", postcode="1")
    lost = [code for code in countries() if "Town" not in address_of(text, code).label]
    assert lost == ["SG"]


@pytest.mark.parametrize("gap", ["</b>, <span class='a'>", '", "line1": "', ", C.P. "])
def test_markup_and_captions_are_not_unparsed(gap):
    assert address_of(f"[Amy Lin|recipient]{gap}{PINE}", "US").unparsed == []


def test_escapes_and_invisible_characters_are_resolved():
    record = address_of(
        "[Lee &amp; Sons|organization]\\n[88|house_number] [Pi\u200bne\u00a0St|street]_x000D_"
        "[Sa\u00adlem|city]",
        "US",
    )
    assert (record.organization, record.line1, record.city) == ("Lee & Sons", "88 Pine St", "Salem")
    assert record.unparsed == []


@pytest.mark.parametrize(
    ("country", "text", "problems"),
    [
        ("US", PINE, ""),
        ("US", marked(po_box="PO Box 1", city="Rye", state="NY", postcode="10580-1234"), ""),
        ("GB", marked(building="Rosebank", street="Mill Ln", city="Ely", postcode="cb74aa"), ""),
        ("IE", marked(locality="Ballybeg", city="Ennis"), ""),
        ("HK", marked(house_number="3", street="Bay Road", city="Kowloon"), ""),
        ("IT", marked(street="Via Po", house_number="1", postcode="10100", city="Torino"), ""),
        ("CH", marked(street="Seeweg", house_number="1", postcode="CH-8005", city="Zürich"), ""),
        (
            "US",
            marked(street="Maple Avenue", city="Springfield", state="IL", postcode="90210"),
            "missing_house_number postcode_state_mismatch",
        ),
        (
            "US",
            marked(city="Rye", state="NY", postcode="1058"),
            "missing_street malformed_postcode",
        ),
        (
            "CA",
            marked(house_number="1", street="Bay St"),
            "missing_city missing_state missing_postcode",
        ),
        ("DE", marked(street="Seeweg", postcode="50674", city="Köln"), "missing_house_number"),
        ("US", PINE.replace("OR", "ZQ"), "missing_state"),
        ("US", f"{PINE}, [Narnia|country]", "unknown_country"),
        (None, marked(street="Kuja", house_number="3", city="Town"), "unknown_country"),
        ("US", f"{PINE} or {ELM}", "several_addresses"),
        ("US", f"{PINE}⏎[Rye|city], [NY|state] [10580|postcode]", "several_addresses"),
    ],
)
def test_problems_go_by_the_countrys_rules(country, text, problems):
    assert address_of(text, country).problems == problems.split()


def test_a_country_is_given_only_when_it_is_sure_or_named():
    text = marked(house_number="1", street="High St", city="Perth")
    assert result_of(text, "AU", 0.8).address().country_code == "AU"
    unsure = result_of(text, "AU", 0.79).address(standardize=True)
    assert (unsure.country_code, unsure.problems) == ("", ["unknown_country"])
    assert unsure.line1 == "1 High St"
    two = f"{text}, [Scotland|country]⏎{PINE}, [USA|country]"
    assert address_of(two, "US").country_code == "GB"
    assert address_of(two.replace(", [Scotland|country]", ""), "US").country_code == ""
    british = f"{text} [PH1 5EJ|postcode]⏎{PINE}"
    assert address_of(british, "US").problems == ["unknown_country", "several_addresses"]


def test_every_detailed_country_has_an_order_and_words_of_its_own():
    for country in ADDITIONS["detailed"]:
        rules = conventions(country)
        assert rules.street_line, country
        assert rules.languages[0][:2] in {
            language[:2] for language in countries()[country].languages
        }
    known = set(language_file("en")) | {*letterslot.postal.words.__doc__.split("`")}
    for path in DATA.glob("languages/*.toml"):
        assert set(language_file(path.stem)) <= known, path.name


WORDS = "N St Ave 12 4B # - , . / & of the rue ul. 路 号 ½ ² ß İ I-80 Apt Box c/o M 様 ٣ 0 ถ."
TEXTS = st.lists(st.sampled_from([*WORDS.split(), " ", " ", "\n", "\u200b"]), max_size=5).map(
    "".join
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(LABELS), TEXTS, TEXTS), max_size=8),
    st.sampled_from([None, "US", "CA", "GB", "FR", "DE", "JP", "KR", "TH", "RU", "ES", "VN"]),
    st.booleans(),
)
def test_any_parts_make_a_record(parts, country, standardize):
    text = "".join(f"{gap}[{raw}|{label}]" for label, raw, gap in parts if raw.strip())
    record = address_of(text, country, standardize)
    assert all(isinstance(value, str) for value in record[:-2])
    assert record.problems == [problem for problem in PROBLEMS if problem in record.problems]
    assert letterslot.match(record, record) in ("same", "possible")


MOSTYN = marked(house_number="12", street="Mostyn Street", city="Llandudno", postcode="LL30 2PS")


def test_a_second_town_after_the_postcode_does_not_cut_the_address():
    record = address_of(f"{MOSTYN}, [North Wales|city], [UK|country]", "GB")
    assert (record.postcode, record.country_code, record.problems) == ("LL30 2PS", "GB", [])
    assert "several_addresses" in address_of(f"{MOSTYN} or in [Bangor|city]", "GB").problems


def test_of_two_names_of_a_country_a_regions_is_the_state():
    record = address_of(f"{MOSTYN}, [Wales|country], [UK|country]", "GB")
    assert (record.state, record.state_code) == ("Wales", "WLS")
    assert record.label.endswith("LL30 2PS\nUK")
    assert address_of(f"{MOSTYN}, [Wales|country]", "GB").state == ""


@pytest.mark.parametrize(("name", "code"), [("REUNION", "974"), ("French Guiana", "973")])
def test_an_overseas_region_is_known_by_its_names_as_a_country(name, code):
    assert address_of(marked(city="Saint-Denis", state=name), "FR").state_code == code
