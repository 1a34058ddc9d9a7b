"""The greeting and setup's test, through discord.py's own gateway and HTTP client."""

from tests.harness.loopback import User
from tests.harness.process import BotProcess, until

MANAGER = User("Mara", is_manager=True)


async def test_only_a_new_server_is_greeted_and_there_the_test_passes_and_clears_up(discord, tmp_path):
    old, new = discord.channel(), discord.channel()

    def add_the_bot():
        """Again and again, since discord.py takes any server that comes just after the login for an old one."""
        discord.tell(new.guild, "GUILD_DELETE", {"id": str(new.guild.id)})
        added = {key: value for key, value in new.guild.json().items() if key != "unavailable"}
        discord.tell(new.guild, "GUILD_CREATE", added)

    async with BotProcess(discord, tmp_path):
        [greeting] = await until(lambda: discord.seen_by(None, new) or add_the_bot(), every=0.6)
        discord.click(MANAGER, greeting, "selftest")
        [report] = await until(lambda: [each for each in discord.seen_by(MANAGER, new) if "works here" in each.text])
        assert report.text.count("✅") == 8, report.text
        assert (discord.seen_by(MANAGER, new), discord.seen_by(None, old)) == ([greeting, report], [])
