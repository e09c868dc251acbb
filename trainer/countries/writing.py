"""Draws the addresses of one country in one language: its real rows, and invented ones."""

import re
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from letterslot.postal.countries import countries

from ..address import TOWN, Address, to_blocks
from ..data.labelled import DataError
from ..example import Piece
from ..languages import LANGUAGES, default_address_rules, known_languages, language
from ..languages.borrowed import faker_names
from ..languages.spelling import natural_case
from ..templates import (
    NEWLINE,
    Grammar,
    compile_template,
    merge,
    parse_rules,
    read_rules,
    word_rules,
)
from .draft import Draft
from .places import Place, Places
from .postal import layout_rules
from .records import Record, Rows, Source
from .settings import CountrySettings, WritingSettings, check_label
from .splitting import Patterns

_ATTEMPTS = 8
_UNCASED = ("", "house_number", "postcode")
_LONGEST_CODE = 3
_ANY_NAME = r"(?P<organization>\w.{1,66}[\w.)\"»”])"
_TOWN_NAME = re.compile(r"[^\W_][^,;:@#?<>_*|]{0,48}")


class Writing:
    def __init__(
        self,
        code: str,
        country: CountrySettings,
        settings: WritingSettings,
        locales: Sequence[str],
        lines: Mapping[str, list[str]],
        data: Path | None,
        main: "Writing | None" = None,
    ) -> None:
        if settings.language not in known_languages():
            raise DataError(
                f"no language {settings.language!r}: make languages/{settings.language}/"
                f"language.toml, which may be empty, or choose from {', '.join(known_languages())}"
            )
        self.facts, self.settings, self.aliases = countries()[code], settings, country.regions
        self.main = main or self
        self.language = language(settings.language)
        macros = {**self.language.patterns, **settings.patterns}
        self._lines = Patterns([*settings.lines, *self.language.lines], macros)
        self._towns = Patterns(self.language.towns, macros)
        self._names = Patterns([*self.language.names, _ANY_NAME], macros)
        self._cases = [
            frozenset(self.language.words.get(name, ())) for name in ("capitals", "small_words")
        ]
        own = [x for x in locales if x[:2] == settings.language[:2]]
        self.locale = [*own, *self.language.locales, "en_US"][0]
        self.grammar = self._grammar([*locales, self.locale], country)
        self.rows = Rows(lines, country.sources, macros)
        self.places = Places(self, data)

    def address(self, rng: Random) -> Address:
        draft = self._from_a_row(rng) if rng.random() < self.settings.real else None
        if not draft:
            draft = Draft(self, rng)
            draft.move()
            draft.delivery = draft.pieces("<delivery>")
        blocks = to_blocks([*draft.occupant, NEWLINE, *draft.pieces("<layout>")])
        return Address(blocks, " ".join(dict.fromkeys(draft.tags)), self.language.code)

    def write(self, template: str, rng: Random) -> str:
        return Draft(self, rng).text(template)

    def parts(self, template: str, record: Record, rng: Random) -> Place:
        """The parts of a template whose slots are the record's columns."""
        others = Draft(self, rng).slot
        return self.grammar.parts(template, rng, lambda x: record[x] if x in record else others(x))

    def place_of(self, source: Source, row: Record, rng: Random) -> Place:
        """Empty if the row's town is no name."""
        place = self.parts(source.parts, row, rng)
        city = place.get("city", "")
        place |= {label: text for text, label in self._towns.split(city) or () if label}
        return place if not city or _TOWN_NAME.fullmatch(place["city"]) else {}

    def split(self, line: str, source: Source | None = None, further: bool = False) -> list[Piece]:
        """A line's parts, where they are certain. `further` lines are those of `street_line2`."""
        if not (line := line.strip(" ,;-/")):
            return []
        pieces = None
        if source:
            pieces = (source.further_lines if further else source.lines).split(line, self.split)
        if pieces is None:
            pieces = self._lines.split(line, self.split)
        if pieces is None and self.language.splitter:
            pieces = self.language.splitter(line, self.facts.code, further)
        return [(line, "line")] if pieces is None else pieces

    def name_of(self, row: Record) -> list[Piece]:
        """Who or what is at the row's address. Nothing, for a name that is a note or a street."""
        return [piece for piece in self._names.split(row["name"]) or () if piece[1]][:1]

    def recased(self, text: str, label: str) -> str:
        is_code = label in ("state", "district") and len(text) <= _LONGEST_CODE
        return text if label in _UNCASED or is_code else natural_case(text, *self._cases)

    def real(self, label: str, rng: Random) -> str:
        """Such a part of any row or place, or else an invented one."""
        if label in TOWN:
            # A language's `invented_city` may itself ask for a real one.
            fallback = "<@faker city>" if label == "city" else f"<invented_{label}>"
            return self.places.real(label, rng) or self.write(fallback, rng)
        is_varied = self.rows.variety == 1 or rng.random() < self.rows.variety
        for _ in range(_ATTEMPTS if is_varied else 0):
            if drawn := self.rows.draw(rng):
                source, row = drawn
                if label == "organization":
                    pieces = self.name_of(row)
                elif row.get(label):
                    pieces = [(row[label], label)]
                else:
                    pieces = self.split(row["street_line"], source)
                for text, found in pieces:
                    if found == label:
                        return self.recased(text, label)
        return self.write(f"<invented_{label}>", rng)

    def _from_a_row(self, rng: Random) -> Draft | None:
        settings = self.settings
        for _ in range(_ATTEMPTS):
            if not (drawn := self.rows.draw(rng)):
                break
            draft = Draft(self, rng, *drawn)
            source, row = drawn
            draft.place = self.place_of(source, row, rng)
            draft.delivery = draft.pieces("<row>")
            labels = sorted(label for text, label in draft.delivery if label and text)
            is_plain = labels in (["house_number", "street"], ["po_box"])
            if not (labels and draft.place) or (is_plain and rng.random() < settings.plain_redrawn):
                continue
            # A line that repeats the town or the postcode holds more than its coarse label allows.
            unsure = " ".join([text for text, label in draft.delivery if label == "line"]).upper()
            repeats = (draft.place.get("city", "").upper(), draft.place.get("postcode", "")[:5])
            if any(part and part in unsure for part in repeats):
                continue
            draft.tags += ["real", source.name, *["unsplit"] * bool(unsure)]
            if rng.random() < settings.named:
                draft.occupant = self.name_of(row)
            if rng.random() < settings.moved or not draft.place.get("city"):
                draft.move()
            elif rng.random() < settings.postcode_added:
                draft.add_postcode()
            if rng.random() < settings.recased:
                draft.recase()
            return draft
        return None

    def _grammar(self, locales: Sequence[str], country: CountrySettings) -> Grammar:
        latin = self.language.latin
        lists = [names for x in locales if all(names := faker_names(x, latin))]
        lists = lists or [faker_names("en_US")]
        defaults = {
            **default_address_rules(),
            **layout_rules(self.facts, latin),
            **word_rules({"given": lists[0].given}),
            **word_rules({"family": [name for names in lists for name in names.family]}),
            **parse_rules("".join(f"== {x}\n<@derived {x}>\n" for x in self.language.derived), ""),
        }
        folder = LANGUAGES / self.language.code
        own = parse_rules(self.settings.rules, "rules")
        layers = [
            self.language.rules("address"),
            *(read_rules(folder / f"{name}.txt") for name in self.settings.uses),
        ]
        rules = {**defaults, **merge([*layers, own])}
        grammar = Grammar(rules)
        if any(isinstance(option, str) for option in rules["layout"].options):
            raise DataError("each alternative of the rule layout needs slots, such as <@delivery>")
        for rule in rules.values():
            for label, where in rule.labels.items():
                check_label(label, where)
        # A rule that is new and that nothing uses is most likely a misspelling of one that isn't.
        used = {*defaults, *merge(layers), *(x for rule in rules.values() for x in rule.references)}
        for table in (*country.sources, *self.settings.places):
            used |= compile_template(table.parts).references
        for name in sorted(own.keys() - used):
            warnings.warn(f"{country.origin}: nothing uses the rule {name}", stacklevel=1)
        return grammar
