"""The season's table: the points that people earn by finishing evenings."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from bot.cellar import log
from bot.cellar.archive import page_within
from bot.cellar.boards import ENTRIES_A_PAGE, Ranking, period_key
from bot.cellar.honours import Finisher
from bot.core.personal import PersonalData, Row, Sheets
from bot.servers.service import settings_of
from data.cellar import evenings, members
from data.cellar.evenings import Evening as Evening
from data.cellar.evenings import Regular as Regular
from data.database import Database


@dataclass(frozen=True, slots=True)
class EveningBoard:
    """A page of the table."""

    ranking: Ranking
    season: int
    entries: tuple[Regular, ...]
    own: Regular | None
    page: int
    pages: int


class Evenings(PersonalData):
    """Reads the table. Its rows are the cellar's, and so are erased and deleted with the rest."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database, self._read, self._now = database, database.read, now

    async def board(self, guild_id: int, user_id: int, ranking: Ranking, page: int = 0) -> EveningBoard:
        cellar = await members.find_cellar(self._read, guild_id)
        period = await period_key(self._read, guild_id, cellar.season, ranking.period, self._now())
        table = await evenings.table(self._read, cellar.id, period, ranking.kind)
        page, pages = page_within(page, len(table), ENTRIES_A_PAGE)
        own = next((each for each in table if each.member.user_id == user_id), None)
        shown = tuple(table[page * ENTRIES_A_PAGE :][:ENTRIES_A_PAGE])
        return EveningBoard(ranking, cellar.season, shown, own, page, pages)

    async def leaders(self, guild_id: int) -> list[Regular]:
        """Of this season, as many as a page holds."""
        return [each for each in (await self.board(guild_id, 0, Ranking())).entries if each.place == 1]

    async def newest(self, guild_id: int, limit: int) -> list[Evening]:
        return await evenings.newest(self._read, (await members.find_cellar(self._read, guild_id)).id, limit)

    async def count_earlier(self, finishers_of: Callable[[str], Awaitable[Sequence[Finisher]]]) -> None:
        """Enter the season's evenings that ended before it had a table, given a tournament's finishers by its id."""
        for key, title_id, guild_id, season, won_at in await evenings.uncounted(self._read):
            finishers = await finishers_of(key)
            async with self._database.writing() as run:
                cellar = (await members.find_cellar(run, guild_id)).id
                await evenings.set_period(run, title_id, season, (await settings_of(run, guild_id)).month_of(won_at))
                for each in finishers:
                    known = await members.find_member(run, cellar, each.person.id)  # perhaps by a newer name
                    member = known.id or await log.member_of(run, cellar, each.person)
                    await evenings.add_finisher(run, title_id, member, each.place, each.points)

    async def about_person(self, user_id: int) -> Sheets:
        rows = await evenings.results(self._read, user_id=user_id)
        return {"your-evenings": [{"server_id": str(row[0]), **_result(row)} for row in rows]}

    async def about_server(self, guild_id: int) -> Sheets:
        cellar = await members.find_cellar(self._read, guild_id)
        table = [
            {"season": season, "place": each.place, "user_id": str(each.member.user_id), "name": each.member.name}
            | {"points": each.points, "evenings_played": each.played, "evenings_won": each.won}
            for season in range(1, cellar.season + 1)
            for each in await evenings.table(self._read, cellar.id, str(season))
        ]
        results = list(map(_result, await evenings.results(self._read, guild_id=guild_id)))
        return {"evening-results": results, "evening-table": table}


def _result(row: Sequence[Any]) -> Row:
    _, number, kind, season, won_at, voided, user_id, name, place, points, is_champion = row
    return {
        "tournament": number,
        "game": kind,
        "season": season,
        "ended_at": datetime.fromtimestamp(int(won_at), UTC),
        "voided": bool(voided),
        "user_id": user_id and str(user_id),
        "name": name,
        "place": place,
        "points": points,
        "led_that_season": bool(is_champion),
    }
