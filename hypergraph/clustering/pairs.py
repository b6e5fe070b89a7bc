"""Close pairs of pages."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hypergraph.model.arrays import Floats, Ints


@dataclass(frozen=True)
class Pairs:
    """Parallel arrays."""

    source: Ints
    target: Ints
    score: Floats

    @classmethod
    def joined(cls, parts: Sequence[Pairs]) -> Pairs:
        return cls(
            np.concatenate([part.source for part in parts]),
            np.concatenate([part.target for part in parts]),
            np.concatenate([part.score for part in parts]),
        )
