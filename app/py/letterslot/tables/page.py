"""What the Lists page's worker calls. Requests and answers cross the bridge as JSON."""

import json
from typing import Any

from letterslot.result import Result, Span
from letterslot.tables import TableError
from letterslot.tables.review import Review


class Page:
    _review: Review

    def call(self, method: str, arguments: str, file: Any = None) -> str | bytes:
        """`file` is the JavaScript bytes that `open` reads."""
        values = json.loads(arguments)
        try:
            answer: object
            if method == "open":
                self._review = Review(file.to_bytes(), *values)
                answer = self._review.preview()
            elif method == "record":
                answer = self._review.record([_result(result) for result in values[0]])
            else:
                answer = getattr(self._review, method)(*values)
        except TableError as error:
            return json.dumps({"refusal": str(error), "setting": error.setting})
        return answer if isinstance(answer, bytes) else json.dumps({"value": answer})


def _result(result: dict[str, Any]) -> Result:
    components, parts = (
        tuple([Span(**span) for span in result[kind]]) for kind in ("components", "parts")
    )
    country, confidence, reason = result["country"], result["confidence"], result.get("reason")
    return Result(result["status"], "", components, parts, country, confidence, reason)
