"""What somebody can do who finds a table in the way, or a place where none can stand."""

import discord
from discord import ButtonStyle

from bot.app import App
from bot.table import Setup
from bot.table.place import Venue
from cogs.interactions import replies
from cogs.interactions.permissions import may_post
from cogs.interactions.threads import parent_for_threads
from cogs.table.messages.table import TableMessages
from cogs.table.request import TableRequest
from cogs.table.screens.alone import play_alone
from cogs.table.screens.notices import join, seat_offers
from cogs.table.screens.table import my_hand
from cogs.ui.blocks import Button, custom_id
from cogs.ui.text import link_to


async def offer_a_game_alone(interaction: discord.Interaction, setup: Setup) -> bool:
    """Answer, and say so, if nobody else could see a table here."""
    t = replies.language_of(interaction)
    if interaction.context.dm_channel:
        sentence = t("Nobody else can join us here, so open a table where your friends are, or play alone.")
    elif replies.is_forced_private(interaction):
        sentence = t(
            "Only you would see a table here, as you lack the Use External Apps permission, so ask a manager for it,"
            " or play alone."
        )
    else:
        return False
    await replies.say(interaction, sentence, play_alone(t("Play alone"), setup))
    return True


async def point_to_home(interaction: discord.Interaction, app: App) -> bool:
    """Answer, and say so, if the server's tables belong in another channel that this person and the bot can use."""
    place, member, here = replies.place_of(interaction), interaction.user, interaction.channel
    if place.venue is not Venue.CHANNEL or not isinstance(member, discord.Member):
        return False
    home = member.guild.get_channel((await app.servers.of(place.guild_id)).home_channel or 0)
    if home is None or home.id == (here.parent_id if isinstance(here, discord.Thread) else place.channel_id):
        return False
    if not (may_post(home, member) and may_post(home, home.guild.me)):
        return False
    t = replies.language_of(interaction)
    sentence = t("This server plays in {channel}, so do that there.", channel=home.mention)
    await replies.say(interaction, sentence, Button.link(t("Go there"), link_to(place._replace(channel_id=home.id))))
    return True


async def offer_a_way_in(
    interaction: discord.Interaction, messages: TableMessages, request: TableRequest | None = None
) -> None:
    """Answer with what can be done about a table, or beside it. `request` is the table that the person asked for."""
    t, user_id = replies.language_of(interaction), interaction.user.id
    scene, way_in = messages.table.scene(user_id), messages.table.way_in(user_id)
    has_threads = parent_for_threads(interaction) is not None
    if way_in.is_seated:
        sentence, buttons = t("You are seated at the table that is already here."), [my_hand(t, scene)]
    elif way_in.may_join:
        sentence, buttons = t("A table is already here, and it has a seat for you."), [join(t, scene.id)]
    elif way_in.may_close:
        sentence = t("The table here has been idle for 15 minutes, so you may close it.")
        buttons = [Button(t("Close it"), custom_id("close", scene.id), ButtonStyle.danger)]
    elif way_in.seats:
        sentence = t("A table is already here, and you can ask its players for a seat.")
        buttons = seat_offers(t, scene, way_in.seats)
    elif has_threads:
        sentence, buttons = t("A table is already here, and it has no seat for you."), []
    else:
        sentence, buttons = t("The table here has no seat for you, so open another in a different channel."), []
    if has_threads:
        buttons.append(Button(t("Open another table"), (request or TableRequest(scene.setup)).as_custom_id("another")))
    await replies.say(interaction, sentence, *buttons)
