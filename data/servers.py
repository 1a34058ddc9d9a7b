"""Queries for a server's own settings."""

import json
from collections.abc import Mapping
from typing import Any

from data.database import Database


async def load_settings(database: Database, guild_id: int) -> dict[str, Any]:
    rows = await database.read("SELECT settings FROM server_settings WHERE guild_id = ?", (guild_id,))
    return dict(json.loads(rows[0][0])) if rows else {}


async def save_settings(database: Database, guild_id: int, settings: Mapping[str, object]) -> None:
    await database.write("INSERT OR REPLACE INTO server_settings VALUES (?, ?)", (guild_id, json.dumps(settings)))
