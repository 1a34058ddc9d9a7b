"""A network in training."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import numpy as np

from bot.computer.kernels import network
from bot.computer.kernels.features import FACT_ROWS
from bot.computer.kernels.layout import Layout, of_trumps
from bot.computer.kernels.rows import WIDTH, Matrix, new_matrix
from tools.training.critic import OUTPUTS


class Learner(NamedTuple):
    """A network's weights, and what Adam keeps for each."""

    weights: Matrix
    gradient: Matrix
    mean: Matrix
    square: Matrix

    @classmethod
    def new(cls, rows: int, rng: np.random.Generator) -> Learner:
        spread = np.full((rows, 1), 0.05)
        spread[FACT_ROWS : network.ROWS] = WIDTH**-0.5
        spread[network.TO_WHOLE : network.FROM_SUIT] /= 2  # its input is a sum of four
        spread[network.OUTPUT : OUTPUTS + 1] /= 3
        learner = cls(*(new_matrix(rows) for _ in cls._fields))
        learner.weights[:] = rng.normal(0, spread, (rows, WIDTH))
        return learner

    def start_from(self, layout: Layout, path: Path) -> None:
        """Take the blocks that a file has. Trumps that it knows nothing of begin as any other suit."""
        with np.load(path) as stored:
            twins = {of_trumps(name): block for name, block in stored.items() if of_trumps(name) in layout.blocks}
            layout.fill(self.weights, twins | dict(stored))

    def learnt(self) -> Matrix:
        """The weights in half precision, with nothing in the rows of facts that never came up."""
        return (self.weights * (self.square.max(axis=1, keepdims=True) > 1e-20)).astype(np.float16)
