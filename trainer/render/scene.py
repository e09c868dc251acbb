"""One example's material: an address, the people and firms at it, and the language around it."""

from collections.abc import Callable, Mapping
from functools import cache
from random import Random

from babel import Locale

from trainer.countries.base import Block, Country
from trainer.example import NO_PART, Piece
from trainer.render.blocks import (
    COMMA,
    DELIVERY,
    NEWLINE,
    SPACE,
    TOWN,
    block_of,
    in_american_order,
    join,
    join_fields,
    on_lines,
    on_one_line,
    plain_text,
    select,
)
from trainer.render.people import People
from trainer.render.phrasebook import Phrasebook
from trainer.render.text import Writer

# English surrounds addresses everywhere; other languages stray from home now and then.
_IN_ENGLISH = 0.14
_IN_ANY_LANGUAGE = 0.02


class Scene:
    def __init__(
        self,
        rng: Random,
        country: Country,
        people: People,
        writer: Writer,
        phrasebooks: Mapping[str, Phrasebook],
    ) -> None:
        self.rng = rng
        self.country = country
        self.people = people
        self.writer = writer
        self.tags: list[str] = []
        self._separator: Piece | None = None
        self.next_address()
        draw = rng.random()
        self.language: str = self.address.language
        if draw < _IN_ANY_LANGUAGE:
            self.language = rng.choice(list(phrasebooks))
        elif draw < _IN_ENGLISH or self.language not in phrasebooks:
            self.language = "en"
        self._phrasebook = phrasebooks[self.language]

    def next_address(self) -> None:
        self.address = self.country.address(self.rng)
        self.blocks = self.before_country = select(self.address.blocks, DELIVERY + TOWN)
        # `Wales` is a state before `UK`, and otherwise the country.
        if any(b.role == "state" and b.pieces[0][0] in self.country.names for b in self.blocks):
            self.blocks = [block for block in self.blocks if block.role != "state"]
        self._occupants = [b for b in self.address.blocks if b.role == "organization"]

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def expand(self, rule: str) -> list[Piece]:
        pieces = self._phrasebook.pieces(rule, self.rng, self.slot)
        while pieces and pieces[-1] == NEWLINE:
            pieces.pop()
        return pieces

    def phrase(self, rule: str) -> str:
        return plain_text(self._phrasebook.pieces(rule, self.rng, self.slot))

    def slot(self, name: str) -> list[Piece]:
        return SLOTS[name](self)

    def organization(self) -> Block:
        """The one that really is at the address, if the row names it; after that, others."""
        if self._occupants:
            return Block("organization", self._occupants.pop(0).pieces)
        return block_of("organization", self.country.organization(self.rng))

    def name(self) -> tuple[str, str]:
        return self.people.name(self.rng, self.address.language)

    def recipient(self) -> Block:
        return block_of("recipient", self.people.recipient(self.rng, self.address.language))

    def country_name(self) -> Block:
        names = self.country.names
        if self.chance(0.04):
            names = _foreign_names(self.country.code) or names
        return block_of("country", self.rng.choice(names))

    def whole(self, with_country: float) -> list[Block]:
        if not self.chance(with_country):
            return self.blocks
        name = self.country_name()
        if self.before_country is not self.blocks:
            name = block_of("country", self.rng.choice(self.country.names[:2]))
        return [*self.before_country, name._replace(glue=" ") if self.chance(0.12) else name]

    def as_written(self, with_country: float) -> list[Block]:
        """Mostly whole, but people leave out a postcode or a state that they don't know."""
        blocks = self.whole(with_country)
        draw = self.rng.random()
        if draw > 0.12:
            return blocks if draw < 0.94 else in_american_order(blocks)
        kept = ("city", "postcode") if draw < 0.03 else ("city",) if draw < 0.05 else TOWN[:-1]
        return select(blocks, (*DELIVERY, "locality", *kept, "country")) or blocks

    def any_words(self) -> list[Piece]:
        """A caption that no list holds, so that its colon and its place must say what it is."""
        words = [w for w in self.writer.filler(self.rng, self.language).split() if w.isalpha()]
        start = self.rng.randrange(len(words) or 1)
        caption = " ".join(words[start : start + self.rng.choice((1, 1, 2, 2, 3))])
        return [(caption.capitalize() or "Info", NO_PART)]

    def separator(self) -> Piece:
        """A writer keeps to one kind of bar or bullet throughout."""
        if self._separator is None:
            self._separator = (self.phrase("separator"), NO_PART)
        return self._separator

    def separated(self) -> list[Piece]:
        blocks = self.as_written(0.15)
        draw = self.rng.random()
        if draw < 0.6:
            return join(blocks, self.separator())
        return join_fields(blocks, self.separator()) if draw < 0.75 else join(blocks, COMMA)

    def delivery(self) -> list[Piece]:
        return join(select(self.blocks, DELIVERY) or self.blocks[:1], COMMA)

    def part(self, role: str) -> list[Piece]:
        """The block with this role, or in an address without one, the nearest thing to it."""
        blocks = select(self.blocks, (role,))
        if blocks:
            return join_fields(blocks[:1], SPACE)
        return self.delivery() if role in DELIVERY else join(self.blocks[-1:], SPACE)

    def fact(self) -> list[Piece]:
        caption, value = self.phrase("fact").split("\t")
        return [(caption + self.phrase("colon") + value, NO_PART)]

    def move(self) -> list[Piece]:
        self.next_address()
        self.tags.append("two_addresses")
        return []


def _person(scene: Scene) -> list[Piece]:
    return [(" ".join(scene.name()), "recipient")]


# What `<@name>` stands for in the phrase files.
SLOTS: dict[str, Callable[[Scene], list[Piece]]] = {
    "line": lambda scene: on_one_line(scene.as_written(0.15), scene.rng),
    "lines": lambda scene: on_lines(scene.as_written(0.25), scene.rng),
    "envelope": lambda scene: join(scene.whole(0.4), NEWLINE),
    "bare": lambda scene: join(scene.as_written(0.08), SPACE, SPACE),
    "separated": Scene.separated,
    "separator": lambda scene: [scene.separator()],
    "delivery": Scene.delivery,
    "town": lambda scene: join(select(scene.blocks, TOWN), COMMA),
    "street": lambda scene: scene.part("street"),
    "city": lambda scene: scene.part("city"),
    "next_address": Scene.move,
    "recipient": lambda scene: scene.recipient().pieces,
    "person": _person,
    "given": lambda scene: [(scene.name()[0], "recipient")],
    "nickname": lambda scene: [(scene.name()[0], NO_PART)],
    "family": lambda scene: [(scene.name()[1], "recipient")],
    "organization": lambda scene: scene.organization().pieces,
    "phone": lambda scene: [(scene.country.phone(scene.rng), "phone")],
    "email": lambda scene: [(scene.people.email(scene.rng), "email")],
    "job": lambda scene: [(scene.people.job(scene.rng, scene.language), NO_PART)],
    "filler": lambda scene: [(scene.writer.filler(scene.rng, scene.language), NO_PART)],
    "fact": Scene.fact,
    "words": Scene.any_words,
}


@cache
def _foreign_names(code: str) -> tuple[str, ...]:
    """As a shop or a map in another language prints the country."""
    languages = ("en", "fr", "de", "es", "es", "it", "pt", "nl", "pl", "sv")
    return tuple(filter(None, (Locale(language).territories.get(code) for language in languages)))
