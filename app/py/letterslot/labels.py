"""The labels of an address's parts, the fields they make up, and their BIO tags."""

LABELS_VERSION = 1

LABELS = (
    "recipient",
    "organization",
    "building",
    "house_number",
    "street",
    "unit",
    "po_box",
    "locality",
    "city",
    "cedex",
    "district",
    "state",
    "postcode",
    "country",
    "phone",
    "email",
)

FIELDS = ("street_address", "locality", "city", "district", "state", "postcode", "country")

FIELD_OF = {
    **dict.fromkeys(("building", "house_number", "street", "unit", "po_box"), "street_address"),
    "cedex": "city",
    **{field: field for field in FIELDS[1:]},
}

# A token's state is 0 outside any part, or 1 + its label's index. Tag `state` opens that state
# (O, or B-label), and tag `state + len(LABELS)` continues it (I-label).
STATES = 1 + len(LABELS)
TAGS = STATES + len(LABELS)
