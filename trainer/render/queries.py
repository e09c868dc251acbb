"""What is typed into a search box, and what map data holds."""

import re

from trainer.countries.base import Block
from trainer.example import NO_PART, Piece
from trainer.render import spelling
from trainer.render.blocks import (
    COMMA,
    DELIVERY,
    SPACE,
    TOWN,
    block_of,
    blur_lone_locality,
    join_fields,
    join_unevenly,
    select,
)
from trainer.render.plain import subset, without_cedex, without_number
from trainer.render.scene import Scene

_WORDY = ("street", "city", "locality", "district", "building", "line", "street_address", "place")
_PUNCTUATION = re.compile(r"[.,'’()]")
_NOMINATIM_ORDER = (*DELIVERY, *TOWN)


def _venue(scene: Scene) -> list[Block]:
    """A business, and roughly where it is."""
    scene.tags.append("venue")
    roles = scene.rng.choice((("city",), ("city", "state"), *[("street", "city")] * 3))
    place = [without_cedex(block) for block in select(scene.blocks, roles)]
    if scene.chance(0.75):
        place = [without_number(block) for block in place]
    name = scene.organization()
    if place and scene.chance(0.15):
        name = name._replace(pieces=[*name.pieces, SPACE, (scene.phrase("nearby"), NO_PART)])
    return [name, *place]


def _quarter(scene: Scene) -> list[Block]:
    """A part of a town, with no street."""
    for _ in range(6):
        if not select(scene.blocks, ("locality",)):
            scene.next_address()
    scene.tags.append("quarter")
    roles = ("locality", "city", "state") if scene.chance(0.4) else ("locality", "city")
    blocks = [without_cedex(block) for block in select(scene.blocks, roles)]
    return blur_lone_locality(blocks) or scene.blocks


def _query_blocks(scene: Scene) -> list[Block]:
    blocks = scene.blocks
    draw = scene.rng.random()
    if draw < 0.13:
        return _venue(scene)
    if draw < 0.16:
        return _quarter(scene)
    if draw < 0.23:
        scene.tags.append("city_first")
        town = select(blocks, ("city",) if scene.chance(0.6) else ("city", "state", "postcode"))
        return [without_cedex(block) for block in town] + select(blocks, ("street",)) or blocks
    if draw < 0.5:
        roles = ("street", "city", "state") if scene.chance(0.5) else ("street", "locality", "city")
        blocks = [without_cedex(block) for block in select(blocks, roles)] or blocks
        return [without_number(block) for block in blocks] if scene.chance(0.18) else blocks
    return subset(scene) if draw < 0.75 else scene.whole(0.08)


def _retyped(scene: Scene, text: str, label: str, shortens: bool) -> str:
    language = scene.address.language
    if label == "street" and scene.chance(0.13):
        text = spelling.without_type(text)
    elif label == "city" and scene.chance(0.3):
        text = spelling.nickname(text, scene.rng)
    if shortens and (label in _WORDY or label == "unit"):
        text = spelling.shorten(text, scene.rng, language)
    if (label in _WORDY or label in ("state", "organization")) and scene.chance(0.2):
        text = spelling.misspell(text, scene.rng, language)
    return text


def _cut_off(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """As far as the typing has got, a few letters into the last part."""
    text, label = pieces[-1]
    fewest = 1 if label == "state" and text[:1].isalnum() else 3
    if len(text) <= fewest or len(pieces) < 3 or not label:
        return pieces
    scene.tags.append("cut_off")
    typed = text[: scene.rng.randrange(fewest, len(text))]
    return [*pieces[:-1], (typed.rstrip(" -,'’(/&"), label)]


def search_query(scene: Scene) -> list[Piece]:
    blocks = _query_blocks(scene)
    if scene.chance(0.72):
        pieces = join_fields(blocks, SPACE)
    else:
        pieces = join_unevenly(blocks, scene.rng, (COMMA, COMMA, SPACE))
    shortens = scene.chance(0.5)
    pieces = [(_retyped(scene, text, label, shortens), label) for text, label in pieces]
    if scene.chance(0.55):
        pieces = [
            (_PUNCTUATION.sub("", text).strip() if label else text.replace(",", ""), label)
            for text, label in pieces
        ]
    if scene.chance(0.5):
        pieces = [(spelling.without_accents(text), label) for text, label in pieces]
    if scene.chance(0.16):
        pieces = _cut_off(scene, pieces)
    return [(text.lower(), label) for text, label in pieces] if scene.chance(0.68) else pieces


def _number_apart(block: Block) -> Block:
    """`12, Hauptstraße`, as a geocoder prints it for any country."""
    by_label = {label: (text, label) for text, label in block.pieces}
    if len(block.pieces) == 3 and "house_number" in by_label and "street" in by_label:
        return block._replace(pieces=[by_label["house_number"], COMMA, by_label["street"]])
    return block


def _with_suburb(scene: Scene) -> list[Block]:
    """Few rows name their suburb, so it is another address's, or that address's town."""
    blocks = scene.before_country
    roles = [block.role for block in blocks]
    other = select(scene.country.address(scene.rng).blocks, ("locality", "city"))
    if "locality" in roles or "city" not in roles or not other:
        return blocks
    text = next(text for text, label in other[0].pieces if label)
    at = roles.index("city")
    if at and roles[at - 1] == "postcode":
        at += 1 if scene.chance(0.4) else -1
    return [*blocks[:at], block_of("locality", text), *blocks[at:]]


def map_data(scene: Scene) -> list[Piece]:
    # Maps know more of the areas around a place than its mail does, and have no boxes.
    for _ in range(2):
        roles = [block.role for block in scene.blocks]
        detailed = "locality" in roles or "district" in roles or roles[-1] == "state"
        if "po_box" in roles or not detailed:
            scene.next_address()
    dropped = {role for role in (*TOWN, "unit", "building") if scene.chance(0.14)}
    has_code = scene.chance(0.78)
    blocks = scene.before_country if has_code else scene.blocks
    if has_code and scene.chance(0.14):
        blocks = _with_suburb(scene)
    blocks = [without_cedex(block) for block in blocks if block.role not in dropped]
    blocks = blur_lone_locality(blocks or scene.blocks)
    separator = SPACE if scene.chance(0.6) else COMMA
    if scene.chance(0.3):
        blocks = sorted(blocks, key=lambda block: _NOMINATIM_ORDER.index(block.role))
        if separator is COMMA and scene.chance(0.6):
            blocks = [_number_apart(block) for block in blocks]
    if scene.chance(0.22):
        blocks = [scene.organization(), *blocks]
    if has_code:
        blocks = [*blocks, block_of("country", scene.country.code)]
    elif scene.chance(0.7):
        blocks = [*blocks, scene.country_name()]
    if separator is COMMA and scene.chance(0.5):
        pieces = join_unevenly(blocks, scene.rng, (COMMA,))
    else:
        pieces = join_fields(blocks, separator)
    return [(text.lower(), label) for text, label in pieces] if scene.chance(0.88) else pieces
