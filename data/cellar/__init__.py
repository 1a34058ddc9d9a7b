"""Queries for the cellar.

A function that takes `Run` works on either connection: give it `Database.read`, or inside a transaction the
connection's `execute_fetchall`.
"""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from data.database import Parameters

Run = Callable[[str, Parameters], Awaitable[Iterable[Any]]]

ALL = "all"  # as a period or a kind of game
