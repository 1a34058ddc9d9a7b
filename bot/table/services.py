"""What every table shares."""

from __future__ import annotations

import base64
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.computer import Computer
from bot.core.tasks import Tasks
from bot.engine import Cards, Shuffle
from bot.preferences.service import Preferences
from bot.table.storage import Storage


class Chance:
    """Where game ids, secrets and packs come from. Tests supply their own."""

    def game_id(self) -> str:
        return base64.b32encode(secrets.token_bytes(10)).decode().lower()[:12]

    def secret(self) -> str:
        return secrets.token_hex(32)

    def pack(self, shuffle: Shuffle, deal: int) -> Cards:
        return shuffle.deal(deal)


@dataclass(frozen=True, slots=True)
class TableServices:
    """The services that a table uses. `now` is running time, and `on_calendar` turns that into Unix time."""

    storage: Storage
    computer: Computer
    now: Callable[[], float]
    pace: float
    chance: Chance
    on_calendar: Callable[[float], float]
    preferences: Callable[[int], Preferences]
    tasks: Tasks = field(default_factory=Tasks)
