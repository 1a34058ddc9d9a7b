"""How a service that stores something about people or servers takes part in downloads, erasure and deletion."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from data.database import Run
from data.table import queries

Row = Mapping[str, object]  # fit for JSON, with ids as text because most readers would round them
Sheets = Mapping[str, Sequence[Row]]  # by the name of the file, without its ending


class PersonalData:
    """A service in `App.data_stores`. It overrides what applies to it.

    A download must hold no cards that others have yet to play. An erasure or a deletion that is cut short is begun
    again, so both must be safe to repeat.
    """

    async def about_person(self, user_id: int) -> Sheets:
        """What is stored about one person, naming nobody else."""
        return {}

    async def about_server(self, guild_id: int) -> Sheets:
        """What a server's managers may export."""
        return {}

    async def erase(self, user_id: int) -> None:
        """Leave nothing of a person's id or name."""

    async def delete_server(self, guild_id: int) -> None:
        """Leave nothing of a server, a DM or a group."""


class PausedGames(PersonalData):
    """A person's unfinished games alone, without their cards. They are erased and deleted with the other tables."""

    def __init__(self, read: Run) -> None:
        self._read = read

    async def about_person(self, user_id: int) -> Sheets:
        return {"your-paused-games": await queries.describe_own(self._read, user_id)}
