"""Parses with a network that `letterslot-train onnx` exported, under ONNX Runtime."""

import os
from itertools import pairwise
from typing import TYPE_CHECKING, NoReturn

import numpy as np

from letterslot.parser import Parser

if TYPE_CHECKING:
    from onnxruntime import InferenceSession


class OnnxParser(Parser):
    """`model` is the asset that was exported, which has the gazetteer, CRF and calibration."""

    def __init__(
        self, session: "InferenceSession", model: str | os.PathLike[str] = "large"
    ) -> None:
        super().__init__(model)
        self._backend = _OnnxBackend(session)

    def __getstate__(self) -> NoReturn:
        raise TypeError("an OnnxParser doesn't pickle: make one in each process")


class _OnnxBackend:
    def __init__(self, session: "InferenceSession") -> None:
        self._session = session

    def score(self, records: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        scores = [
            self._session.run(None, {"records": records[start:end]})[0]
            for start, end in pairwise(offsets)
            if end > start
        ]
        return np.concatenate(scores) if scores else np.empty((0, 0), np.float32)
