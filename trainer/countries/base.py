"""What a country's module gives the renderer."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple, Protocol

from trainer.example import Piece


class Block(NamedTuple):
    """Pieces that stay together under any layout, as one field of a form would hold them."""

    role: str
    """organization, building, unit, street, po_box, locality, city, district, state or postcode.

    A street block holds its house number, and anything glued to it (`7/362 Sandgate Rd`), or a
    whole unsplit line. A city block holds its CEDEX.
    """
    pieces: list[Piece]
    glue: str | None = None
    """What joins it to the block before on an envelope (" ", ", "); None if it opens a line."""


class Address(NamedTuple):
    blocks: list[Block]
    """In an order that is usual in its country, with no recipient and no country name."""
    form: str = ""
    """Space-separated tags for the census, such as `real`, `rural_route` or `lieu_dit`."""
    language: str = "en"
    """The language of the captions and prose likely to surround it: en, fr or de."""


class Country(Protocol):
    """Made by `load(data: Path)` in the module that is named for its code, in lower case."""

    code: str
    share: float
    """Its weight among the countries of a training run."""
    names: tuple[str, ...]
    """How people write the country in an address, likelier spellings repeated."""
    locales: tuple[str, ...]
    """Faker locales of the people who live there, the main one first."""

    def address(self, rng: Random) -> Address: ...

    def organization(self, rng: Random) -> str: ...

    def phone(self, rng: Random) -> str: ...

    def gazetteer(self) -> dict[str, Iterable[str]]:
        """Place names by kind (`us`, `us_state`, `fr`, ...), the likeliest first."""
        ...
