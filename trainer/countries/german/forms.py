"""Invents the lines of German addresses from real names."""

from pathlib import Path
from random import Random

from trainer.countries.base import Block
from trainer.countries.german.places import Places
from trainer.countries.german.spelling import respell, respell_street
from trainer.countries.german.splitter import split_line
from trainer.countries.plans import follow_plan, number_range
from trainer.data.grammar import Grammar
from trainer.data.sampling import RowSampler
from trainer.example import NO_PART, Piece
from trainer.render.people import faker_names

_FOLDER = Path(__file__).parent


class Forms:
    def __init__(self, rows: RowSampler, places: Places) -> None:
        self._rows = rows
        self._places = places
        given, family = faker_names("de_DE")
        family = family + faker_names("de_AT")[1]
        self.grammar = Grammar(
            _FOLDER / "forms.txt",
            _FOLDER / "organizations.txt",
            sources={
                "given": lambda rng: rng.choice(given),
                "family": lambda rng: rng.choice(family),
                "town": lambda rng: places.town(rng).name,
                "village": self._village,
                "town_adjective": lambda rng: self._village(rng).removesuffix("e") + "er",
                "real_street": self._real_street,
                "real_organization": self._real_organization,
                "low_high": number_range,
            },
        )
        self._builders = {
            "numbered": self._numbered,
            "unnumbered": lambda rng: [(self._street(rng), "street")],
            "road": lambda rng: [(self.grammar(rng, "road_name"), "street")],
            "corner": self._corner,
            "with_flat": self._with_flat,
            "slashed_flat": self._slashed_flat,
            "ortsteil": lambda rng: [(respell(rng, self.grammar(rng, "ortsteil")), "locality")],
        }

    def lines(self, rng: Random) -> tuple[list[Block], str]:
        """All that comes above the postcode, and its census tags."""
        return follow_plan(rng, self.grammar(rng, "plans"), self.grammar, self._builders)

    def square(self, rng: Random) -> Block:
        """Central Mannheim has lettered squares in place of streets."""
        gap = (rng.choice((" ", ", ", ", ", ",")), NO_PART)
        number = (self.grammar(rng, "small"), "house_number")
        return Block("street", [(self.grammar(rng, "square"), "street"), gap, number])

    def _street(self, rng: Random) -> str:
        return respell_street(rng, self.grammar(rng, "street"))

    def _numbered(self, rng: Random) -> list[Piece]:
        street, number = self._street(rng), self.grammar(rng, "number")
        draw = rng.random()
        if draw > 0.98:  # As English speakers and their shops' forms have it.
            return [(number, "house_number"), (" ", NO_PART), (street, "street")]
        gap = ", " if draw > 0.965 else " "
        if draw < (0.2 if street[-1] == "." else 0.025) and number[0].isdigit():
            gap = " " if street[-1].isdigit() else ""
        return [(street, "street"), (gap, NO_PART), (number, "house_number")]

    def _with_flat(self, rng: Random) -> list[Piece]:
        unit = self.grammar(rng, rng.choice(("flat", "floor", "wing")))
        if rng.random() < 0.35:
            return [*self._numbered(rng), (" (", NO_PART), (unit, "unit"), (")", NO_PART)]
        return [*self._numbered(rng), (rng.choice((" // ", " // ", "//")), NO_PART), (unit, "unit")]

    def _slashed_flat(self, rng: Random) -> list[Piece]:
        unit = self.grammar(rng, rng.choice(("flat", "floor", "house")))
        return [*self._numbered(rng), (" / ", NO_PART), (unit, "unit")]

    def _corner(self, rng: Random) -> list[Piece]:
        joint = self.grammar(rng, "corner_joint")
        gap = "/" if joint == "/" and rng.random() < 0.5 else f" {joint} "
        pieces = [(self._street(rng), "street"), (gap, NO_PART), (self._street(rng), "street")]
        if "Ecke" not in joint and rng.random() < 0.5:
            pieces.insert(0, (rng.choice(("Ecke ", "Ecke ", "Kreuzung ")), NO_PART))
        return pieces

    def _village(self, rng: Random) -> str:
        while True:
            town = rng.choice(self._places.town.items)
            if " " not in (name := town.ortsteil or town.name) and "/" not in name:
                return name

    def _real_street(self, rng: Random) -> str:
        while True:
            row = self._rows.row(rng)
            for block in split_line(row.street_line or f"{row.street} 1"):
                if block.pieces[0][1] == "street" and not block.pieces[0][0][-1].isdigit():
                    return block.pieces[0][0]

    def _real_organization(self, rng: Random) -> str:
        if self._places.firms and rng.random() < 0.65:
            return rng.choice(self._places.firms)
        while True:
            if 2 < len(name := " ".join(self._rows.row(rng).name.split()).strip(" -,")) < 70:
                return name
