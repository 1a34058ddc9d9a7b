"""What somebody can do who finds a table in the way, or a place where none can stand."""

import discord
from discord import ButtonStyle

from bot.table import Setup
from cogs.game.messages.table import TableMessages
from cogs.game.screens.notices import seat_offers
from cogs.game.screens.solo import play_alone
from cogs.game.screens.table import my_hand
from cogs.interactions import replies
from cogs.ui.blocks import Button, custom_id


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


async def offer_a_way_in(interaction: discord.Interaction, messages: TableMessages) -> None:
    t, user_id = replies.language_of(interaction), interaction.user.id
    scene, way_in = messages.table.scene(user_id), messages.table.way_in(user_id)
    if way_in.is_seated:
        sentence, buttons = t("You are seated at the table that is already here."), [my_hand(t, scene)]
    elif way_in.may_join:
        sentence = t("A table is already here, and it has a seat for you.")
        buttons = [Button(t("Join"), custom_id("join", scene.id), ButtonStyle.primary)]
    elif way_in.may_close:
        sentence = t("The table here has been idle for 15 minutes, so you may close it.")
        buttons = [Button(t("Close it"), custom_id("close", scene.id), ButtonStyle.danger)]
    elif way_in.seats:
        sentence = t("You are not seated at the table here, so ask for a seat or open another table in a thread.")
        buttons = seat_offers(t, scene, way_in.seats)
    else:
        sentence, buttons = t("The table here has no seat for you, so start a thread and open another there."), []
    await replies.say(interaction, sentence, *buttons)
