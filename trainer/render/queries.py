"""What is typed into a search box."""

from ..address import Block
from ..example import NO_PART, Piece
from .blocks import (
    COMMA,
    SPACE,
    blur_lone_areas,
    join_fields,
    join_unevenly,
    select,
)
from .plain import subset, without_cedex, without_number
from .scene import Scene
from .settings import choose


def _venue(scene: Scene) -> list[Block]:
    """A business, and roughly where it is."""
    scene.tags.append("venue")
    roles = scene.rng.choice((("city",), ("city", "state"), *[("street", "city")] * 3))
    place = [without_cedex(block) for block in select(scene.blocks, roles)]
    if scene.happens("venue_without_number"):
        place = [without_number(block) for block in place]
    name = scene.organization()
    if place and scene.happens("venue_nearby"):
        name = name._replace(pieces=[*name.pieces, SPACE, (scene.phrase("nearby"), NO_PART)])
    return [name, *place]


def _quarter(scene: Scene) -> list[Block]:
    """A part of a town, with no street."""
    for _ in range(6):
        if not select(scene.blocks, ("locality",)):
            scene.next_address()
    scene.tags.append("quarter")
    roles = (
        ("locality", "city", "state")
        if scene.happens("quarter_with_state")
        else ("locality", "city")
    )
    blocks = [without_cedex(block) for block in select(scene.blocks, roles)]
    return blur_lone_areas(blocks, scene.country.big_towns) or scene.blocks


def _street_with(scene: Scene, roles: tuple[str, ...]) -> list[Block]:
    if not select(scene.blocks, ("street",)):
        scene.next_address()
    blocks = [without_cedex(block) for block in select(scene.blocks, ("street", *roles))]
    # With neither a number nor a town, a street's name may as well be a town's.
    if "city" in roles and scene.happens("query_without_number"):
        blocks = [without_number(block) for block in blocks]
    return blocks or scene.blocks


def _query_blocks(scene: Scene) -> list[Block]:
    match choose("query", scene.rng):
        case "venue":
            return _venue(scene)
        case "quarter":
            return _quarter(scene)
        case "city_first":
            scene.tags.append("city_first")
            town = ("city",) if scene.happens("city_first_alone") else ("city", "state", "postcode")
            first = [without_cedex(block) for block in select(scene.blocks, town)]
            return first + select(scene.blocks, ("street",)) or scene.blocks
        case "street_alone":
            return _street_with(scene, ())
        case "street_and_postcode":
            return _street_with(scene, ("postcode",))
        case "street_and_town":
            areas = ["locality"] * scene.happens("query_with_locality")
            areas += ["state"] * scene.happens("query_with_state")
            return _street_with(scene, ("city", *areas))
        case "subset":
            return subset(scene)
    return scene.whole(0.08)


def search_query(scene: Scene) -> list[Piece]:
    blocks = _query_blocks(scene)
    if scene.happens("query_without_commas"):
        return join_fields(blocks, SPACE)
    return join_unevenly(blocks, scene.rng, (COMMA, COMMA, SPACE))
