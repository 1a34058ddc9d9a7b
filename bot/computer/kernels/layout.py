"""Where each named block of rows lies in a network's weights. Files keep blocks by name, so that more can be added."""

from __future__ import annotations

from collections.abc import Mapping
from math import prod

from bot.computer.kernels.rows import Matrix


class Layout:
    """Hands out blocks of rows, after those of the layout that it extends."""

    def __init__(self, extends: Layout | None = None) -> None:
        self.rows: int = extends.rows if extends else 0
        self.blocks: dict[str, slice] = dict(extends.blocks) if extends else {}

    def block(self, name: str, *shape: int) -> int:
        """The first row of a new block."""
        first, self.rows = self.rows, self.rows + prod(shape)
        self.blocks[name] = slice(first, self.rows)
        return first

    def again_for_trumps(self, first: int) -> int:
        """Repeat every block from the row `first` on. Returns how far each row is from its twin."""
        distance = self.rows - first
        for name, rows in list(self.blocks.items()):
            if rows.start >= first:
                self.block(of_trumps(name), rows.stop - rows.start)
        return distance

    def split(self, weights: Matrix) -> dict[str, Matrix]:
        """The blocks that are not all zero."""
        return {name: weights[rows] for name, rows in self.blocks.items() if weights[rows].any()}

    def fill(self, weights: Matrix, blocks: Mapping[str, Matrix]) -> None:
        """Copy stored blocks in, and leave the other rows as they are."""
        for name, block in blocks.items():
            weights[self.blocks[name]] = block


def of_trumps(name: str) -> str:
    return f"{name} of trumps"
