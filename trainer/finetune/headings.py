"""What a table's headings, and the words of a layout, may call each field."""

from letterslot.tables.headings import fold

_SYNONYMS = {
    "name": "",
    "organization": "organisation, company, company name, business, firma, société",
    "building": "building name, house name",
    "house_number": "number, house no, house nr, street number, street no, building number, "
    "numéro, hausnummer, hausnr, huisnummer, huisnr, civico",
    "street": "street name, road, rue, voie, straße, straat, straatnaam, via, calle",
    "street_address": "address, address 1, address line, address line 1, line 1, street 1, "
    "street line, street line 1, adresse, adres, indirizzo, dirección",
    "line": "address 2, address line 2, line 2, street 2, street line 2",
    "unit": "apartment, apt, flat, suite, toevoeging",
    "po_box": "post office box, postfach, postbus, boîte postale",
    "locality": "neighbourhood, neighborhood, ortsteil, lieu-dit",
    "city": "town, post town, town/city, city/town, ville, commune, ort, stadt, plaats, "
    "woonplaats, comune, città, ciudad",
    "cedex": "",
    "district": "county, département, landkreis",
    "state": "province, region, state/province, bundesland, provincie, provincia",
    "postcode": "postal code, zip, zip code, zip/postal code, code postal, plz, postleitzahl, "
    "cap, código postal",
    "country": "country code, pays, land",
    "phone": "telephone, phone number, tel",
}


def _key(heading: str) -> str:
    return fold(heading).replace(" ", "")


_NAMES = {
    name: label
    for label, synonyms in _SYNONYMS.items()
    for name in (label, *synonyms.split(", "))
    if name
}
_LABELS = {_key(name): label for name, label in _NAMES.items()}
HEADINGS = tuple(_NAMES)


def label_of(heading: str) -> str:
    """Empty for a heading that names no field."""
    return _LABELS.get(_key(heading), "")
