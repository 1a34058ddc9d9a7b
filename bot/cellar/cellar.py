"""The one door to every server's record."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import suppress

from bot.cellar import archive, boards, erasure, exports, hall, honours, settling, stats
from bot.cellar.archive import History, Payout, StoredGame
from bot.cellar.boards import Board, Ranking, RatingBoard
from bot.cellar.documents import File, in_messages
from bot.cellar.evenings import Evenings
from bot.cellar.hall import Hall, Season
from bot.cellar.honours import Finisher, Ruling, Title
from bot.cellar.moderation import Moderation
from bot.cellar.ratings import shown
from bot.cellar.retention import Retention
from bot.cellar.seasons import Seasons
from bot.cellar.stats import Stats
from bot.core.personal import PersonalData
from bot.table import Outcome, Person
from bot.text.refusal import Refusal
from bot.text.translations import N_
from data.cellar import form, games, members, totals
from data.cellar.games import Played
from data.database import Database, Run, StorageError


class Cellar:
    """Every place's games and bottles. Its exports and deletions take in what the `data_stores` hold."""

    def __init__(self, database: Database, now: Callable[[], float], data_stores: Sequence[PersonalData] = ()) -> None:
        self.evenings = Evenings(database, now)
        self.moderation = Moderation(database, now)
        self.retention = Retention(database, now, data_stores)
        self.seasons = Seasons(database, now)
        self._data_stores = data_stores
        self._database = database
        self._read = database.read
        self._now = now

    async def settle(self, run: Run, outcome: Outcome) -> None:
        """Store a closed game and pay its bottles, inside the table's transaction. A game pays only once."""
        await settling.settle(run, outcome)

    async def unseal(self, run: Run, *keys: str) -> None:
        """Let everybody see the sealed games whose occasions have these keys."""
        for key in keys:
            await games.unseal(run, key)

    async def award(
        self,
        run: Run,
        guild_id: int,
        key: str,
        title: Title,
        champions: Sequence[Person],
        finishers: Sequence[Finisher] = (),
    ) -> None:
        """Record a tournament's champions and pay its prizes, inside the caller's transaction. A key pays only once."""
        await honours.award(run, guild_id, key, title, champions, finishers, self._now())

    async def log_ruling(
        self,
        run: Run,
        guild_id: int,
        title: Title,
        ruling: Ruling,
        by: Person | None,
        about: Person | None = None,
    ) -> None:
        await honours.log_ruling(run, guild_id, title, ruling, by, about, self._now())

    async def payouts(self, game_id: str) -> tuple[Payout, ...]:
        """What the game left each of its people with, whatever has happened since."""
        return await archive.payouts(self._read, game_id)

    async def game(self, guild_id: int, game_id: str) -> StoredGame | None:
        """One of a server's games, unless it is sealed."""
        played = await archive.find(self._read, guild_id, game_id, self._now())
        return await archive.load(self._read, played, self._now()) if played else None

    async def game_to_review(self, guild_id: int, game_id: str, user_id: int) -> StoredGame | None:
        """As `game`, but also one that this person played elsewhere, or their own sealed daily deal."""
        own = await archive.find_own(self._read, user_id, game_id, self._now())
        played = own or await archive.find(self._read, guild_id, game_id, self._now())
        if played and played.game.with_real_cards:
            raise Refusal(N_("That game was played with real cards, so I know only its result."))
        return await archive.load(self._read, played, self._now()) if played else None

    async def history(self, guild_id: int, user_id: int, page: int = 0) -> History:
        return await archive.history(self._read, guild_id, user_id, page, self._now())

    async def board(self, guild_id: int, user_id: int, ranking: Ranking, page: int = 0) -> Board:
        """A page of a leaderboard, with this user's own place."""
        return await boards.board(self._read, guild_id, user_id, ranking, page, self._now())

    async def rating_board(self, guild_id: int, user_id: int, kind: str, page: int = 0) -> RatingBoard:
        return await boards.rating_board(self._read, guild_id, user_id, kind, page)

    async def ratings(self, guild_id: int, kind: str, user_ids: Collection[int]) -> dict[int, int]:
        """These people's ratings at a kind of game. Whoever has none gets a newcomer's."""
        rated = {each.member.user_id: each.rating for each in await boards.by_rating(self._read, guild_id, kind)}
        return {user_id: rated.get(user_id, shown(None)) for user_id in user_ids}

    async def hall(self, guild_id: int, page: int = 0) -> Hall:
        return await hall.hall(self._read, guild_id, page)

    async def season(self, guild_id: int, number: int) -> Season:
        """A closed season's champions."""
        [season] = await hall.seasons(self._read, await self._cellar_of(guild_id), number, number)
        return season

    async def latest_games(self, guild_id: int, limit: int) -> list[Played]:
        return await games.newest(self._read, await self._cellar_of(guild_id), self._now(), limit)

    async def stats(self, guild_id: int, user_id: int, viewer_id: int) -> Stats | None:
        """None if nothing is stored about the user in this server."""
        return await stats.stats(self._read, guild_id, user_id, viewer_id)

    def export_server(self, guild_id: int, limit: int) -> AsyncIterator[list[File]]:
        """The games, the tally and the log, in batches of files that come to at most `limit` bytes."""
        return in_messages(exports.server_files(self._read, self._data_stores, guild_id, limit, self._now()), limit)

    def export_person(self, user_id: int, limit: int) -> AsyncIterator[list[File]]:
        return in_messages(exports.personal_files(self._read, self._data_stores, user_id, limit, self._now()), limit)

    async def erase(self, user_id: int, other_names: Collection[str] = ()) -> None:
        """Erase a person in every server. Take them off the running tables first, or a game would bring them back."""
        await erasure.erase(self._database, user_id, other_names)

    async def note_name(self, guild_id: int, person: Person) -> None:
        """Keep up with a change of name. Somebody who is not in the cellar stays out of it."""
        member = await members.find_member(self._read, await self._cellar_of(guild_id), person.id)
        if member.name not in (None, person.name):
            with suppress(StorageError):  # the old name will do for this once
                async with self._database.writing() as run:
                    await members.rename(run, member, person.name)

    async def rebuild(self) -> int:
        """Work out every total, rating and streak again from the games and the log. Returns the number of games.

        Each server is one long transaction, so this is for when the bot is stopped.
        """
        count = 0
        for cellar in await members.every_cellar(self._read):
            async with self._database.writing() as run:
                count += await totals.count_afresh(run, cellar)
                await form.mark_stale(run, cellar, 1)
        await self.moderation.recount()
        return count

    async def _cellar_of(self, guild_id: int) -> int:
        return (await members.find_cellar(self._read, guild_id)).id
