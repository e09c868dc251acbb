"""Selects and joins an address's blocks."""

import re
from collections.abc import Container
from random import Random

from ..address import DELIVERY, TOWN, Block
from ..example import NO_PART, Piece
from ..templates import NEWLINE
from .settings import CHANCES, choose

SPACE: Piece = (" ", NO_PART)
COMMA: Piece = (", ", NO_PART)


def with_breaks_apart(pieces: list[Piece]) -> list[Piece]:
    """Noise finds a line break only where it is a piece of its own."""
    return [
        (stretch, label)
        for text, label in pieces
        for stretch in ([text] if label else re.split("(\n)", text))
        if stretch
    ]


def hard_wrapped(pieces: list[Piece], width: int) -> list[Piece]:
    """As a mail program breaks lines at a width, inside a part too."""
    out: list[Piece] = []
    column = 0
    for text, label in pieces:
        words = text.split(" ")
        wrapped = ""
        for at, word in enumerate(words):
            if at:
                # A space that ends a piece is followed by a word of unknown length.
                is_full = column + (len(word) or 6) >= width and label != "phone"
                wrapped += "\n" if is_full else " "
                column = 0 if is_full else column + 1
            wrapped += word
            column = len(word.rpartition("\n")[2]) + (0 if "\n" in word else column)
        out.append((wrapped, label))
    return with_breaks_apart(out)


def block_of(label: str, text: str) -> Block:
    return Block(label, [(text, label)])


def bare(block: Block) -> list[Piece]:
    """Its pieces as a field of its own holds them: without brackets, or a caption such as `CEP`."""
    if block.role in TOWN and len(block.pieces) <= 3 and not block.pieces[0][1]:
        return block.pieces[1:2]
    return block.pieces


def select(blocks: list[Block], roles: Container[str]) -> list[Block]:
    """The blocks with these roles, on the lines where they stood."""
    kept = []
    opens_line = False
    for block in blocks:
        if block.role in roles:
            kept.append(Block(block.role, block.pieces) if opens_line else block)
            opens_line = False
        elif block.glue is None:
            opens_line = True
    return kept


def blur_lone_areas(blocks: list[Block], towns: Container[str]) -> list[Block]:
    """With no city beside it, nothing in the text says that a village is not the city. Nor that a
    region isn't, if it has the name of one of `towns`, which are in lower case."""
    if any(block.role == "city" for block in blocks):
        return blocks

    def blurred(text: str, label: str) -> Piece:
        if label in ("district", "state") and text.lower() in towns:
            return text, "area"
        return text, "place" if label == "locality" else label

    return [block._replace(pieces=[blurred(*piece) for piece in block.pieces]) for block in blocks]


def in_american_order(blocks: list[Block]) -> list[Block]:
    """`Lyon, Rhône 69003`, as shops print an address from any country."""
    town = [Block(b.role, bare(b), ", ") for role in TOWN for b in blocks if b.role == role]
    if len(town) < 2:
        return blocks
    town[0], town[-1] = town[0]._replace(glue=None), town[-1]._replace(glue=" ")
    return select(blocks, DELIVERY) + town + select(blocks, ("country",))


def join(
    blocks: list[Block], breaks: Piece, commas: Piece | None = None, spaces: Piece | None = None
) -> list[Piece]:
    """Blocks as on an envelope, with other text for its line breaks, its commas or its spaces."""
    out: list[Piece] = []
    for block in blocks:
        if out:
            glue = block.glue
            if glue is None:
                out.append(breaks)
            elif glue:
                out.append((spaces if glue.isspace() else commas) or (glue, NO_PART))
        out += block.pieces
    return out


def join_fields(blocks: list[Block], separator: Piece) -> list[Piece]:
    """The same separator between every two blocks."""
    out: list[Piece] = []
    for block in blocks:
        out += bare(block)
        out.append(separator)
    return out[:-1]


def join_unevenly(blocks: list[Block], rng: Random, separators: tuple[Piece, ...]) -> list[Piece]:
    """Each gap drawn by itself, though blocks that share a line tend to keep their glue."""
    out: list[Piece] = []
    for block in blocks:
        if out:
            keeps = block.glue == "" or (block.glue and rng.random() < CHANCES["glue_kept"])
            out.append((block.glue or "", NO_PART) if keeps else rng.choice(separators))
        out += block.pieces
    return out


def on_one_line(blocks: list[Block], rng: Random) -> list[Piece]:
    match choose("on_one_line", rng):
        case "commas":
            return join(blocks, COMMA)
        case "every_comma":
            return join_fields(blocks, COMMA)
        case "spaces":
            return join(blocks, SPACE, SPACE)
    return join_unevenly(blocks, rng, (COMMA, SPACE))


def on_lines(blocks: list[Block], rng: Random) -> list[Piece]:
    match choose("on_lines", rng):
        case "envelope":
            return join(blocks, NEWLINE)
        case "no_commas":
            return join(blocks, NEWLINE, SPACE)
        case "breaks_for_commas":
            return join(blocks, NEWLINE, NEWLINE)
        case "every_break":
            return join_fields(blocks, NEWLINE)
    return join_unevenly(blocks, rng, (NEWLINE, NEWLINE, COMMA))
