"""The common body of the English-speaking countries' modules."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from random import Random

from trainer.countries.base import Address
from trainer.countries.english.blocks import to_blocks
from trainer.countries.english.lexicon import FIRM_TYPES, TYPES, key
from trainer.countries.english.places import TOWN_NAME, Place
from trainer.countries.english.spelling import natural_case, ordinal, respell_street, respell_town
from trainer.countries.english.splitter import split_line
from trainer.countries.english.streets import is_street, venue_label
from trainer.countries.plans import number_range
from trainer.data.sampling import RowSampler
from trainer.data.tables import Row, country_lines
from trainer.example import NO_PART, Piece
from trainer.render.people import faker_names
from trainer.render.text.grammar import Grammar, read_rules

REAL_SHARE = 0.55
LINE_BREAK = ("\n", NO_PART)

_RULES = Path(__file__).parent / "rules"
_PART = re.compile(r"\[(\w+) ([^\]]*)\]")
_SLOT = re.compile(r"\$([a-z]+)")
_PLAIN_LINE = re.compile(r"\d+ [\w .]+ [A-Za-z]{2,9}\.?|P[. ]*O[. ]*B(?:OX|ox) \d+|")
_FIT_NAME = re.compile(r"[^\W_][\w &'’.,/+!#-]{1,58}[\w.]")
_FIT_LINE = re.compile(r"[\w &'’.,;:/#()@|½-]*")
_ATTEMPTS = 20


class EnglishCountry(ABC):
    """Draws real rows, and invents addresses from `rules/` out of real streets and towns.

    In a rule, `[label text]` is a part. `$street` is a real street, `$stem` one without its type,
    `$range` two neighbouring numbers, `$town` any town, and `$city`, `$state`, `$postcode`,
    `$county` and `$locality` the place.
    """

    code: str
    locales: tuple[str, ...]
    rule_files: tuple[str, ...]
    source_boosts: Mapping[str, float] = {}
    highest_number = 400

    def __init__(self, data: Path) -> None:
        self.sources = country_lines(data, self.code)
        self.rows = RowSampler(self.sources, self.source_boosts)
        given, family = faker_names("en_US")
        words = {
            "given": given,
            "family": family + faker_names("en_GB")[1],
            "nth": [ordinal(number) for top in (4, 4, 9, 9, 20, 60) for number in range(1, top)],
            "high_nth": [ordinal(number) for number in range(1, 240)],
        }
        names = ("common", "names", "businesses", *self.rule_files)
        files = [_RULES / f"{name}.txt" for name in names]
        self.grammar = Grammar(read_rules(files), words)

    @abstractmethod
    def row_place(self, rng: Random, row: Row) -> Place:
        """A real row's place, with its state as a code."""

    @abstractmethod
    def any_place(self, rng: Random, form: str) -> Place:
        """A place, from the gazetteers, that suits an invented address of this form."""

    @abstractmethod
    def spell_place(self, rng: Random, place: Place) -> Place:
        """The place with its state, postcode and county as somebody might write them."""

    def address(self, rng: Random) -> Address:
        if rng.random() < REAL_SHARE and (address := self._real_address(rng)):
            return address
        form, _, markup = self.grammar.expand("delivery", rng).partition(": ")
        place = self.any_place(rng, form)
        return self.finish(rng, self.pieces(rng, markup, place), place, form)

    def finish(self, rng: Random, delivery: list[Piece], place: Place, form: str) -> Address:
        """Adds the place's lines to those of the delivery point."""
        if rng.random() < 0.5:
            place = place._replace(city=respell_town(rng, place.city))
        markup = self.grammar.expand(self.place_rule(place), rng)
        ending = self.pieces(rng, markup, self.spell_place(rng, place))
        return Address(to_blocks([*delivery, LINE_BREAK, *ending]), form)

    def place_rule(self, place: Place) -> str:
        return "place_with_locality" if place.locality else "place"

    def organization(self, rng: Random) -> str:
        if rng.random() < 0.62:
            name = self.rows.row(rng).name
            if _name_label(name) == "organization":
                return natural_case(name) if rng.random() < 0.85 else name
        return self.invent(rng, "organization")

    def invent(self, rng: Random, rule: str) -> str:
        """The text of a rule that has no parts."""
        return self._fill(rng, self.grammar.expand(rule, rng), Place(""))

    def phone(self, rng: Random) -> str:
        return self.grammar.expand("phone", rng)

    def split(self, line: str) -> list[Piece]:
        return split_line(line, self.code)

    def pieces(self, rng: Random, markup: str, place: Place) -> list[Piece]:
        chunks = _PART.split(markup)
        pieces = [(chunks[0], NO_PART)]
        for index in range(1, len(chunks), 3):
            label, text, gap = chunks[index : index + 3]
            pieces += [(self._fill(rng, text, place), label), (gap, NO_PART)]
        return pieces

    def real_street(self, rng: Random) -> str:
        for _ in range(_ATTEMPTS):
            row = self.rows.row(rng)
            street = row.street or row.street_line.lstrip("0123456789-").lstrip()
            # A lone letter that is no direction may be left over from the house number.
            if street[:1].isalnum() and (street[1:2] != " " or street[0] in "NSEW"):
                has_number = street != row.street_line and not street[0].isdigit()
                if is_street(street, has_number) and self.is_english(street):
                    return natural_case(" ".join(street.split()))
        return self.grammar.expand("place_name", rng) + " Road"

    def is_english(self, line: str) -> bool:
        return True

    def _stem(self, rng: Random) -> str:
        words = self.real_street(rng).split(" ")
        ends = [index for index, word in enumerate(words) if key(word) in FIRM_TYPES]
        stem = words[: ends[-1]] if ends else []
        if len(stem) > 1 and len(key(stem[0])) < 3:
            stem = stem[1:]
        if stem and all(word.isalpha() for word in stem) and key(stem[0]) not in TYPES:
            return " ".join(stem)
        return self.grammar.expand("place_name", rng)

    def _fill(self, rng: Random, text: str, place: Place) -> str:
        if "$" not in text:
            return text
        return _SLOT.sub(lambda match: self.slot(rng, match[1], place), text)

    def slot(self, rng: Random, name: str, place: Place) -> str:
        if name == "street":
            street = self.real_street(rng)
            return respell_street(rng, street) if rng.random() < 0.6 else street
        if name == "stem":
            return self._stem(rng)
        if name == "range":
            return number_range(rng, self.highest_number)
        if name == "town":
            return natural_case(self.any_place(rng, "").city)
        return str(getattr(place, name))

    def _real_address(self, rng: Random) -> Address | None:
        row = self.rows.row(rng)
        if not row.street_line2 and _PLAIN_LINE.fullmatch(row.street_line) and rng.random() < 0.4:
            row = self.rows.row(rng)
        place = self.row_place(rng, row)
        lines = row.street_line + row.street_line2 + row.house_number + row.street + row.unit
        if not (lines and TOWN_NAME.fullmatch(place.city) and _FIT_LINE.fullmatch(lines)):
            return None
        pieces = self.row_pieces(rng, row)
        unsure = " ".join([text for text, label in pieces if label == "line"]).upper()
        # A line that repeats the town or the postcode holds more than its coarse label allows.
        if unsure and any(part and part.upper() in unsure for part in (row.city, row.postcode[:5])):
            return None
        if rng.random() < 0.17 and (label := _name_label(row.name)):
            pieces = [(row.name, label), LINE_BREAK, *pieces]
        if rng.random() < 0.75:
            pieces = [(natural_case(text), label) if label else (text.lower(), label)
                      for text, label in pieces]  # fmt: skip
            place = place._replace(
                city=natural_case(place.city),
                county=natural_case(place.county),
                locality=natural_case(place.locality),
            )
        if rng.random() < 0.3:
            pieces = [
                (respell_street(rng, text) if label == "street" else text, label)
                for text, label in pieces
            ]
        return self.finish(rng, pieces, place, "real unsplit" if unsure else "real")

    def row_pieces(self, rng: Random, row: Row) -> list[Piece]:
        """A row's lines above its town."""
        line = row.street_line or f"{row.house_number} {row.street}".strip()
        pieces = self.split(line) if line else []
        if row.unit:
            unit = " ".join(row.unit.split())
            if len(unit) < 5 and unit[0] != "#" and (len(unit) < 3 or not unit.isalpha()):
                unit = self.grammar.expand("designator", rng) + unit
            gap = (rng.choice((" ", ", ", "\n")), NO_PART)
            is_first = self.code in ("AU", "GB")
            pieces = [(unit, "unit"), gap, *pieces] if is_first else [*pieces, gap, (unit, "unit")]
        for other in filter(None, row.street_line2.split(" | ")):
            pieces = self.add_line(pieces, self.split(other))
        return pieces

    def add_line(self, pieces: list[Piece], other: list[Piece]) -> list[Piece]:
        return [*pieces, LINE_BREAK, *other]


def _name_label(name: str) -> str | None:
    """How to label a row's name. None for one that is a note or holds an address."""
    if not _FIT_NAME.fullmatch(name) or "  " in name:
        return None
    words = key(name).split()
    if words[-1] in FIRM_TYPES or (words[0].isdigit() and not FIRM_TYPES.keys().isdisjoint(words)):
        return None
    if words[-1] in ("HALL", "BUILDING", "BLDG", "COURTHOUSE", "APARTMENTS", "FAIRGROUNDS"):
        return "building"
    return "name" if venue_label(name) in ("building", "locality") else "organization"
