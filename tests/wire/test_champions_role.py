"""The champions' role, where Discord hides from the bot which roles open a channel."""

import json

from tests.harness.loopback import User
from tests.harness.process import PATIENCE, BotProcess, until

MANAGER = User("Mara", is_manager=True)


async def test_a_role_that_may_open_a_hidden_channel_is_taken_only_on_the_managers_word(discord, tmp_path):
    channel = discord.channel()
    guild = channel.guild
    discord.give_bot(guild, discord.role(guild, "manage_roles", position=5))
    discord.role(guild, position=9).wearers.add(MANAGER.id)
    staff = discord.role(guild, name="Staff")
    discord.make_private(discord.channel(guild.id), staff)

    def settings():
        return json.loads(bot.query("SELECT settings FROM server_settings")[0][0])

    async def answer_with(action):
        asked = discord.command(MANAGER, channel, "tressette-admin settings", champion_role=staff, target=31)
        [question] = await until(lambda: asked.followups)
        assert "open a private channel?" in question.text
        assert settings().get("champion_role") != staff.id
        assert await discord.click(MANAGER, question, question.enabled(action)[0]).answered(PATIENCE)
        await until(lambda: "will wear" in question.text)
        return guild.roles[settings()["champion_role"]]

    async with BotProcess(discord, tmp_path) as bot:
        await until(lambda: discord.commands)
        fresh = await answer_with("newrole")
        assert (fresh.name, fresh.permissions, settings()["defaults"]) == ("Tressette champion", 0, {"target": 31})
        assert await answer_with("vouchrole") is staff
