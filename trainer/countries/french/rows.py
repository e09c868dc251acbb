"""Turns a real French row's columns into the lines above its postcode."""

import re
from collections.abc import Container
from random import Random

from trainer.countries.base import Block
from trainer.countries.french.spelling import postal_norm, proper_case, respell, respell_street
from trainer.countries.french.splitter import split_line
from trainer.data.tables import Row
from trainer.example import NO_PART

_JUNK = re.compile(r'[@#?:<>_*]|""|\d{5} [A-Za-z]{3}|^\W*$|^(?i:x+|nc|n/a|neant|sans|inconnue?)$')
_ARTICLE = re.compile(r"L(?:E|A|ES) ")
_BELOW_STREET = ("po_box", "locality")


def row_lines(rng: Random, source: str, row: Row, communes: Container[str]) -> list[Block]:
    """Nothing, for a row of junk. `communes` holds their names in La Poste's norm."""
    if row.street_line and _JUNK.search(row.street_line):
        return []
    above: list[Block] = []
    below: list[Block] = []
    for line in row.street_line2.split(" | "):
        if blocks := _further_line(source, line, communes):
            usual = below if blocks[0].role in _BELOW_STREET else above
            (usual if rng.random() < 0.8 else rng.choice((above, below))).extend(blocks)
    if row.locality and row.locality.upper() not in row.city.upper():
        if postal_norm(row.locality) in communes or row.locality.upper().startswith("ST "):
            below.append(Block("locality", [(row.locality.strip(), "locality")]))
        else:
            below += split_line(row.locality)
    blocks = above + _street_line(row) + below
    if rng.random() < 0.35:
        blocks = [_retyped(rng, block) for block in blocks]
    name = " ".join(row.name.split()).strip(" -,")
    if name and not _JUNK.search(name) and (not blocks or rng.random() < 0.35):
        if rng.random() < 0.04:
            blocks = []
        blocks.insert(0, Block("organization", [(name, "organization")]))
    return blocks


def _street_line(row: Row) -> list[Block]:
    if not row.street:
        return split_line(row.street_line)
    street = " ".join(row.street.split())
    if not row.house_number.strip():
        return split_line(street)
    number = (row.house_number.strip(), "house_number")
    return [Block("street", [number, (" ", NO_PART), (street, "street")])]


def _further_line(source: str, line: str, communes: Container[str]) -> list[Block]:
    if line.isdigit():
        # The education ministry's column for boxes often holds the number alone.
        return [Block("po_box", [(f"BP {line}", "po_box")])] if source == "fr-education" else []
    if len(line) < 4 or _JUNK.search(line):
        return []
    if source == "fr-laposte":
        blocks = split_line(line, bare="line")
        if [label for block in blocks for _, label in block.pieces] == ["line"]:
            return [Block("building", [(blocks[0].pieces[0][0], "name")])]  # The hosting shop.
        return blocks
    if postal_norm(line) in communes:
        return [Block("locality", [(line.strip(), "locality")])]
    # FINESS's column is meant for lieux-dits, but long street names overflow into it too.
    one_word = " " not in line
    in_finess = source == "fr-finess" and (one_word or _ARTICLE.match(line))
    is_lieu_dit = in_finess or (one_word and line.count("-") > 1)
    return split_line(line, bare="locality" if is_lieu_dit else "line")


def _retyped(rng: Random, block: Block) -> Block:
    """A registry's spelling as a person might have it."""
    pieces = []
    for text, label in block.pieces:
        if label == "street":
            text = respell_street(rng, proper_case(text))
        elif label in ("locality", "building"):
            text = respell(rng, proper_case(text))
        pieces.append((text.strip() if label else text, label))
    return block._replace(pieces=pieces)
