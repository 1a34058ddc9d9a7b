"""What somebody who is not seated can do about a table."""

import discord
from discord import ButtonStyle

from bot.table import Table, lobby, seats
from cogs.game.screens.notices import seat_offers
from cogs.game.screens.table import my_hand
from cogs.interactions import replies
from cogs.ui.blocks import Button, custom_id


async def offer_a_way_in(interaction: discord.Interaction, table: Table) -> None:
    t, session, scene = replies.language_of(interaction), table.session, table.scene(interaction.user.id)
    open_seats = seats.open_to(session, interaction.user.id)
    is_held = any(hold.id == interaction.user.id for hold in session.held)
    if scene.seat is not None:
        sentence, buttons = t("You are seated at the table that is already here."), [my_hand(t, scene)]
    elif session.in_lobby and (is_held or lobby.free_seats(session) or session.computers):
        sentence = t("A table is already here, and it has a seat for you.")
        buttons = [Button(t("Join"), custom_id("join", scene.id), ButtonStyle.primary)]
    elif table.is_idle_solo_game and not session.player(interaction.user.id):
        sentence = t("The table here has been idle for 15 minutes, so you may close it.")
        buttons = [Button(t("Close it"), custom_id("close", scene.id), ButtonStyle.danger)]
    elif open_seats:
        sentence = t("You are not seated at the table here, so ask for a seat or open another table in a thread.")
        buttons = seat_offers(t, scene, open_seats)
    else:
        sentence, buttons = t("The table here has no seat for you, so start a thread and open another there."), []
    await replies.say(interaction, sentence, *buttons)
