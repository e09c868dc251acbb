"""Addresses among other text: the layouts of `phrases/`, prose, and text with no address."""

from collections.abc import Callable

from trainer.data.sampling import Weighted
from trainer.example import NO_PART, Piece
from trainer.render.blocks import DELIVERY, NEWLINE, on_lines, on_one_line, select
from trainer.render.plain import subset
from trainer.render.scene import Scene
from trainer.render.text import Slot

Layout = Callable[[Scene], list[Piece]]

# Rules that say what a text is carried in, as `opening§line break§closing`.
_FRAMES = Weighted(
    [("bullets", 4), ("quoted", 2), ("markup", 3), ("enclosed", 3), ("flattened", 4), ("lost", 2)]
)


def from_rule(rule: str) -> Layout:
    return lambda scene: scene.expand(rule)


def framed(layout: Layout, chance: float) -> Layout:
    """The layout, now and then in bullets, quotation marks or markup, or without its breaks."""

    def render(scene: Scene) -> list[Piece]:
        pieces = layout(scene)
        if not scene.chance(chance):
            return pieces
        frame = _FRAMES(scene.rng)
        scene.tags.append(frame)
        opening, line_break, closing = [(text, NO_PART) for text in scene.phrase(frame).split("§")]
        return [opening, *[line_break if piece == NEWLINE else piece for piece in pieces], closing]

    return render


def _address_in_prose(scene: Scene) -> list[Piece]:
    blocks = scene.whole(0.07)
    if scene.chance(0.4):
        some = subset(scene)
        if len(some) > 1 or some[0].role in DELIVERY:
            blocks = some
    draw = scene.rng.random()
    if draw < 0.08:
        blocks = [scene.recipient() if draw < 0.04 else scene.organization(), *blocks]
    return on_one_line(blocks, scene.rng) if scene.chance(0.97) else on_lines(blocks, scene.rng)


def _writer_slot(scene: Scene) -> Slot:
    addresses = 0

    def slot(name: str) -> list[Piece]:
        nonlocal addresses
        if name == "city" and scene.chance(0.3):
            roles = ("city", "state", "postcode") if scene.chance(0.4) else ("city", "state")
            return on_one_line(select(scene.blocks, roles), scene.rng) or scene.slot(name)
        if name != "address":
            return scene.slot(name)
        addresses += 1
        if addresses > 1:
            scene.move()
        return _address_in_prose(scene)

    return slot


def prose(scene: Scene) -> list[Piece]:
    return scene.writer.prose(scene.rng, scene.language, _writer_slot(scene))


def non_address(scene: Scene) -> list[Piece]:
    text, kind = scene.writer.non_address(scene.rng, scene.slot)
    scene.tags.append(f"text:{kind}")
    return [piece for line in text.split("\n") for piece in ((line, NO_PART), NEWLINE)][:-1]
