"""Ratings and streaks are worked out again after a game is voided or restored, a few games at a time."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping, Sequence

from bot.cellar.ratings import form_after
from data.cellar import form, games, members
from data.cellar.form import Form
from data.cellar.games import Played
from data.database import Database

GAMES_A_STEP = 50


async def step(database: Database, guild_id: int) -> None:
    """Recount the next few games. No game may be voided or restored meanwhile, but new ones may end.

    The mark moves on in the same transaction, so a recount that is killed carries on from where it was.
    """
    cellar = await members.find_cellar(database.read, guild_id)
    if cellar.stale_from is None:
        return
    batch = await games.after(database.read, cellar.id, cellar.stale_from - 1, GAMES_A_STEP)
    standing = [played for played in batch if not played.game.voided]
    wanted = {(member.id, played.game.kind) for played in standing for member, _ in played.people}
    changes = await asyncio.to_thread(_changes, standing, await form.before(database.read, cellar.stale_from, wanted))
    async with database.writing() as run:
        await form.rewrite(run, changes)
        await form.mark_fresh(run, cellar.id, batch[-1].number if batch else cellar.stale_from)


def _changes(batch: Sequence[Played], start: Mapping[tuple[int, str], Form]) -> list[tuple[int, int, Form]]:
    streaks = {member: each.streak for (member, _), each in start.items()}
    rated = dict(start)
    changes = []
    for number, game, people in batch:
        results = [result for _, result in people]
        before = {r.member: rated[r.member, game.kind]._replace(streak=streaks[r.member]) for r in results}
        after = form_after(game, results, before)
        for result in results:
            new = after[result.member]
            streaks[result.member] = new.streak
            if result.rated_in:
                rated[result.member, game.kind] = new
            if new != (result.streak, result.mu, result.sigma):
                changes.append((number, result.member, new))
    return changes
