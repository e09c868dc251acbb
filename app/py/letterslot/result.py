"""What a parse returns."""

from typing import Any, Literal, NamedTuple

Offsets = Literal["utf-16", "code-point"]
OFFSETS = ("utf-16", "code-point")


class Span(NamedTuple):
    """A labelled stretch of the text: `text[start:end] == raw`."""

    label: str
    raw: str
    start: int
    end: int
    confidence: float


class Result(NamedTuple):
    status: str
    """`ok`, `not_address` or `unsupported`."""
    text: str = ""
    """What the spans index; empty where the text is unsupported."""
    components: tuple[Span, ...] = ()
    parts: tuple[Span, ...] = ()
    country: str | None = None
    confidence: float | None = None
    reason: str | None = None
    """Why a text is unsupported: `too_long`, `invalid_unicode` or `invalid_input`."""

    def to_dict(self, offsets: Offsets = "utf-16") -> dict[str, Any]:
        """The result as the browser gives it, ready for JSON."""
        if offsets not in OFFSETS:
            raise ValueError(f"offsets must be 'utf-16' or 'code-point', not {offsets!r}")
        widen = offsets == "utf-16" and not self.text.isascii()
        result = {
            "status": self.status,
            "components": self._describe(self.components, widen),
            "parts": self._describe(self.parts, widen),
            "country": self.country,
            "confidence": self.confidence,
            "offsetEncoding": offsets,
        }
        if self.reason:
            result["reason"] = self.reason
        return result

    def _describe(self, spans: tuple[Span, ...], widen: bool) -> list[dict[str, Any]]:
        return [
            {
                "label": label,
                "raw": raw,
                "start": _utf16_length(self.text[:start]) if widen else start,
                "end": _utf16_length(self.text[:end]) if widen else end,
                "confidence": confidence,
            }
            for label, raw, start, end, confidence in spans
        ]


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
