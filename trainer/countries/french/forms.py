"""Invents the lines of French addresses from real names."""

import re
from collections.abc import Mapping
from pathlib import Path
from random import Random

from trainer.countries.base import Block
from trainer.countries.french.places import Places
from trainer.countries.french.spelling import proper_case, respell, respell_street, unaccented
from trainer.countries.french.splitter import split_line
from trainer.countries.plans import follow_plan, number_range
from trainer.data.grammar import Grammar
from trainer.data.sampling import RowSampler
from trainer.data.tables import parse_row
from trainer.example import NO_PART, Piece
from trainer.render.people import faker_names

_FOLDER = Path(__file__).parent
_ARTICLES = {"du ": "Le ", "de la ": "La ", "des ": "Les ", "de l'": "L'"}
_OF = re.compile(r"(?:du |de la |des |de l'|de |d')?")
_NUMBER_GAPS = (" ",) * 84 + (", ",) * 14 + (",", "")


def of_town(town: str) -> str:
    if town.startswith(("Le ", "Les ")):
        return ("du " if town[2] == " " else "des ") + town.partition(" ")[2]
    return f"d'{town}" if unaccented(town[0]) in "AEIOU" else f"de {town}"


class Forms:
    def __init__(self, sources: Mapping[str, list[str]], places: Places) -> None:
        self._rows = RowSampler(sources)
        self._mapped = [parse_row(line).street for line in sources.get("fr-bano", ())]
        self._places = places
        given, family = faker_names("fr_FR")
        family = family + faker_names("fr_BE")[1] + faker_names("fr_CA")[1]
        self.grammar = Grammar(
            _FOLDER / "forms.txt",
            _FOLDER / "organizations.txt",
            sources={
                "given": lambda rng: rng.choice(given),
                "family": lambda rng: rng.choice(family),
                "town": self._town,
                "of_town": lambda rng: of_town(self._town(rng)),
                "real_street": self._real_street,
                "real_name": self._real_name,
                "real_organization": self._real_organization,
                "bare_name": self._bare_name,
                "kernel": lambda rng: self._bare_name(rng).split()[0].lower(),
                "low_high": number_range,
                "noun": self._noun,
            },
        )
        self._builders = {
            "numbered": lambda rng: self._numbered(rng, self._street(rng)),
            "numbered_place": lambda rng: self._numbered(rng, self._name(rng, "place_as_street")),
            "unnumbered": lambda rng: [(self._street(rng), "street")],
            "road": self._road,
            "corner": self._corner,
            "town": lambda rng: [(respell(rng, self._town(rng)), "locality")],
            "lieu_dit": lambda rng: [(self._name(rng, "lieu_dit"), "locality")],
            "zone": lambda rng: [(self._name(rng, "zone"), "locality")],
        }

    def lines(self, rng: Random, plans: str = "plans") -> tuple[list[Block], str]:
        """All that comes above the postcode, and its census tags."""
        return follow_plan(rng, self.grammar(rng, plans), self.grammar, self._builders)

    def _name(self, rng: Random, kind: str) -> str:
        return respell(rng, self.grammar(rng, kind))

    def _street(self, rng: Random) -> str:
        return respell_street(rng, self.grammar(rng, "street"))

    def _numbered(self, rng: Random, street: str) -> list[Piece]:
        number = self.grammar(rng, "number")
        gap = rng.choice(_NUMBER_GAPS)
        if not gap and not (number.isdigit() and street[0].isalpha()):
            gap = " "
        if rng.random() < 0.006:  # As in Belgium and Switzerland, and as foreign shops print it.
            return [(street, "street"), (gap or " ", NO_PART), (number, "house_number")]
        return [(number, "house_number"), (gap, NO_PART), (street, "street")]

    def _road(self, rng: Random) -> list[Piece]:
        road = self.grammar(rng, "road_name")
        return self._numbered(rng, road) if rng.random() < 0.45 else [(road, "street")]

    def _corner(self, rng: Random) -> list[Piece]:
        joint = self.grammar(rng, "corner_joint")
        pieces = [(self._street(rng), "street"), (f" {joint} ", NO_PART)]
        if joint != "angle" and rng.random() < 0.65:
            pieces.insert(0, (self.grammar(rng, "corner_opening") + " ", NO_PART))
        return [*pieces, (self._street(rng), "street")]

    def _town(self, rng: Random) -> str:
        name = self._places.commune(rng).name
        return name.partition(" ")[0] if name.endswith("Arrondissement") else name

    def _real_street(self, rng: Random) -> str:
        if self._mapped and rng.random() < 0.75:
            return proper_case(" ".join(rng.choice(self._mapped).split()))
        while True:
            row = self._rows.row(rng)
            if not row.street_line.isupper() or rng.random() < 0.3:
                for block in split_line(row.street_line):
                    if block.pieces[-1][1] == "street":
                        return proper_case(block.pieces[-1][0])

    def _real_name(self, rng: Random) -> str:
        """A real street's name without its type: `des Lilas`, `Jean Moulin`."""
        while True:
            kind, _, name = self._real_street(rng).partition(" ")
            if kind.lower() in ("rue", "chemin", "impasse", "avenue", "allée") and len(name) > 3:
                return name

    def _bare_name(self, rng: Random) -> str:
        return _OF.sub("", name := self._real_name(rng), count=1) or name

    def _noun(self, rng: Random) -> str:
        """A name as lieux-dits and résidences have them: `Les Lilas`."""
        name = self._real_name(rng)
        for preposition, article in _ARTICLES.items():
            if name.startswith(preposition):
                return article + name.removeprefix(preposition)
        return rng.choice(("Le ", "La ", "Les ")) + name.rpartition(" ")[2]

    def _real_organization(self, rng: Random) -> str:
        while True:
            if 2 < len(name := " ".join(self._rows.row(rng).name.split()).strip(" -,")) < 70:
                return proper_case(name) if rng.random() < 0.6 else name
