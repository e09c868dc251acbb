"""The towns that a writing's addresses end in, and their names for the gazetteer."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from letterslot.postal.countries import find_region

from ..address import TOWN
from ..data.labelled import DataError
from ..data.sampling import Weighted, merge_rankings
from ..scripts import is_latin
from .postal import postcode_like
from .records import PlaceList, Record
from .settings import ROWS, PlaceSettings

if TYPE_CHECKING:
    from .writing import Writing

Place = dict[str, str]
"""Parts by label: locality, city, cedex, district, state and postcode."""

_WORLD_TOWNS = PlaceSettings(
    "world-places", keep={"kind": "city"}, parts="[city <@name>]", weight="population"
)
_DEFAULTS = (PlaceSettings(ROWS), _WORLD_TOWNS)
_BIG_TOWNS = replace(_WORLD_TOWNS, keep={"kind": "city", "population": r"\d{5}"})
_MOST_BIG_TOWNS = 10_000
_INVENTED = PlaceSettings(parts="[city <invented_city>]")
_FROM_FAKER = PlaceSettings(parts="[city <@faker city>]")
_KINDS = {"city": "town", "locality": "neighbourhood", "district": "region", "state": "region"}
_ATTEMPTS = 12
_SURVEYED_PLACES = 2000
_GAZETTEER_ROWS = 5000
_GAZETTEER_RECORDS = 45_000


def big_towns(code: str, data: Path | None) -> frozenset[str]:
    """The names, in lower case, of a country's towns of 10,000 people or more."""
    records = PlaceList(_BIG_TOWNS, data, code).records(_MOST_BIG_TOWNS)
    return frozenset(record["name"].lower() for record, _ in records)


def _may_hold(settings: PlaceSettings, label: str) -> bool:
    """Whether its own columns may give such a part, rather than a draw from the other lists."""
    if settings.file == ROWS:
        return True
    return f"[{label} " in settings.parts and f"<@real {label}" not in settings.parts


class Places:
    def __init__(self, writing: "Writing", data: Path | None) -> None:
        self._writing = writing
        self._lists: list[tuple[PlaceSettings, PlaceList | None]] = []
        self._names = {settings.name for settings in writing.settings.places}
        for settings in writing.settings.places or _DEFAULTS:
            listed = settings.file not in ("", ROWS)
            records = PlaceList(settings, data, writing.facts.code) if listed else None
            if records or not settings.file:
                self._lists.append((settings, records))
            elif settings.file == ROWS and writing.rows.count:
                share = settings.share * writing.rows.variety
                self._lists.append((replace(settings, share=share), None))
        if not any(settings.share and settings.file for settings, _ in self._lists):
            self._lists.append((_INVENTED, None))
        self.count = sum(len(records or ()) for _, records in self._lists)
        self._any = Weighted((entry, entry[0].share) for entry in self._lists)
        self._holding = {
            label: Weighted(
                ((settings, records), settings.share)
                for settings, records in self._lists
                if settings.share and settings.file and _may_hold(settings, label)
            )
            for label in TOWN
        }
        self._named = {entry[0].name: entry for entry in self._lists}
        # Any list stands in for a named one that the data folder lacks, unless all of them need it.
        drawn = [settings.parts for settings, _ in self._lists if settings.share]
        for name in self._names - self._named.keys():
            if all(f"<@listed {name}>" in parts for parts in drawn):
                self._named[name] = (_FROM_FAKER, None)

    def draw(self, rng: Random, name: str = "") -> Place:
        """From the list of that name, or from any. Lists may mix scripts, but a writing doesn't."""
        if name and name not in self._names:
            raise DataError(f"no [[places]] has the name {name!r}")
        for _ in range(_ATTEMPTS):
            place = self._of(*(name and self._named.get(name)) or self._any(rng), rng)
            text = place.get("city") or place.get("locality") or "".join(place.values())
            if text and (name or is_latin(text) == self._writing.language.latin):
                break
        return place

    def real(self, label: str, rng: Random) -> str:
        """Such a part of a row's place or of a listed one. Empty if none turns up."""
        lists = self._holding[label]
        for _ in range(_ATTEMPTS if lists.items else 0):
            text = self._of(*lists(rng), rng).get(label)
            if text and is_latin(text) == self._writing.language.latin:
                return text
        return ""

    def postcode_for(self, place: Place, rng: Random) -> str:
        """A likely one, of its region if any is known there."""
        facts = self._writing.facts
        known = self._postcodes.get(self._region_of(place)) or self._postcodes.get("")
        if known:
            return postcode_like(rng.choice(known), facts, rng, kept=3)
        examples = facts.postcode_examples
        return postcode_like(rng.choice(examples), facts, rng) if examples else ""

    def gazetteer(self, paired: bool) -> dict[str, list[str]]:
        """Names by kind, the likeliest first. With `paired`, towns with their regions too."""
        rankings = defaultdict(list)
        for settings, records in self._lists:
            weights: dict[str, Counter[str]] = defaultdict(Counter)
            for place, weight in self._survey(settings, records):
                for label, kind in _KINDS.items():
                    for name in self._twins(place.get(label, "")):
                        weights[kind][name] += weight  # type: ignore[assignment]
                        if paired and label == "city" and place.get("state"):
                            pair = f"{name} {self._region_of(place)}"
                            weights["town_region"][pair] += weight  # type: ignore[assignment]
            for kind, counts in weights.items():
                ranked = [name for name, _ in counts.most_common()]
                rankings[kind].append((ranked, settings.share or 1))
        return {kind: merge_rankings(ranked) for kind, ranked in rankings.items()}

    def _survey(
        self, settings: PlaceSettings, records: PlaceList | None
    ) -> Iterator[tuple[Place, float]]:
        rng = Random(0)
        if records:
            for record, weight in records.records(_GAZETTEER_RECORDS):
                yield self._listed_parts(settings.parts, record, rng), weight
        elif settings.file == ROWS:
            for _ in range(min(_GAZETTEER_ROWS, 2 * self._writing.rows.count)):
                yield self._of_a_row(rng), 1.0

    def _listed_parts(self, template: str, record: Record, rng: Random) -> Place:
        """Those that the record's own columns fill."""
        return self._writing.grammar.parts(template, rng, lambda name: record.get(name, ""))

    def _twins(self, name: str) -> list[str]:
        spellings = [name] if name else []
        for one, other in self._writing.language.twins:
            if one in name or other in name:
                spellings += [name.replace(one, other), name.replace(other, one)]
        return spellings

    def _of(self, settings: PlaceSettings, records: PlaceList | None, rng: Random) -> Place:
        if settings.file == ROWS:
            return self._of_a_row(rng)
        return self._writing.parts(settings.parts, records.draw(rng) if records else {}, rng)

    def _of_a_row(self, rng: Random) -> Place:
        drawn = self._writing.rows.draw(rng)
        place = self._writing.place_of(*drawn, rng) if drawn else {}
        return {label: self._writing.recased(text, label) for label, text in place.items()}

    def _region_of(self, place: Place) -> str:
        state = place.get("state", "")
        region = find_region(state, self._writing.facts.code) if state else None
        return region.code if region else state

    @cached_property
    def _postcodes(self) -> dict[str, list[str]]:
        """By region, and all of them under ""."""
        rng, found = Random(0), defaultdict(list)
        for _ in range(_SURVEYED_PLACES if self._writing.facts.postcode else 0):
            if postcode := (place := self.draw(rng)).get("postcode"):
                for region in {"", self._region_of(place)}:
                    found[region].append(postcode)
        return dict(found)
