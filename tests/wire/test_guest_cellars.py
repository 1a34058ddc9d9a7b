"""The cellar's commands where Discord tells the bot of no server and no members."""

from bot.table import Person
from bot.table.place import Venue
from tests.harness.loopback import User
from tests.harness.outcomes import Vault
from tests.harness.process import PATIENCE, BotProcess


async def test_a_group_and_a_server_without_the_bot_each_have_a_cellar(discord, tmp_path):
    ada, bruno = User("Ada"), User("Bruno")
    discord.application.user_installs = True
    discord.installed_by.add(ada)
    group, server = discord.dm(ada, bruno), discord.channel(has_bot=False, has_commands=False)
    bot = BotProcess(discord, tmp_path)
    vault = Vault(bot.database)
    await vault.open()
    for place in (group.id, server.guild.id, server.guild.id):
        await vault.win(
            Person(ada.id, "Ada of old"), Person(bruno.id, "Bruno"), server=place, told={"venue": Venue.GUEST}
        )
    await vault.database.close()

    async def answer(channel, words, **options):
        interaction = discord.command(ada, channel, words, **options)
        assert await interaction.answered(PATIENCE)
        return interaction.original.text

    async with bot:
        for channel, games in ((group, 1), (server, 2)):
            assert f"Ada 🍷{games}" in await answer(channel, "bottles")
            assert f"you {games}, Bruno 0" in await answer(channel, "tressette stats", member=bruno)
            assert (await answer(channel, "tressette history")).count("Game id") == games
            assert "a year after its last game" in await answer(channel, "tressette privacy")
        assert bot.query("SELECT * FROM removals") == []
    assert "Traceback" not in bot.log
