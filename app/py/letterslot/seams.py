"""Finds where a lost line break may have joined two numbers, or two words in one case.

A seam only offers a cut, and the network may keep both sides in one part. These are part of
tokenizer 2. Each pattern begins with a character that the search can skip to, and an empty group
marks its seam.
"""

import re

_AT_A_DIGIT = (
    # A ZIP+4 or a North American phone number before a house number.
    r"(?:(?<=\b\d{5}-\d)|(?<=\b\d{3}-\d{3}-\d))\d{3}()(?=\d{1,5} [A-Za-z])",
    # A house number before a postcode and its town: `1279098 Freiburg`.
    r"(?<!\d\d)\d{0,4}()(?=\d{5} [^\W\d])",
    # A postcode before a North American phone number.
    r"(?<!\d\d)\d{2,4}()(?=\d{3}[-./ ]\d{3}[-.]\d{4})",
    # After a British or Canadian postcode: `LS6 2ABUK`, `M5V 2T6416`.
    r"(?:(?<=[A-Z]\d \d)|(?<=[A-Z]\d[A-Z\d] \d))[A-Z]{2}()(?=[A-Za-z])",
    r"(?<=[A-Z]\d[A-Z] \d)[A-Z]\d()(?=\d)",
    # Before one: `ONM5V 2T6`, `LEEDSLS6 2AB`. A British one begins with one letter or two.
    r"(?<=[A-Z]()[A-Z]\d)(?=[A-Z] ?\d[A-Z]\d)",
    r"(?<=[A-Z]{2}()[A-Z]()[BEGLMNSW]\d)(?=[A-Z\d]? \d[A-Z]{2})",
    r"(?<=[A-Z]{2}()[A-Z]{2}\d)(?=[A-Z\d]? \d[A-Z]{2})",
)
# A street's type, before letters that make no word of it: `OAK STLODI`.
_STREET_TYPES = (
    r"(?:RD|BLVD|HWY|PKWY|AVENUE)()(?=[A-Z]{4})",
    r"(?:STREET|ROAD)()(?![ES][RSBVI ])(?=[A-Z]{5})",
    r"(?:ST|DR)()(?=[BCDFGHKLMNPSTW][A-Z]{3})",
    r"AVE()(?=[BCFGHJKMPW][A-Z]{3})",
)
# What often opens a line, after a word in capitals: `RENNESFRANCE`, `NGUYENFLAT 2`, `UKtel`.
_COUNTRIES = ("FRANCE", "ENGLAND", "CANADA", "AUSTRALIA", "GERMANY", "DEUTSCHLAND", "UNITED ")
_NUMBERED = ("FLAT ", "UNIT ", "SUITE ", "APT ", "TSA ", "PO BOX ", "LOCKED BAG ")
_OPENINGS = (
    *(rf"{word}(?<=[A-Z]{{3}}(){word})" for word in _COUNTRIES),
    *(rf"{word}(?<=[A-Z]{{3}}(){word})\d" for word in _NUMBERED),
    *(rf"{word}(?<=[A-Z]{{2}}(){word})\b" for word in ("tel", "fax")),
)
_ANYWHERE = (
    re.compile("|".join(_OPENINGS)),
    re.compile(rf"\d(?:{'|'.join(_AT_A_DIGIT)})"),
    re.compile(rf" (?<=[A-Z]{{2}} )(?:{'|'.join(_STREET_TYPES)})"),
    re.compile(r"/(?<=[^\W\d]()[Cc]/)[Oo] "),
    re.compile(r"www\.(?<=[^\W\d]()www\.)"),
    re.compile(r"http(?<=[^\W\d]()http)s?://"),
)
# Before a caption. The search takes the longest, so a word that only ends in one is listed too.
_CAPTION = re.compile(
    r"(?i)(?:telephone|telefon|telefax|phone|t[eé]l|e?fax|e-?mail|mobile?|web|website"
    r"|address(?: ?\d)?|city|state|zip|country|(?:zip|post|postal) ?code|code postal"
    r"|[hm][oô]tel|titel|estate)\.? ?:"
)


def find_seams(text: str) -> list[int]:
    seams = [
        start
        for pattern in _ANYWHERE
        for found in pattern.finditer(text)
        for start, _ in found.regs[1:]
        if start > 0
    ]
    return seams + [found.start() for found in _CAPTION.finditer(text)] if ":" in text else seams
