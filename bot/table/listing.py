"""A person's games and the seats that are open to them, found without loading anybody else's tables."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from bot.table.place import Place, Venue
from bot.table.scene import Scene
from bot.table.table import Table
from bot.table.tables import Tables
from bot.table.timing import OWN_TABLE_KEPT
from data.table.queries import OwnRow, own_games

MAX_GAMES, MAX_OWN, MAX_OPEN = 8, 5, 6  # so that the list fits into one message


@dataclass(frozen=True, slots=True)
class Listing:
    """Tables as one person sees them."""

    on_turn: tuple[Scene, ...]  # the nearest deadline first
    alone: tuple[OwnRow, ...]
    waiting: tuple[Scene, ...]
    open: tuple[Scene, ...]  # lobbies, then games with a seat to ask for


async def list_tables(tables: Tables, user_id: int, guild_id: int, is_visible: Callable[[Place], bool]) -> Listing:
    """Their own games come from every place, and the open seats from this server's visible channels."""
    found = [await tables.get(row.id) for row in tables.rows if row.is_open and user_id in row.people]
    mine = [table for table in found if table and table.is_seated(user_id)]
    mine.sort(key=lambda table: (table.progress.on_turn != user_id, table.deadline or float("inf")))
    turns = sum(table.progress.on_turn == user_id for table in mine)
    scenes = tuple(table.scene(user_id) for table in mine[:MAX_GAMES])

    # Every table that stands in a channel is loaded soon after the bot starts.
    here = (table for table in tables.loaded if table.place.guild_id == guild_id and table.place.venue is not Venue.OWN)
    offered = [table for table in here if _has_seat_for(table, user_id) and is_visible(table.place)]
    offered.sort(key=lambda table: not table.way_in(user_id).may_join)

    services, now = tables.services, tables.services.now()
    read = services.storage.database.read
    alone = await own_games(read, user_id, now - OWN_TABLE_KEPT, services.on_calendar(now), MAX_OWN)
    return Listing(scenes[:turns], tuple(alone), scenes[turns:], tuple(each.scene() for each in offered[:MAX_OPEN]))


def _has_seat_for(table: Table, user_id: int) -> bool:
    way_in = table.way_in(user_id)
    return not way_in.is_seated and (way_in.may_join or bool(way_in.seats))
