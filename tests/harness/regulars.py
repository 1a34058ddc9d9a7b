"""Putting finished games into a simulated server's cellar."""

from discord.utils import snowflake_time

from bot.table import Person
from tests.harness.outcomes import DUE, ORDINARY, outcome, store, winners_first


async def win(club, *members, game=None, guild=None):
    """The first half of two or four members beat the second half. None is a computer."""
    game = game or (DUE if len(members) == 2 else ORDINARY)
    seated = winners_first(game, *(member and Person(member.id, member.name) for member in members))
    today = snowflake_time(club.guild.id).timestamp()  # only the bot itself sees the simulated clock
    closed = outcome(club.chance.game_id(), game, seated, server=(guild or club.guild).id, at=today)
    await store(club.database, club.app.cellar, closed)
    return closed.game_id


async def admin(club, name, **options):
    return await club.owner.slash(club.room.channel, f"tressette-admin {name}", **options)


def files_in(club, result):
    attachments = (each for message in (result.response, *result.followups) for each in message.attachments)
    return {each.filename: club.env.backend.cdn.get(each.url) for each in attachments}
