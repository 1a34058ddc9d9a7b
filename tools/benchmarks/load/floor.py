"""The floor: a bare discord.py bot, with no game, database or drawing.

It answers a click with the clicked message's own components and a new file of the size that the click names, if any.
"""

import os
from io import BytesIO

import discord
import yarl
from discord.gateway import DiscordWebSocket

NOISE = os.urandom(1_000_000)

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)


@client.event
async def on_interaction(interaction):
    view = discord.ui.LayoutView.from_message(interaction.message, timeout=None)
    view.stop()
    files = {}
    if size := int(interaction.data["custom_id"]):
        gallery = next(item for item in view.walk_children() if isinstance(item, discord.ui.MediaGallery))
        gallery.items[0].media = "attachment://hand.jpg"
        files = {"attachments": [discord.File(BytesIO(NOISE[:size]), "hand.jpg")]}
    await interaction.response.edit_message(view=view, **files)


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["TRESSETTE_DISCORD_API"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["TRESSETTE_DISCORD_GATEWAY"])
    client.run(os.environ["DISCORD_TOKEN"])
