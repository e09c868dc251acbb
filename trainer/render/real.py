"""The real texts of `train/`: labelled addresses, and snippets that hold none."""

import re
from collections import defaultdict
from pathlib import Path

from ..data.labelled import read_labelled
from ..data.sampling import Weighted
from ..example import Piece, pieces_of
from ..scripts import is_latin

_BORROWED_LABELS = ("organization", "building", "unit")
_MARKED = re.compile(r"(c/o|co/|attn|attention|[àa] l.attention)\b", re.IGNORECASE)
_LEGAL_FORM = re.compile(
    r"[ ,]+(inc|llc|ltd|limited|corp|corporation|co|plc|pty|gmbh|ag|sas?|b\.?v|ab|oy|s\.r\.l)\b.*",
    re.IGNORECASE,
)


class RealTexts:
    """A text's weight falls with the size of its file, so a long list of firms doesn't drown a
    few hundred signatures."""

    def __init__(self, data: Path | None) -> None:
        self.snippets: dict[str, list[str]] = defaultdict(list)
        """By language, and all of them under ""."""
        weighted: dict[str, list[tuple[list[Piece], float]]] = defaultdict(list)
        parts: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for path in sorted((data / "train").glob("*.jsonl*")) if data else ():
            examples = read_labelled(path)
            weight = 1 / len(examples or "-")
            for example in examples:
                if not example.spans:
                    for language in {"", example.form}:
                        self.snippets[language].append(example.text)
                elif example.country:
                    pieces = pieces_of(example)
                    weighted[example.country].append((pieces, weight))
                    for text, label in pieces:
                        if _can_be_borrowed(text, label):
                            parts[label].append((text, weight))
        self.addresses = {country: Weighted(texts) for country, texts in weighted.items()}
        self.parts = {label: Weighted(texts) for label, texts in parts.items()}
        """Names and rooms in Latin letters, which might be met in any country."""
        brands = (_LEGAL_FORM.split(text) for text, _ in parts.get("organization", ()))
        self.brands = sorted({name.rstrip(" &") for name, *form in brands if form})
        """Firms' names without their legal forms."""
        self.frames = Weighted(
            (pieces, weight)
            for texts in weighted.values()
            for pieces, weight in texts
            if _is_frame(pieces)
        )
        """The texts into which another address can be put."""


def _can_be_borrowed(text: str, label: str) -> bool:
    is_whole_name = "\n" not in text and not _MARKED.match(text)
    return label in _BORROWED_LABELS and is_whole_name and is_latin(text)


def _is_frame(pieces: list[Piece]) -> bool:
    labels = [label for _, label in pieces]
    has_name = "organization" in labels or "recipient" in labels or "building" in labels
    return has_name and labels.count("city") == 1 and "street_address" not in labels
