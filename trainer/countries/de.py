"""Germany."""

import re
from collections.abc import Iterable
from pathlib import Path
from random import Random

from trainer.countries.base import Address, Block
from trainer.countries.german.forms import Forms
from trainer.countries.german.places import Places, Town
from trainer.countries.german.spelling import respell, respell_street, respell_town
from trainer.countries.german.splitter import split_city, split_line
from trainer.data.sampling import RowSampler
from trainer.data.tables import Row, country_lines, parse_row
from trainer.example import NO_PART

_JUNK = re.compile(r"veefil|Deutschland|\b[zZ]{2,}|-ELS|[?@_]|\d{5}|^- ")
_DIRECTIONS = re.compile(r"ggü|gegenüber|hinter |neben |Nähe |(?:Kunden|Mitarbeiter)?[Pp]arkplatz$")
_METROPOLISES = ("Berlin", "Hamburg", "München", "Köln", "Frankfurt", "Stuttgart", "Düsseldorf")


class Germany:
    code = "DE"
    share = 0.09
    names: tuple[str, ...] = (
        *("Deutschland",) * 16,
        *("Germany",) * 12,
        *("DE",) * 6,
        *("DEUTSCHLAND", "GERMANY", "DEU", "Allemagne", "BRD", "Bundesrepublik Deutschland"),
    )
    locales: tuple[str, ...] = ("de_DE", "de_AT", "de_CH")

    def __init__(self, data: Path) -> None:
        sources = country_lines(data, self.code)
        self._rows = RowSampler(sources, {"de-schulen": 1.4})
        rows = (parse_row(line) for lines in sources.values() for line in lines)
        self._places = Places(data, rows)
        self._forms = Forms(self._rows, self._places)
        self._grammar = self._forms.grammar

    def address(self, rng: Random) -> Address:
        return self._real(rng) if rng.random() < 0.5 else self._invented(rng)

    def organization(self, rng: Random) -> str:
        return self._grammar(rng, "organization")

    def phone(self, rng: Random) -> str:
        return self._grammar(rng, "phone")

    def gazetteer(self) -> dict[str, Iterable[str]]:
        return {"de": self._places.gazetteer()}

    def _real(self, rng: Random) -> Address:
        while True:
            source, row = self._rows.draw(rng)
            line = row.street_line or f"{row.street} {row.house_number}"
            if not row.city or len(row.postcode) != 5 or _JUNK.search(f"{line} {row.city}"):
                continue
            if blocks := _row_lines(rng, row, line):
                break
        blocks += [_postcode(rng, row.postcode), *split_city(row.city)]
        if row.state and rng.random() < 0.1:
            blocks.append(Block("state", [(row.state, "state")], rng.choice((", ", None))))
        return Address(blocks, f"real {source}", "de")

    def _invented(self, rng: Random) -> Address:
        if rng.random() < 0.008:
            mannheim = Block("city", [("Mannheim", "city")], " ")
            postcode = _postcode(rng, rng.choice(("68159", "68161")))
            return Address([self._forms.square(rng), postcode, mannheim], "square", "de")
        blocks, form = self._forms.lines(rng)
        town = self._places.town(rng)
        postcode = _postcode(rng, town.postcode)
        city = self._city(rng, town, with_ortsteil="ortsteil" not in form)
        if rng.random() < 0.03:
            blocks += [city[0]._replace(glue=None), *city[1:], postcode._replace(glue=" ")]
        else:
            blocks += [postcode, *city]
        return Address(blocks + self._regions(rng, town), form, "de")

    def _city(self, rng: Random, town: Town, with_ortsteil: bool) -> list[Block]:
        name = respell_town(rng, town.name)
        city = Block("city", [(name, "city")], " ")
        is_metropolis = town.name.startswith(_METROPOLISES)
        if not with_ortsteil or rng.random() > (0.14 if is_metropolis else 0.06):
            return [city]
        part = town.ortsteil or self._grammar(rng, "quarter" if is_metropolis else "ortsteil")
        part = respell(rng, part.removeprefix("OT "))
        draw = rng.random()
        if draw < 0.35 and " " not in part:  # The post reads `Köln-Kalk` as one name.
            return [Block("city", [(f"{name}-{part}", "city")], " ")]
        if draw > 0.8 and not is_metropolis and " " not in part:  # As Bavaria's registers have it.
            return [Block("city", [(f"{name} {part}", "city")], " ")]
        if draw < 0.45:
            return [
                city,
                Block("locality", [("(", NO_PART), (part, "locality"), (")", NO_PART)], " "),
            ]
        if is_metropolis:
            return [
                city,
                Block("locality", [(part, "locality")], rng.choice((" ", " ", ", ", " - "))),
            ]
        part = part if part.startswith(("OT", "Ortsteil", "Stadtteil")) else f"OT {part}"
        return [city, Block("locality", [(part, "locality")], rng.choice((" ", " ", ", ", " / ")))]

    def _regions(self, rng: Random, town: Town) -> list[Block]:
        """Now and then the Kreis, the Bundesland or both."""
        draw = rng.random()
        blocks = []
        if draw < 0.025 and self._places.kreise:
            kreis = rng.choice(self._places.kreise)
            kreis = kreis.replace("Landkreis ", rng.choice(("Landkreis ",) * 4 + ("Lkr. ", "LK ")))
            blocks.append(Block("district", [(kreis, "district")], rng.choice((", ", None))))
        if 0.012 < draw < 0.1 and town.state:
            state = self._grammar(rng, "state_short") if rng.random() < 0.25 else town.state
            blocks.append(
                Block("state", [(respell(rng, state), "state")], rng.choice((", ", None)))
            )
        return blocks


def _row_lines(rng: Random, row: Row, line: str) -> list[Block]:
    """What a real row has above its postcode."""
    blocks = split_line(line)
    if blocks and blocks[0].pieces[0][1] == "street":
        (street, _), *pieces = blocks[0].pieces
        if rng.random() < 0.25 and (not pieces or pieces[0][0]):
            street = respell_street(rng, street)
        if _DIRECTIONS.match(row.street_line2):
            pieces.append((f" {row.street_line2.strip()}", NO_PART))
        blocks[0] = Block("street", [(street, "street"), *pieces])
    if row.locality:
        ortsteil = Block("locality", [(row.locality.strip(), "locality")])
        blocks.insert(0 if rng.random() < 0.7 else len(blocks), ortsteil)
    name = " ".join(row.name.split()).strip(" -,")
    if name and (not blocks or rng.random() < 0.4):
        if rng.random() < 0.04:
            blocks = []
        blocks.insert(0, Block("organization", [(name, "organization")]))
    return blocks


def _postcode(rng: Random, postcode: str) -> Block:
    draw = rng.random()
    if draw < 0.05:
        postcode = rng.choice(("D-", "D-", "D-", "D-", "DE-", "D ", "D - ", "D")) + postcode
    elif draw < 0.056:
        postcode = f"{postcode[:2]} {postcode[2:]}"
    elif draw < 0.1:
        postcode = postcode.removeprefix("0")  # As a spreadsheet leaves it.
    return Block("postcode", [(postcode, "postcode")])


def load(data: Path) -> Germany:
    return Germany(data)
