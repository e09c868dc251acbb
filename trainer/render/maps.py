"""An address as map data holds it."""

import json
import re
from functools import cache
from pathlib import Path

from ..address import DELIVERY, TOWN, Block
from ..data.tables import read_vocab, vocab_path
from ..example import Piece, plain_text
from .blocks import (
    COMMA,
    SPACE,
    bare,
    block_of,
    blur_lone_areas,
    join_fields,
    join_unevenly,
    select,
)
from .plain import without_cedex, without_number
from .scene import Scene
from .settings import CHANCES, choose

_TEMPLATES = "opencage-templates"
_FIELD = re.compile(r"\{\{#first\}\}.*?\{\{/first\}\}|\{\{\{\w+\}\}\}")
# A template's choice of fields stands for the first of these that it holds.
_ROLES = {
    "house_number": "house_number",
    "road": "street",
    **dict.fromkeys(("city", "town"), "city"),
    **dict.fromkeys(("suburb", "quarter", "village", "place"), "locality"),
    **dict.fromkeys(("state", "state_code", "county_code"), "state"),
    "county": "district",
    "postcode": "postcode",
}
_NOMINATIM_ORDER = ("building", "unit", "house_number", "street", "po_box", *TOWN)
_DROPPED = {
    **dict.fromkeys(("building", "locality", "district", "state"), CHANCES["map_part_dropped"]),
    "unit": CHANCES["map_without_unit"],
    "city": CHANCES["map_without_city"],
    "postcode": CHANCES["map_without_postcode"],
}
_ATTEMPTS = 3


@cache
def map_orders(data: Path | None) -> dict[str, list[str]]:
    """The order of roles in each country, where the data folder has OpenCage's templates."""
    if not (data and vocab_path(data, _TEMPLATES).exists()):
        return {}
    entries = {code: json.loads(entry) for code, entry in read_vocab(data, _TEMPLATES)}
    orders = {}
    for code, entry in entries.items():
        template = entries.get(entry.get("use_country"), entry).get("address_template", "")
        fields = [re.findall(r"\w+", field) for field in _FIELD.findall(template)]
        roles = [next((_ROLES[x] for x in _ROLES if x in names), "") for names in fields]
        if {"street", "house_number", "city"} <= set(roles):
            orders[code] = list(dict.fromkeys(filter(None, roles)))
    return orders


def map_data(scene: Scene) -> list[Piece]:
    # Maps have no boxes, and know more of the areas around a place than its mail does.
    for _ in range(2):
        if any(block.role == "po_box" for block in scene.blocks):
            scene.next_address()
    has_code = scene.happens("map_country_code")
    blocks = scene.before_country if has_code else scene.blocks
    blocks = [without_cedex(block) for block in blocks]
    if scene.happens("map_adds_locality"):
        blocks = _with_locality(scene, blocks)
    if scene.happens("map_adds_district"):
        blocks = _with_region(scene, blocks, "district")
    if scene.happens("map_adds_state"):
        blocks = _with_region(scene, blocks, "state")
    blocks = blur_lone_areas(_thinned(scene, blocks), scene.country.big_towns)
    blocks = [block._replace(pieces=bare(block)) for block in blocks]

    match choose("map_order", scene.rng):
        case "opencage" if scene.country.map_order:
            blocks = _in_order(blocks, _completed(scene.country.map_order, scene))
        case "nominatim":
            blocks = _in_order(blocks, _NOMINATIM_ORDER)
    if scene.happens("map_organization"):
        blocks = [scene.organization(), *blocks]
    if has_code:
        blocks = [*blocks, block_of("country", scene.country.code)]
    elif scene.happens("map_country_name"):
        blocks = [*blocks, scene.country_name()]
    if scene.happens("map_without_commas"):
        return join_fields(blocks, SPACE)
    return join_unevenly(
        blocks, scene.rng, (COMMA,) if scene.happens("map_even_commas") else (COMMA, SPACE)
    )


def _neighbourhood(scene: Scene) -> str:
    """Never a big town's name, which would be the city."""
    for _ in range(_ATTEMPTS):
        is_village = scene.address_language.latin and scene.happens("map_village_for_locality")
        name = plain_text(scene.borrowed("city" if is_village else "locality"))
        # A town's name of several words may hold its type.
        if name.lower() not in scene.country.big_towns and (name.isalpha() or not is_village):
            return name
    return ""


def _with_locality(scene: Scene, blocks: list[Block]) -> list[Block]:
    """One or two, beside the city, if it has none."""
    roles = [block.role for block in blocks]
    if "locality" in roles or "city" not in roles:
        return blocks
    names = [_neighbourhood(scene) for _ in range(1 + scene.happens("map_second_locality"))]
    at = scene.place_beside_city(roles, "locality")
    return [*blocks[:at], *[block_of("locality", name) for name in names if name], *blocks[at:]]


def _with_region(scene: Scene, blocks: list[Block], role: str) -> list[Block]:
    """`Hamburg` after a town of another name is the city, so as a state it follows itself."""
    more = scene.with_part(blocks, role)
    if more is blocks:
        return blocks
    name = plain_text(select(more, (role,))[0].pieces)
    if name.lower() not in scene.country.big_towns:
        return more
    if not scene.happens("map_region_with_its_seat"):
        return blocks
    return [x._replace(pieces=[(name, "city")]) if x.role == "city" else x for x in more]


def _thinned(scene: Scene, blocks: list[Block]) -> list[Block]:
    """Maps have roads with no number and places with no road, and any area may be unknown."""
    dropped = {role for role, chance in _DROPPED.items() if scene.chance(chance)}
    # Without its region, an Italian or Spanish province would be the state.
    if "state" in dropped and select(blocks, ("state",)):
        dropped.add("district")
    if scene.happens("map_without_street"):
        dropped.update(DELIVERY)
    elif scene.happens("map_without_number"):
        dropped.add("unit")
        blocks = [without_number(block) for block in blocks]
    return [block for block in blocks if block.role not in dropped] or blocks


def _completed(order: list[str], scene: Scene) -> list[str]:
    """With a place for the roles that the template lacks: the areas go beside the city."""
    order = list(order)
    largest_first = order.index("city") < order.index("street")
    if "locality" not in order:
        at = order.index("city") + largest_first
        before_postcode = order[at - 1] == "postcode" and scene.happens("locality_before_postcode")
        order.insert(at - before_postcode, "locality")
    for role in ("state", "district"):
        if role not in order:
            order.insert(order.index("city") + (not largest_first), role)
    after_street = 1 + max(order.index("street"), order.index("house_number"))
    order[after_street:after_street] = ("unit", "po_box")
    return ["building", *order, "postcode"]


def _in_order(blocks: list[Block], order: list[str] | tuple[str, ...]) -> list[Block]:
    """A plain street's number takes its own place."""
    fields = []
    for block in blocks:
        parts = [piece for piece in block.pieces if piece[1]]
        if block.role in DELIVERY and sorted(x for _, x in parts) == ["house_number", "street"]:
            fields += [block_of(label, text) for text, label in parts]
        else:
            fields.append(Block(block.role, block.pieces))
    return sorted(fields, key=lambda block: order.index(block.role))
