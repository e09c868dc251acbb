"""Addresses with nothing around them: whole, partial and reordered."""

from ..address import DELIVERY, TOWN, Block
from ..data.sampling import Weighted
from ..example import Piece
from ..templates import NEWLINE
from .blocks import (
    COMMA,
    SPACE,
    bare,
    blur_lone_areas,
    join,
    join_fields,
    join_unevenly,
    on_lines,
    on_one_line,
    select,
)
from .scene import Scene
from .settings import choose

_SUBSETS = Weighted(
    [
        (DELIVERY, 17),
        (("street",), 6),
        (("po_box",), 3),
        ((*DELIVERY, "city"), 15),
        ((*DELIVERY, "locality", "city"), 4),
        ((*DELIVERY, "locality", "city", "district", "state"), 13),
        ((*DELIVERY, "city", "postcode"), 9),
        ((*DELIVERY, "postcode"), 9),
        ((*DELIVERY, "state", "postcode"), 5),
        ((*DELIVERY, "state"), 1.5),
        ((*DELIVERY, "locality", "postcode"), 1),
        (("building", "locality", "city", "district", "postcode"), 2),
        (TOWN, 8),
        (("city", "district", "state"), 8),
        (("city", "postcode"), 8),
        (("locality", "city"), 1),
        (("state", "postcode"), 1),
        (("city",), 1),
        (("postcode",), 0.5),
    ]
)


def _whole(scene: Scene) -> list[Block]:
    blocks = scene.whole(0.14)
    return [scene.organization(), *blocks] if scene.happens("organization_first") else blocks


def with_commas(scene: Scene) -> list[Piece]:
    blocks = _whole(scene)
    return (
        join(blocks, COMMA)
        if scene.happens("commas_only_for_breaks")
        else join_fields(blocks, COMMA)
    )


def without_commas(scene: Scene) -> list[Piece]:
    return join(_whole(scene), SPACE, SPACE)


def several_lines(scene: Scene) -> list[Piece]:
    return on_lines(_whole(scene), scene.rng)


def uneven(scene: Scene) -> list[Piece]:
    separators = (COMMA, SPACE, NEWLINE) if scene.happens("uneven_with_breaks") else (COMMA, SPACE)
    return join_unevenly(_whole(scene), scene.rng, separators)


def odd_separators(scene: Scene) -> list[Piece]:
    blocks, separator = _whole(scene), scene.separator()
    match choose("odd_separators", scene.rng):
        case "for_breaks":
            return join(blocks, separator)
        case "everywhere":
            return join_fields(blocks, separator)
    return join_unevenly(blocks, scene.rng, (separator, separator, COMMA, SPACE))


def without_number(block: Block) -> Block:
    streets = [piece for piece in block.pieces if piece[1] == "street"]
    return Block("street", streets, block.glue) if len(streets) == 1 else block


def without_cedex(block: Block) -> Block:
    if block.role == "city" and block.pieces[-1][1] == "cedex":
        return block._replace(pieces=block.pieces[:1])
    return block


def subset(scene: Scene) -> list[Block]:
    """Some of the address: what people think is enough."""
    roles = _SUBSETS(scene.rng)
    blocks = select(scene.blocks, roles) or scene.blocks
    if "postcode" not in roles and scene.happens("cedex_goes_with_postcode"):
        blocks = [without_cedex(block) for block in blocks]
    if scene.happens("subset_without_number"):
        blocks = [without_number(block) for block in blocks]
    return blur_lone_areas(blocks, scene.country.big_towns)


def partial(scene: Scene) -> list[Piece]:
    blocks = subset(scene)
    match choose("name_before_a_subset", scene.rng):
        case "organization":
            blocks = [scene.organization(), *blocks]
        case "recipient" if len(blocks) > 1:
            blocks = [scene.recipient(), *blocks]
    if select(blocks, TOWN) and scene.happens("subset_with_country"):
        blocks = scene.with_country(blocks)
    match choose("subset_layout", scene.rng):
        case "every_comma":
            return join_fields(blocks, COMMA)
        case "spaces":
            return join(blocks, SPACE, SPACE)
        case "lines":
            return on_lines(blocks, scene.rng)
    return on_one_line(blocks, scene.rng)


def _fields(scene: Scene) -> list[Block]:
    """What a form would hold apart. Only its place tells a locality from its city."""
    blocks = subset(scene) if scene.happens("shuffled_subset") else scene.blocks
    fields = []
    for roles in (DELIVERY, ("locality", "city")):
        if group := select(blocks, roles):
            fields.append(Block(roles[-1], join(group, COMMA)))
    fields += [Block(b.role, bare(b)) for b in select(blocks, ("district", "state", "postcode"))]
    if scene.happens("shuffled_with_country"):
        fields.append(scene.country_name())
    return fields


def shuffled(scene: Scene) -> list[Piece]:
    fields = _fields(scene)
    fields += scene.name_blocks("name_among_fields")
    scene.rng.shuffle(fields)
    match choose("between_fields", scene.rng):
        case "commas":
            return join_fields(fields, COMMA)
        case "breaks":
            return join_fields(fields, NEWLINE)
        case "spaces":
            return join_fields(fields, SPACE)
        case "bars":
            return join_fields(fields, scene.separator())
    return join_unevenly(fields, scene.rng, (COMMA, SPACE))


def _swap(blocks: list[Block], one: str, other: str) -> list[Block]:
    """Two blocks change places, and the glue stays where it was."""
    roles = [block.role for block in blocks]
    if one not in roles or other not in roles:
        return blocks
    swapped = list(blocks)
    i, j = roles.index(one), roles.index(other)
    swapped[i] = Block(other, bare(blocks[j]), blocks[i].glue)
    swapped[j] = Block(one, bare(blocks[i]), blocks[j].glue)
    return swapped


def _number_swapped(block: Block) -> Block:
    """`Main Street 12` and `12 Hauptstraße`, as people from elsewhere write them."""
    pieces = block.pieces
    if len(pieces) == 3 and {pieces[0][1], pieces[2][1]} == {"house_number", "street"}:
        return block._replace(pieces=[pieces[2], SPACE, pieces[0]])
    return block


def _quarter_last(scene: Scene, blocks: list[Block]) -> list[Block]:
    """`London, Soho`. Only a town's fame tells it from its quarter, so it must be a big one."""
    more = scene.with_part(blocks, "locality")
    towns = scene.country.big_towns
    known = [b.role for b in select(more, ("locality", "city")) if b.pieces[0][0].lower() in towns]
    return _swap(more, "locality", "city") if known == ["city"] else blocks


def swapped(scene: Scene) -> list[Piece]:
    """The slips that people are likeliest to make in the order."""
    blocks = scene.whole(0.1)
    delivery, town = select(blocks, DELIVERY), select(blocks, (*TOWN, "country"))
    match choose("slip", scene.rng):
        case "town_first":
            if scene.happens("slip_within_town"):
                town = _swap(town, "city", "postcode")
            blocks = town + [Block(block.role, block.pieces) for block in delivery]
        case "city_and_locality":
            blocks = _quarter_last(scene, blocks)
        case "city_and_postcode":
            blocks = _swap(blocks, "city", "postcode")
        case "state_and_postcode":
            has_state = any(block.role == "state" for block in blocks)
            blocks = _swap(blocks, "postcode", "state" if has_state else "city")
        case "postcode_first":
            rest = select(blocks, (*DELIVERY, "locality", "city", "district", "state", "country"))
            blocks = select(blocks, ("postcode",)) + rest
        case "delivery_lines":
            blocks = _swap(_swap(blocks, "unit", "street"), "po_box", "building")
            blocks = (
                [*blocks, scene.organization()] if scene.happens("organization_last") else blocks
            )
        case "number_and_street":
            blocks = [_number_swapped(block) for block in blocks]
        case "unit_last":
            units = [Block("unit", block.pieces) for block in select(blocks, ("unit",))]
            blocks = [block for block in blocks if block.role != "unit"] + units
        case "town_twice":
            # A form's one line held the whole address, and its other fields were filled too.
            roles = (
                ("city", "state", "postcode") if scene.happens("whole_town_twice") else ("city",)
            )
            blocks = blocks + select(blocks, roles)
        case "name_last":
            blocks = blocks + scene.name_blocks("name_last")
    return (
        on_one_line(blocks, scene.rng)
        if scene.happens("slip_on_one_line")
        else on_lines(blocks, scene.rng)
    )
