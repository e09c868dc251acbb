"""France, overseas too."""

import re
from collections.abc import Iterable
from pathlib import Path
from random import Random

from trainer.countries.base import Address, Block
from trainer.countries.french.forms import Forms
from trainer.countries.french.places import Commune, Places
from trainer.countries.french.rows import row_lines
from trainer.countries.french.spelling import abbreviate_words, postal_norm, proper_case, respell
from trainer.countries.french.splitter import split_city
from trainer.data.sampling import RowSampler
from trainer.data.tables import country_lines
from trainer.example import NO_PART, Piece

_BOOSTS = {"fr-alimconfiance": 1.5, "fr-carburants": 1.3, "fr-hebergements": 1.3, "fr-bano": 0.8}
_ARRONDISSEMENT = re.compile(r"(Paris|Lyon|Marseille) (\d+)er? +Arrondissement")
_ROMAN = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX"


class France:
    code = "FR"
    share = 0.18
    names: tuple[str, ...] = (
        *("France",) * 24,
        *("FRANCE",) * 6,
        *("FR",) * 6,
        *("FRA", "France métropolitaine", "Frankreich", "Francia", "République française"),
    )
    locales: tuple[str, ...] = ("fr_FR", "fr_BE", "fr_CH", "fr_DZ")

    def __init__(self, data: Path) -> None:
        sources = country_lines(data, self.code)
        self._rows = RowSampler(sources, _BOOSTS)
        self._places = Places(data)
        self._forms = Forms(sources, self._places)
        self._grammar = self._forms.grammar

    def address(self, rng: Random) -> Address:
        draw = rng.random()
        if draw < 0.5:
            return self._real(rng)
        return self._query(rng) if draw < 0.62 else self._invented(rng)

    def organization(self, rng: Random) -> str:
        return self._grammar(rng, "organization")

    def phone(self, rng: Random) -> str:
        return self._grammar(rng, "phone")

    def gazetteer(self) -> dict[str, Iterable[str]]:
        return {"fr": self._places.gazetteer()}

    def _real(self, rng: Random) -> Address:
        while True:
            source, row = self._rows.draw(rng)
            plain = row.street or (row.street_line[:1].isdigit() and not row.street_line2)
            if not row.city or len(row.postcode) != 5 or (plain and rng.random() < 0.4):
                continue
            if blocks := row_lines(rng, source, row, self._places.postal_names):
                break
        city = " ".join(row.city.split())
        if rng.random() < 0.3:
            city = respell(rng, proper_case(city))
        blocks += self._last_line(rng, row.postcode, split_city(city))
        if commune := self._places.by_postcode.get(row.postcode):
            blocks += self._regions(rng, commune, 0.03)
        return Address(blocks, f"real {source}", "fr")

    def _query(self, rng: Random) -> Address:
        """A street and its town, its postcode or both, on one line."""
        blocks, form = self._forms.lines(rng, "query_plans")
        commune = self._places.commune(rng)
        city = Block("city", [(self._town(rng, commune), "city")], " ")
        postcode = Block("postcode", [(commune.postcode, "postcode")], " ")
        blocks += rng.choice(
            ([city], [city], [city], [postcode], [postcode, city], [city, postcode])
        )
        if blocks[-1] is city and rng.random() < 0.04 and "Arrondissement" not in commune.name:
            blocks.append(Block("district", [(commune.departement_code, "district")], " "))
        return Address(blocks, f"query {form}", "fr")

    def _invented(self, rng: Random) -> Address:
        blocks, form = self._forms.lines(rng)
        draw = rng.random()
        if draw < (0.65 if "box" in form else 0.3 if "offices" in form else 0.04):
            postcode, town, cedex = self._places.cedex_office(rng)
            city = [
                (respell(rng, town), "city"),
                (" ", NO_PART),
                (self._cedex(rng, cedex), "cedex"),
            ]
            return Address(blocks + self._last_line(rng, postcode, city), f"{form} cedex", "fr")
        if draw > 0.975 and all(block.role != "locality" for block in blocks):
            postcode, town, village = self._places.village(rng)
            blocks.append(Block("locality", [(proper_case(village), "locality")]))
            blocks += self._last_line(rng, postcode, [(proper_case(town), "city")])
            return Address(blocks, f"{form} village", "fr")
        commune = self._places.commune(rng)
        blocks += self._last_line(rng, commune.postcode, [(self._town(rng, commune), "city")])
        blocks += self._regions(rng, commune, 0.4 if commune.postcode >= "97" else 0.1)
        if rng.random() < 0.05:
            blocks = [_in_postal_norm(block) for block in blocks]
        return Address(blocks, form, "fr")

    def _last_line(self, rng: Random, postcode: str, city: list[Piece]) -> list[Block]:
        draw = rng.random()
        if draw < 0.025:
            postcode = f"{postcode[:2]} {postcode[2:]}"
        elif draw < 0.045:
            postcode = rng.choice(("F-", "F-", "F-", "FR-", "F ", "F")) + postcode
        elif draw < 0.1:
            postcode = postcode.removeprefix("0")  # As a spreadsheet leaves it.
        code = [(postcode, "postcode")]
        if draw > 0.985 and len(city) == 1:
            return [Block("city", [*city, (" (", NO_PART), *code, (")", NO_PART)])]
        if draw > 0.95:
            return [Block("city", city), Block("postcode", code, " ")]
        return [Block("postcode", code), Block("city", city, " - " if draw > 0.935 else " ")]

    def _cedex(self, rng: Random, official: str) -> str:
        number = official[6:]
        if rng.random() < 0.25:
            number = self._grammar(rng, "cedex_number")
        return f"{self._grammar(rng, 'cedex')} {number}".rstrip()

    def _town(self, rng: Random, commune: Commune) -> str:
        if match := _ARRONDISSEMENT.fullmatch(commune.name):
            return self._arrondissement(rng, match[1], int(match[2]))
        name = commune.name.partition(" (")[0]
        draw = rng.random()
        if draw < 0.08:
            return postal_norm(name)
        if draw < 0.12:
            return abbreviate_words(rng, name.replace("-", " "))
        return respell(rng, name)

    def _arrondissement(self, rng: Random, town: str, number: int) -> str:
        draw = rng.random()
        if draw < 0.35:
            return town
        if draw < 0.45:
            return f"{town} {number:02}" if draw < 0.4 else f"{town} {number}"
        if draw < 0.5:
            return f"{town} {_ROMAN.split()[number - 1]}{rng.choice(('', 'e', 'ème'))}"
        ending = self._grammar(rng, "arrondissement_ending")
        if number == 1:
            ending = " ".join(["er", *ending.split()[1:]])
        return f"{town} {number}{ending}"

    def _regions(self, rng: Random, commune: Commune, chance: float) -> list[Block]:
        """Now and then the département, the région or both."""
        if rng.random() > chance or not commune.region:
            return []
        draw = rng.random()
        district = [(respell(rng, commune.departement), "district")]
        region = self._grammar(rng, "region_short") if rng.random() < 0.12 else commune.region
        state = Block("state", [(respell(rng, region), "state")], rng.choice((", ", None)))
        if commune.postcode >= "97":
            # Overseas, one name is département and région at once.
            name = respell(rng, commune.departement)
            name = name.removeprefix("La ") if draw < 0.4 else name
            return [Block("state", [(name, "state")], state.glue)]
        if draw < 0.22:
            inside = district if draw < 0.12 else [(commune.departement_code, "district")]
            return [Block("district", [("(", NO_PART), *inside, (")", NO_PART)], " ")]
        if draw < 0.5 and commune.departement != "Paris":
            return [Block("district", district, state.glue)]
        return [state] if draw < 0.85 else [Block("district", district, ", "), state]


def _in_postal_norm(block: Block) -> Block:
    names = ("street", "locality", "building", "city")
    pieces = [
        (postal_norm(text) if label in names else text, label) for text, label in block.pieces
    ]
    return block._replace(pieces=pieces)


def load(data: Path) -> France:
    return France(data)
