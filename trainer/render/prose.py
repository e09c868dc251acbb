"""Running text: with an address in it, or with none."""

import re
from functools import lru_cache

from ..address import DELIVERY
from ..example import NO_PART, Piece, plain_text
from ..languages import language
from .blocks import on_lines, on_one_line, select, with_breaks_apart
from .plain import subset
from .real import RealTexts
from .scene import LONGEST_FRAGMENT, Scene
from .settings import choose

_NUMBER = re.compile(r"[0-9]+")
_WORDS_BESIDE = (1, 1, 2, 2, 3, 4)


def _address_in_prose(scene: Scene) -> list[Piece]:
    blocks = scene.whole(0.07)
    if scene.happens("subset_in_prose"):
        some = subset(scene)
        if len(some) > 1 or some[0].role in DELIVERY:
            blocks = some
    blocks = scene.name_blocks("name_in_prose") + blocks
    return (
        on_one_line(blocks, scene.rng)
        if scene.happens("prose_on_one_line")
        else on_lines(blocks, scene.rng)
    )


def _write(scene: Scene, rule: str) -> list[Piece]:
    addresses = 0

    def slot(name: str) -> list[Piece]:
        nonlocal addresses
        if name == "mentioned_town":
            roles = (
                ("city", "state", "postcode")
                if scene.happens("mentioned_postcode")
                else ("city", "state")
            )
            town = on_one_line(select(scene.blocks, roles), scene.rng)
            return town if town and scene.happens("mentioned_with_region") else scene.pieces("city")
        if name != "in_prose":
            return scene.pieces(name)
        addresses += 1
        if addresses > 1:
            scene.move()
        return _address_in_prose(scene)

    pieces: list[Piece] = []
    for text, label in scene.language.prose.pieces(f"<{rule}>", scene.rng, slot):
        # The full stop of `Main St.` ends the sentence too.
        ends_in_stop = pieces and pieces[-1][1] and pieces[-1][0].endswith(".")
        pieces.append((text.removeprefix(".") if ends_in_stop else text, label))
    return pieces


def prose(scene: Scene) -> list[Piece]:
    """One address inside a sentence or two."""
    return _write(scene, "prose")


@lru_cache(maxsize=1)
def _numbered(real: RealTexts) -> list[str]:
    """The snippets that have a number between two words."""
    return [x for x in real.snippets[""] if any(map(_NUMBER.search, x.split()[1:-1]))]


def _around_a_number(scene: Scene, text: str) -> str:
    """`the last 12 months`: a few words on both sides of a number, as a street and a town are."""
    words, rng = text.split(), scene.rng
    places = [at for at in range(1, len(words) - 1) if _NUMBER.search(words[at])]
    if not places:
        return text
    at = rng.choice(places)
    if scene.happens("another_number"):
        words[at] = _NUMBER.sub(lambda x: str(rng.randrange(1, 10 ** len(x[0]))), words[at])
    start, end = max(0, at - rng.choice(_WORDS_BESIDE)), at + 1 + rng.choice(_WORDS_BESIDE)
    return " ".join(words[start:end])[:LONGEST_FRAGMENT]


def non_address(scene: Scene) -> list[Piece]:
    """Some other content of a clipboard."""
    if scene.real.snippets and scene.happens("real_non_address"):
        kind, text = "real", scene.rng.choice(scene.real.snippets[""])
        if scene.happens("cut_snippet"):
            text = scene.fragment(text) or text
        elif scene.happens("cut_around_number"):
            text = _around_a_number(scene, scene.rng.choice(_numbered(scene.real) or [text]))
    else:
        scene.language = language(choose("non_address_language", scene.rng))
        kind = scene.language.prose.text("<non_address_kind>", scene.rng)
        text = plain_text(_write(scene, f"not_{kind}")).strip()
    scene.tags.append(f"text:{kind}")
    return with_breaks_apart([(text, NO_PART)])
