"""Putting finished games into a simulated server's cellar."""

from dataclasses import replace

from discord.utils import snowflake_time

from bot.table import Person
from tests.harness.club import filled_in
from tests.harness.outcomes import DUE, ORDINARY, outcome, store, winners_first


def opening_time(club):
    """When the club opened. Only the bot itself sees the simulated clock."""
    return snowflake_time(club.guild.id).timestamp()


async def win(club, *members, game=None, guild=None, **told):
    """The first half of the members beat the second half. None is a computer. `told` amends the outcome."""
    game = game or (DUE if len(members) == 2 else ORDINARY)
    seated = winners_first(game, *(member and Person(member.id, member.name) for member in members))
    closed = outcome(club.chance.game_id(), game, seated, server=(guild or club.guild).id, at=opening_time(club))
    await store(club.database, club.app.cellar, replace(closed, **told))
    return closed.game_id


async def admin(club, name, **options):
    return await club.owner.slash(club.room.channel, f"tressette-admin {name}", **options)


async def set_up(club, home=None, **changes):
    """Send the setup form."""
    asked = await admin(club, "setup")
    changes = {"time_zone": "Roma", "home_channel": [(home or club.room).channel], **changes}
    return await club.owner.submit_modal(asked, filled_in(asked.modal, **changes))


def files_in(club, result):
    attachments = (each for message in (result.response, *result.followups) for each in message.attachments)
    return {each.filename: club.env.backend.cdn.get(each.url) for each in attachments}
