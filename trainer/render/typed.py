"""Real typed addresses that people labelled, varied so that none is learned by heart."""

import re
from pathlib import Path

from trainer.data.labelled import read_labelled
from trainer.example import NO_PART, Example, Piece
from trainer.render.blocks import COMMA, NEWLINE, SPACE
from trainer.render.scene import Scene

_NUMBER = re.compile(r"[1-9]\d*")
_NUMBERED = ("house_number", "unit", "po_box")
_OPENS_FIELD = ("city", "po_box", "unit", "name", "country")


def read_typed(data: Path) -> dict[str, list[list[Piece]]]:
    """The labelled files of `train/`, by country."""
    typed: dict[str, list[list[Piece]]] = {}
    for path in sorted((data / "train").glob("*.jsonl")):
        for example in read_labelled(path):
            if example.country and example.spans:
                typed.setdefault(example.country, []).append(pieces_of(example))
    return typed


def pieces_of(example: Example) -> list[Piece]:
    """Its pieces, with `20th Street, NW` as the one street that it is."""
    pieces: list[Piece] = []
    position = 0
    for start, end, label in example.spans:
        gap, text = example.text[position:start], example.text[start:end]
        if label == "street" and pieces and pieces[-1][1] == label and not gap.strip(", "):
            pieces[-1] = (pieces[-1][0] + gap + text, label)
        else:
            pieces += [(gap, NO_PART), (text, label)]
        position = end
    return [piece for piece in (*pieces, (example.text[position:], NO_PART)) if piece[0]]


def _fresh_parts(scene: Scene) -> dict[str, str]:
    """Now and then another street or another town, to stand in a typed address's shape."""
    labels = ["street"] * scene.chance(0.3) + ["city", "state", "postcode"] * scene.chance(0.4)
    return {
        label: text for block in scene.blocks for text, label in block.pieces if label in labels
    }


def retyped(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    rng = scene.rng

    def other_number(number: re.Match[str]) -> str:
        return str(rng.randrange(10 ** (len(number[0]) - 1), 10 ** len(number[0])))

    out = []
    fresh = _fresh_parts(scene)
    draw = rng.random()
    for at, (text, label) in enumerate(pieces):
        if label in fresh:
            text = fresh[label].upper() if text.isupper() else fresh[label]
        if label in _NUMBERED and not re.search(r"\d(?:st|nd|rd|th)|1/2", text.lower()):
            text = _NUMBER.sub(other_number, text)
        piece = (text, label)
        if piece == COMMA and draw < 0.25:
            piece = SPACE
        elif (
            piece in (SPACE, COMMA)
            and draw > 0.7
            and pieces[(at + 1) % len(pieces)][1] in _OPENS_FIELD
        ):
            piece = NEWLINE if draw > 0.9 else COMMA
        out.append(piece)
    if scene.chance(0.3):
        return [(text.title() if len(text) > 2 else text.upper(), label) for text, label in out]
    return out
