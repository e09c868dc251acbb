"""Seeded texts that differ in what could part the browser from CPython."""

import random
import unicodedata

STREETS = (
    "{n} Main Street", "{n}B N Oak Ave., Apt 4", "{n} bis rue de l’Église",
    "4-{n} boul. René-Lévesque", "Unit 3 {n} High St", "Hauptstr.{n}",
    "Lindenstraße {n}", "Flat 2, {n} St John's Road", "7/{n} Chapel St", "PO Box {n}",
    "{n} allée des Châtaigniers", "Am Mühlgraben {n}a", "{n}½ Peña Blvd #12", "RR 2 Box {n}",
)  # fmt: skip
PLACES = (
    ("Boston", "MA", "02110"), ("San José", "California", "95112-1234"),
    ("69002", "Lyon", "CEDEX 02"), ("St. Louis", "MO"), ("Ynys Môn", "Wales", "LL77 7AA"),
    ("Montréal", "(Québec)", "H2K 4E9"), ("50674", "Köln"), ("Leeds", "LS18 5NT"),
    ("Prahran", "VIC", "3181"), ("42000", "Saint-Étienne", "France"), ("KOBLENZ56068",),
)  # fmt: skip
EXTRAS = (
    "Zoë Müller", "Ship to:", "📦", "🏠 👩‍👩‍👧", "🇫🇷", "+33 1 23 45 67 89", "ana@example.com",
    "Œuvres & Cœur SARL", "田中 太郎", "𝔐𝔞𝔯𝔦𝔞", "İpek Şahin", "شارع", "\u200b", "\ufeff",
    "\0", '"\\', "https://example.com/" + "x" * 90, "Thanks, see you on Friday!",
)  # fmt: skip
SEPARATORS = (", ", ", ", " ", "\n", "\r\n", "\t", " – ", "\u00a0", "\u2028", " • ")
STYLES = (str, str, str.upper, str.lower, lambda text: unicodedata.normalize("NFD", text))

EDGES = (
    "", " \n\t", "😀", "\u0301", "\ud83d", "1 Main St \udc00", "a" * 2000, "a" * 2001,
    "😀" * 2001, "1 " * 512, "1 " * 513, "The meeting has moved to Friday.",
)  # fmt: skip


def varied_texts(count, seed=0):
    """`count` different ones."""
    rng = random.Random(seed)
    texts = {}
    while len(texts) < count:
        pieces = [rng.choice(STREETS).format(n=rng.randrange(1, 9999)), *rng.choice(PLACES)]
        if rng.random() < 0.25:
            rng.shuffle(pieces)
        if rng.random() < 0.2:
            pieces.pop(rng.randrange(len(pieces)))
        for extra in rng.sample(EXTRAS, rng.randrange(3)):
            pieces.insert(rng.choice((0, len(pieces))), extra)
        text = pieces[0] + "".join(rng.choice(SEPARATORS) + piece for piece in pieces[1:])
        texts[rng.choice(STYLES)(text)] = None
    return list(texts)
