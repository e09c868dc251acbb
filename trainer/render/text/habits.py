"""How people type: in lower case, without punctuation, with words that no list of ours holds."""

import re
from collections.abc import Callable
from random import Random

from trainer.render.text.grammar import capitalize

_PAUSES = re.compile(r"[,.!?;:](?!\S)")
_SPACE_BEFORE_PAUSE = re.compile(r" (?=[!?;:](?!\S))")
_FRENCH_ELISION = re.compile(r"\b([Ll][ea]|[DdJjNnMmSs]e|[Qq]ue) (?=[aeiouéèê])")
_FRENCH_CONTRACTION = re.compile(r"\b(?:de|à) les?(?= )")
_FRENCH_CONTRACTIONS = {"de le": "du", "de les": "des", "à le": "au", "à les": "aux"}
_UNACCENTED = str.maketrans(
    dict(zip("àâçéèêëîïôùûÀÉ", "aaceeeeiiouuAE", strict=True))
    | {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}
)


def join_french(text: str) -> str:
    """Elides and contracts the words that the grammar sets side by side."""
    text = _FRENCH_ELISION.sub(lambda match: match[1][:-1] + "'", text)
    return _FRENCH_CONTRACTION.sub(lambda match: _FRENCH_CONTRACTIONS[match[0]], text)


def unpunctuated(text: str) -> str:
    return _PAUSES.sub("", _SPACE_BEFORE_PAUSE.sub("", text)).replace("'", "")


def retyped(text: str, rng: Random) -> str:
    """The same words from another keyboard."""
    roll = rng.random()
    if roll < 0.15:
        return text.replace("'", "’")
    if roll < 0.22:
        return text.translate(_UNACCENTED)
    if roll < 0.35:
        return _SPACE_BEFORE_PAUSE.sub("", text)
    return text


def with_strange_words(text: str, rng: Random, draw: Callable[[], str]) -> str:
    """Swaps some longer words for others, so that a sentence is known by its shape alone."""
    words = text.split(" ")
    for index, word in enumerate(words):
        if len(word) > 3 and word.isalpha() and rng.random() < 0.3:
            words[index] = capitalize(draw()) if word[0].isupper() else draw()
    return " ".join(words)
