"""What a server's managers have chosen."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time
from enum import StrEnum
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter

from data.database import Database, Run
from data.servers import queries


class Organisers(StrEnum):
    """Who may open a tournament."""

    EVERYONE = "everyone"
    MANAGERS = "managers"


@dataclass(frozen=True, slots=True)
class ServerSettings:
    """One server's settings. A DM or group has the usual ones."""

    language: str | None = None  # of public messages; None: Discord's
    defaults: Mapping[str, Any] = field(default_factory=dict)  # options of a new table
    time_zone: str = "UTC"
    home_channel: int | None = None
    tournaments: Organisers = Organisers.EVERYONE
    champion_role: int | None = None
    reports: bool = True  # of games played with real cards
    daily_post: int | None = None  # its hour
    deck: str | None = None  # of public messages; None: the one that goes with their language

    def local_time(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, ZoneInfo(self.time_zone))

    def day_of(self, moment: float) -> date:
        return self.local_time(moment).date()

    def month_of(self, moment: float) -> str:
        return f"{self.local_time(moment):%Y-%m}"

    def start_of(self, day: date, hour: int = 0) -> float:
        return datetime.combine(day, time(hour), ZoneInfo(self.time_zone)).timestamp()


_STORED = TypeAdapter(ServerSettings)


class Servers:
    """Every server's settings. A manager's changes go through `Moderation.change_settings`, which logs them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild_id: int) -> ServerSettings:
        return await settings_of(self._database.read, guild_id)

    async def save(self, guild_id: int, settings: ServerSettings) -> None:
        async with self._database.writing() as run:
            await store_settings(run, guild_id, settings)


async def settings_of(run: Run, guild_id: int) -> ServerSettings:
    return _STORED.validate_json(await queries.settings(run, guild_id) or "{}")


async def store_settings(run: Run, guild_id: int, settings: ServerSettings) -> None:
    await queries.set_settings(run, guild_id, _STORED.dump_json(settings, exclude_defaults=True).decode())
