"""One example's material: an address, the people and firms at it, and the language around it."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import Protocol

from babel import Locale

from ..address import DELIVERY, TOWN, Address, Block
from ..example import NO_PART, Piece, plain_text
from ..languages import FALLBACK, Language, known_languages, language
from ..scripts import is_latin
from ..templates import NEWLINE, no_slots
from .blocks import (
    COMMA,
    SPACE,
    block_of,
    hard_wrapped,
    in_american_order,
    join,
    join_fields,
    on_lines,
    on_one_line,
    select,
    with_breaks_apart,
)
from .people import People
from .real import RealTexts
from .settings import CHANCES, choose

LONGEST_FRAGMENT = 90
_NAMING_LANGUAGES = ("en", "fr", "de", "es", "es", "it", "pt", "nl", "pl", "sv", "ru", "zh", "ja")
_POLICY_LANGUAGES = ("fr", "fr", "fr", "fr", "fr", "de", "de", "es", "it", "nl", "pl", "pt", "sv")
_known_languages = cache(known_languages)


class Setting(Protocol):
    """A country, as a scene needs it."""

    code: str
    names: tuple[str, ...]
    map_order: list[str]
    big_towns: frozenset[str]

    def address(self, rng: Random) -> Address: ...

    def part(self, label: str, rng: Random, language: str) -> str:
        """Such a part of any of its addresses, or nothing."""
        ...

    def phone(self, rng: Random) -> str: ...

    def people(self, language: Language) -> People: ...


class Scene:
    def __init__(self, rng: Random, country: Setting, real: RealTexts) -> None:
        self.rng = rng
        self.country = country
        self.real = real
        self.tags: list[str] = []
        self._separator: Piece | None = None
        self.next_address()
        self.language: Language = self.address_language
        """That of the text around the address."""
        if self.happens("any_language"):
            self.language = language(rng.choice(_known_languages()))
        elif self.chance(self.language.in_english):
            self.language = language(FALLBACK)

    def next_address(self) -> None:
        self.address = self.country.address(self.rng)
        self.address_language = language(self.address.language)
        self.people = self.country.people(self.address_language)
        self.blocks = self.before_country = select(self.address.blocks, DELIVERY + TOWN)
        # `Wales` keeps a state's place only before `UK`, and otherwise stands for the country.
        if any(b.role == "state" and b.pieces[0][0] in self.country.names for b in self.blocks):
            self.blocks = [block for block in self.blocks if block.role != "state"]
        # A row may hold nothing but a region that has its country's name.
        if not self.blocks:
            self.next_address()
            return
        if self.happens("borrowed_locality"):
            self.blocks = self.before_country = self.with_part(self.blocks, "locality")
        self._party: list[Piece] = []
        self._occupants = [b for b in self.address.blocks if b.role == "organization"]

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def happens(self, name: str) -> bool:
        """By its chance in chances.toml."""
        return self.rng.random() < CHANCES[name]

    def expand(self, rule: str) -> list[Piece]:
        """A `paste` rule's pieces."""
        pieces = self.language.paste.pieces(f"<{rule}>", self.rng, self.pieces, self.tags)
        while pieces and pieces[-1] == NEWLINE:
            pieces.pop()
        return pieces

    def in_english(self, rule: str) -> list[Piece]:
        """As people of any country write for colleagues abroad."""
        if self.address_language.latin:
            self.language = language(FALLBACK)
        return self.expand(rule)

    def regional(self, rule: str) -> list[Piece]:
        """By the country's own version of the rule, such as `academic_signature_fr`, if any."""
        own = f"{rule}_{self.country.code.lower()}"
        suits = self.address_language.latin and own in self.language.paste
        return self.in_english(own if suits else rule)

    def translated(self, rule: str) -> list[Piece]:
        """As a firm writes for its customers in another country."""
        if self.address_language.latin:
            self.language = language(self.rng.choice(_POLICY_LANGUAGES))
        return self.expand(rule)

    def party(self) -> list[Piece]:
        """The firm that a legal text is about, the same each time."""
        self._party = self._party or self.expand("company")
        return list(self._party)

    def alias(self) -> list[Piece]:
        """What the text calls that firm for short, which is no part."""
        name = plain_text(self.party())
        return [(next((word for word in name.split() if len(word) > 3), name).strip(","), NO_PART)]

    def native(self, rule: str) -> list[Piece]:
        """The rule `local_RULE` of the address's language, whatever that of the text around it."""
        paste = self.address_language.paste
        return paste.pieces(f"<local_{rule}>", self.rng, self.pieces, self.tags)

    def wrapped(self, rule: str) -> list[Piece]:
        return hard_wrapped(self.expand(rule), self.rng.randint(55, 80))

    def aside(self, slot: str) -> list[Piece]:
        """A name that is only mentioned, and so is no part."""
        return [(text, NO_PART) for text, _ in self.pieces(slot)]

    def phrase(self, rule: str) -> str:
        return self.language.paste.text(f"<{rule}>", self.rng, self.pieces)

    def marks(self, rule: str) -> dict[str, str]:
        """The parts of a rule that describes a style. Those that it lacks are empty."""
        pieces = self.language.paste.pieces(f"<{rule}>", self.rng, self.pieces, self.tags)
        return defaultdict(str, {label: text for text, label in pieces})

    def pieces(self, slot: str) -> list[Piece]:
        if slot in SLOTS:
            return SLOTS[slot](self)
        manner, _, rule = slot.partition(" ")
        return _MANNERS[manner](self, rule) if manner in _MANNERS else [(no_slots(slot), NO_PART)]

    def organization(self) -> Block:
        """The one that really is at the address, if the row names it; after that, others."""
        if self._occupants:
            return Block("organization", self._occupants.pop(0).pieces)
        if self.language.code == FALLBACK and self.happens("international_name"):
            return Block("organization", self.real_part("organization"))
        return Block("organization", self.borrowed("organization"))

    def borrowed(self, label: str) -> list[Piece]:
        """From another address of the country."""
        text = self.country.part(label, self.rng, self.address.language)
        return [(text, label)] if text else []

    def real_part(self, label: str) -> list[Piece]:
        """From a real text of any country."""
        if label in self.real.parts:
            return [(self.real.parts[label](self.rng), label)]
        return self.borrowed(label)

    def brand(self) -> list[Piece]:
        if not self.real.brands:
            return self.organization().pieces
        return [(self.rng.choice(self.real.brands), "organization")]

    def snippet(self) -> str:
        """Real running text, in the scene's language if there is any."""
        snippets = self.real.snippets.get(self.language.code[:2]) or self.real.snippets.get("")
        return self.rng.choice(snippets) if snippets else self.filler()

    def fragment(self, text: str) -> str:
        """A few of its words."""
        words = text.split()
        start = (
            self.rng.randrange(max(1, len(words) - 2))
            if self.happens("fragment_from_the_middle")
            else 0
        )
        return " ".join(words[start : start + self.rng.randint(3, 14)]).rstrip(".,:;")[
            :LONGEST_FRAGMENT
        ]

    def place_beside_city(self, roles: list[str], role: str) -> int:
        """Where a further locality, district or state goes among blocks with these roles."""
        at = roles.index("city")
        if (role == "locality") == self.address_language.largest_first:
            return at + 1 + (role == "state" and roles[at + 1 : at + 2] == ["district"])
        if at and roles[at - 1] == "postcode" and self.happens("locality_before_postcode"):
            return at - 1
        return at

    def with_part(self, blocks: list[Block], role: str) -> list[Block]:
        """With a borrowed locality, district or state beside the city, if it has none."""
        roles = [block.role for block in blocks]
        if role in roles or "city" not in roles or not (pieces := self.borrowed(role)):
            return blocks
        at = self.place_beside_city(roles, role)
        if at != roles.index("city"):
            glue = ", " if at > roles.index("city") else None
            return [*blocks[:at], Block(role, pieces, glue), *blocks[at:]]
        city = blocks[at]._replace(glue=" " if blocks[at].glue else ", ")
        return [*blocks[:at], Block(role, pieces, blocks[at].glue), city, *blocks[at + 1 :]]

    def abroad(self) -> list[Block]:
        """As people write it for readers in other countries: with the country, and often with
        the town's parts in an order that a form or habit imposed."""
        blocks = self.blocks
        if self.happens("state_added_abroad"):
            blocks = self.with_part(blocks, "state")
        if self.happens("postcode_left_out_abroad"):
            blocks = select(blocks, (*DELIVERY, "locality", "city", "state")) or blocks
        if self.address_language.latin and self.happens("american_order_abroad"):
            blocks = in_american_order(blocks)
        if self.happens("country_left_out_abroad"):
            return blocks
        name = self.country_name(in_english=self.language.code == FALLBACK)
        if blocks[-1].role == "postcode" and self.happens("postcode_after_country"):
            return [*blocks[:-1], name._replace(glue=", "), blocks[-1]._replace(glue=" ")]
        return self.with_country(blocks, name)

    def scattered(self) -> list[Piece]:
        """A part a line, with one of the town's out of place, or from the country down."""
        blocks = list(self.abroad())
        movable = [at for at, block in enumerate(blocks) if block.role in (*TOWN, "country")]
        if not movable or self.happens("scattered_in_reverse"):
            blocks.reverse()
        else:
            moved = blocks.pop(self.rng.choice(movable))
            blocks.insert(self.rng.randint(0, len(blocks)), moved)
        return join_fields(blocks, NEWLINE)

    def street_name(self) -> list[Piece]:
        """Without its number, as a campus or a hospital gives it."""
        named = [piece for piece in self.field("street") if piece[1] == "street"]
        return named[:1] or self.delivery()

    def field(self, role: str) -> list[Piece]:
        """The block with this role, or nothing."""
        return join_fields(select(self.blocks, (role,))[:1], SPACE)

    def person(self, rule: str, label: str = "recipient") -> list[Piece]:
        return [(self.people.write(rule, self.rng), label)]

    def recipient(self) -> Block:
        return Block("recipient", self.person("recipient"))

    def name_blocks(self, choice: str) -> list[Block]:
        """An organization, a recipient or nobody, by that choice's weights."""
        match choose(choice, self.rng):
            case "organization":
                return [self.organization()]
            case "recipient":
                return [self.recipient()]
        return []

    def filler(self) -> str:
        """A sentence or a delivery note that holds no part."""
        return self.language.prose.text("<filler>", self.rng).strip()

    def country_name(self, in_english: bool = False) -> Block:
        names = self.country.names
        if in_english and self.happens("country_in_english"):
            names = _foreign_names(self.country.code)[:1] or names
        elif self.happens("foreign_country_name"):
            names = _foreign_names(self.country.code) or names
        # A second draw mostly finds a name in the address's script.
        name = self.rng.choice(names)
        if is_latin(name) != self.address_language.latin:
            name = self.rng.choice(names)
        return block_of("country", name)

    def with_country(self, blocks: list[Block], name: Block | None = None) -> list[Block]:
        name = name or self.country_name()
        if self.address_language.largest_first and self.happens("country_first"):
            at = int(blocks[0].role == "postcode")
            rest = [block._replace(glue=" ") for block in blocks[at : at + 1]] + blocks[at + 1 :]
            return [*blocks[:at], name, *rest]
        return [
            *blocks,
            name._replace(glue=" ") if self.happens("country_on_the_towns_line") else name,
        ]

    def whole(self, with_country: float) -> list[Block]:
        if not self.chance(with_country):
            return self.blocks
        if self.before_country is self.blocks:
            return self.with_country(self.blocks)
        name = block_of("country", self.country.names[0])
        return self.with_country(self.before_country, name)

    def as_written(self, with_country: float) -> list[Block]:
        """Mostly whole, but people leave out a postcode or a state that they don't know."""
        blocks = self.whole(with_country)
        match choose("as_written", self.rng):
            case "american_order":
                return in_american_order(blocks)
            case "city_and_postcode":
                kept: tuple[str, ...] = ("city", "postcode")
            case "city_alone":
                kept = ("city",)
            case "no_postcode":
                kept = TOWN[:-1]
            case _:
                return blocks
        return select(blocks, (*DELIVERY, "locality", *kept, "country")) or blocks

    def any_words(self) -> list[Piece]:
        """A caption that no list holds, so that its colon and its place must say what it is."""
        words = [word for word in self.filler().split() if word.isalpha()]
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
        match choose("separated", self.rng):
            case "for_breaks":
                return join(blocks, self.separator())
            case "everywhere":
                return join_fields(blocks, self.separator())
        return join(blocks, COMMA)

    def delivery(self) -> list[Piece]:
        return join(select(self.blocks, DELIVERY) or self.blocks[:1], COMMA)

    def part(self, role: str) -> list[Piece]:
        """The block with this role, or in an address without one, the nearest thing to it."""
        if pieces := self.field(role):
            return pieces
        return self.delivery() if role in DELIVERY else join(self.blocks[-1:], SPACE)

    def fact(self) -> list[Piece]:
        caption, value = self.phrase("fact").split("\t")
        return [(caption + self.phrase("colon") + value, NO_PART)]

    def move(self) -> list[Piece]:
        self.next_address()
        self.tags.append("two_addresses")
        return []


# What `<@name>` stands for in the `paste` and `prose` rules.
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
    "postcode": lambda scene: scene.part("postcode"),
    "street_name": Scene.street_name,
    "scattered": Scene.scattered,
    "next_address": Scene.move,
    "recipient": lambda scene: scene.recipient().pieces,
    "person": lambda scene: scene.person("person"),
    "given": lambda scene: scene.person("given_names"),
    "nickname": lambda scene: scene.person("given_names", NO_PART),
    "family": lambda scene: scene.person("family_names"),
    "organization": lambda scene: scene.organization().pieces,
    "phone": lambda scene: [(scene.country.phone(scene.rng), "phone")],
    "email": lambda scene: scene.person("email", "email"),
    "job": lambda scene: [(scene.people.write("job", scene.rng, scene.language), NO_PART)],
    "filler": lambda scene: [(scene.filler(), NO_PART)],
    "snippet": lambda scene: with_breaks_apart([(scene.snippet(), NO_PART)]),
    "fragment": lambda scene: [(scene.fragment(scene.snippet()), NO_PART)],
    "abroad_line": lambda scene: on_one_line(scene.abroad(), scene.rng),
    "abroad_lines": lambda scene: on_lines(scene.abroad(), scene.rng),
    "town_abroad": lambda scene: join(select(scene.abroad(), (*TOWN, "country")), COMMA),
    "country": lambda scene: scene.country_name().pieces,
    "city_name": lambda scene: scene.borrowed("city") or scene.part("city"),
    "town_name": lambda scene: [(text, NO_PART) for text, _ in scene.field("city")],
    "state_name": lambda scene: scene.borrowed("state") or scene.pieces("city_name"),
    "other_street": lambda scene: scene.borrowed("street") or scene.street_name(),
    "brand": Scene.brand,
    "party": Scene.party,
    "alias": Scene.alias,
    "borrowed_district": lambda scene: scene.borrowed("district"),
    **{f"field {role}": partial(Scene.field, role=role) for role in TOWN},
    **{
        f"real_{label}": partial(Scene.real_part, label=label)
        for label in ("organization", "building", "unit")
    },
    "fact": Scene.fact,
    "words": Scene.any_words,
}
# And `<@manner rule>`.
_MANNERS: dict[str, Callable[[Scene, str], list[Piece]]] = {
    "aside": Scene.aside,
    "english": Scene.in_english,
    "native": Scene.native,
    "regional": Scene.regional,
    "translated": Scene.translated,
    "wrapped": Scene.wrapped,
}


@cache
def _foreign_names(code: str) -> tuple[str, ...]:
    """As a shop or a map in another language prints the country."""
    return tuple(filter(None, (Locale(x).territories.get(code) for x in _NAMING_LANGUAGES)))
