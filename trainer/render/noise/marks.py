"""Noise between words: spaces, punctuation, line breaks and what a text is carried in."""

import re
from itertools import groupby

from ...example import NO_PART, Piece, plain_text
from ...scripts import is_latin
from ...templates import NEWLINE
from ..blocks import COMMA, SPACE
from ..scene import Scene
from .kinds import KINDS, everywhere, in_one, in_parts, kind

_WORD_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")
_INNER_APOSTROPHE = re.compile(r"(?<=\w)['’](?=\w)")
_SQUEEZABLE = re.compile(r"(?<=[^\W\d]) (?=\d)|(?<=\d) (?=[^\W\d])|(?<=[.#]) (?=\w)")
_NAMED_PLACES = ("street", "city", "locality", "building", "district", "line", "street_address")
_ASIDES = ("unit", "building", "locality", "district", "state", "country", "po_box")
_NUMBER_AND_STREET = {"house_number", "street"}
_NOT_RUN_TOGETHER = (NO_PART, "recipient", "organization", "phone", "email", "postcode")
_BREAK = re.compile(r"\s*\n\s*")
_PAUSES = re.compile(r" ?[,.!?;:](?!\S)|'")
_PUNCTUATION = re.compile(r"[.,'’()]")

KINDS |= {
    "no_hyphens": lambda _, pieces: in_parts(pieces, lambda text: _WORD_HYPHEN.sub(" ", text)),
    "crlf": lambda _, pieces: everywhere(pieces, lambda text: text.replace("\n", "\r\n")),
}


@kind
def framed(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """In bullets, quotation marks or markup, or flattened to one line."""
    frame = scene.marks("frame")
    opening, line_break, closing = [
        (frame[key], NO_PART) for key in ("opening", "break", "closing")
    ]
    return [opening, *[line_break if piece == NEWLINE else piece for piece in pieces], closing]


@kind
def lost_breaks(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """`Harbor RoadCamden`, as a one-line field leaves a paste."""
    if not scene.happens("blanks_lost_with_breaks"):
        return [piece for piece in pieces if piece != NEWLINE]
    out: list[Piece] = []
    for is_gap, run in groupby(pieces, lambda piece: not piece[1]):
        stretch = list(run)
        out += [(_BREAK.sub("", plain_text(stretch)), NO_PART)] if is_gap else stretch
    return [piece for piece in out if piece[0]] or pieces


@kind
def unspaced(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """In a language that needs no spaces, an address's parts run together."""
    if scene.address_language.spaced:
        return pieces
    out = pieces[:1]
    for before, piece, after in zip(pieces, pieces[1:], [*pieces[2:], SPACE], strict=False):
        labels = {before[1], after[1]}
        within = piece in (SPACE, COMMA) and labels.isdisjoint(_NOT_RUN_TOGETHER)
        if not within or is_latin(before[0][-1:] + after[0][:1]):
            out.append(piece)
    return out


@kind
def unpunctuated(_: Scene, pieces: list[Piece]) -> list[Piece]:
    return [(text if label else _PAUSES.sub("", text), label) for text, label in pieces]


@kind
def unpunctuated_parts(_: Scene, pieces: list[Piece]) -> list[Piece]:
    return [
        (_PUNCTUATION.sub("", text).strip() if label else text.replace(",", ""), label)
        for text, label in pieces
    ]


@kind
def apostrophes(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    mark = scene.rng.choice(("’", "’", "’", "'", " ", "", "´", "`"))
    return everywhere(pieces, lambda text: _INNER_APOSTROPHE.sub(mark, text))


@kind
def ragged_ends(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    ends = scene.marks("ragged_ends")
    return [(ends["opening"], NO_PART), *pieces, (ends["closing"], NO_PART)]


@kind
def full_stop(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """It belongs to a part that ends in an abbreviation."""
    text, label = pieces[-1]
    if label and text.rpartition(" ")[2].lower() in scene.address_language.words.get("dotted", ()):
        return [*pieces[:-1], (text + ".", label)]
    return [*pieces, (".", NO_PART)] if text[-1:].isalnum() else pieces


@kind
def odd_commas(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    comma = scene.rng.choice((",", ",", ",", " , ", " ,", ",  ", ",, ", ", , ", ". "))
    often = scene.rng.choice((0.5, 1))
    return [
        (comma, NO_PART) if piece == COMMA and scene.chance(often) else piece for piece in pieces
    ]


@kind
def doubled_spaces(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    wide = " " * scene.rng.choice((2, 2, 3, 5))
    return [
        (t.replace(" ", wide, 1) if scene.happens("space_doubled") else t, label)
        for t, label in pieces
    ]


@kind
def missing_space(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """`12Elm St`, `TX75001`, `Apt4`. Where two words would merge, `keep_apart` puts it back."""
    if scene.happens("space_missing_between_parts"):
        places = [at for at, piece in enumerate(pieces) if piece == SPACE]
        return in_one(scene, pieces, places, lambda _: "")
    places = [at for at, (text, _) in enumerate(pieces) if _SQUEEZABLE.search(text)]
    return in_one(scene, pieces, places, lambda text: _SQUEEZABLE.sub("", text, 1))


@kind
def merged_words(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    places = [at for at, (t, label) in enumerate(pieces) if label in _NAMED_PLACES and " " in t]
    return in_one(scene, pieces, places, lambda text: text.replace(" ", "", 1))


@kind
def wrapped(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """A narrow column breaks the line wherever it is full, inside a part too."""
    places = [at for at, (text, _) in enumerate(pieces) if " " in text and at > 1]
    return in_one(scene, pieces, places, lambda text: "\n".join(text.rsplit(" ", 1)))


@kind
def number_apart(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """`12, Elm Street`, from a form that had a field for the number."""
    places = [
        at
        for at in range(1, len(pieces) - 1)
        if pieces[at] == SPACE and {pieces[at - 1][1], pieces[at + 1][1]} == _NUMBER_AND_STREET
    ]
    gap = "\n" if NEWLINE in pieces and scene.happens("number_on_its_own_line") else ", "
    return in_one(scene, pieces, places, lambda _: gap)


@kind
def bracketed(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """`12 Elm Street (Apt 4)`, `Leeds (UK)`."""
    for at in range(2, len(pieces)):
        if (
            pieces[at][1] in _ASIDES
            and pieces[at - 1] in (SPACE, COMMA)
            and scene.happens("part_bracketed")
        ):
            return [
                *pieces[: at - 1],
                (" (", NO_PART),
                pieces[at],
                (")", NO_PART),
                *pieces[at + 1 :],
            ]
    return pieces


@kind
def hard_spaces(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    space = scene.rng.choice("\u00a0\u00a0\u00a0\u202f\u2009")
    return [
        (t.replace(" ", space) if scene.happens("space_hardened") else t, label)
        for t, label in pieces
    ]


@kind
def line_ends(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    end = (scene.phrase("line_end"), NO_PART)
    often = scene.rng.choice((0.5, 1, 1))
    return [end if piece == NEWLINE and scene.chance(often) else piece for piece in pieces]
