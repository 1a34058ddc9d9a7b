"""Mentions and DMs, against closed DMs, private threads, a full server and kills."""

from tests.harness import audit
from tests.harness.loopback import Failure, User
from tests.harness.loopback.places import PRIVATE_THREAD
from tests.harness.loopback.shapes import BOT
from tests.harness.party import Party
from tests.harness.process import PATIENCE, BotProcess, until

REMINDS_AT_ONCE = """
from bot.table import timing
timing.UNHURRIED_REMINDER = 0
"""
IS_NOTED = {
    "Ada": "SELECT 1 FROM tables WHERE json_extract(session, '$.turn_message[1]')",
    "Bruno": "SELECT 1 FROM kept_messages WHERE slot LIKE 'reminder%' AND message_ids != '[]'",
}


def pings(discord, channel):
    return [message.pings for message in discord.seen_by(None, channel) if message.pings]


async def answer(interaction):
    assert await interaction.answered(PATIENCE)
    return interaction.original


async def test_a_turn_brings_one_dm_or_else_one_mention_across_kills(discord, tmp_path):
    party = Party(discord, 2, channel=discord.thread(discord.channel()), game="due", clock="day")
    (ada, bruno), mentions = party.users, set()
    discord.closed_dms.add(bruno.id)
    discord.watchers[party.channel.id].append(lambda message: message.pings and mentions.add(message))
    inbox = discord.dm(ada)
    async with BotProcess(discord, tmp_path, prelude=REMINDS_AT_ONCE) as bot:
        for user in party.users:
            await answer(discord.command(user, party.channel, "tressette preferences", turn_messages=True))
        await party.deal()
        turns = {ada: 0, bruno: 0}
        for _ in range(2):
            user = await party.sees(lambda: party.on_turn)
            turns[user] += 1
            await until(lambda: (len(discord.seen_by(ada, inbox)), len(mentions)) == (turns[ada], turns[bruno]))
            await until(lambda user=user: bot.query(IS_NOTED[user.name]))
            await discord.quiet()
            await bot.kill()
            discord.nonces.clear()  # as after a long stop
            await bot.start()
            await discord.quiet()
            assert (len(discord.seen_by(ada, inbox)), len(mentions)) == (turns[ada], turns[bruno])
            [other] = set(party.users) - {user}
            await answer(party.press(other, party.panels[other], "refresh"))
            await answer(party.move(user))
        message = discord.seen_by(ada, inbox)[0]
        assert f"<#{party.channel.id}>" in message.text
        assert not audit.cards_in(message.text)
        assert {frozenset(each.pings) for each in mentions} == {frozenset([bruno.id])}
        await answer(party.press(ada, message, "noturnmessages"))
        assert bot.query("SELECT user_id FROM preferences") == [(bruno.id,)]
    assert "Traceback" not in bot.log


async def test_an_invitation_whose_answer_is_lost_in_a_kill_is_posted_once(discord, bot):
    ada, bruno, channel = User("Ada"), User("Bruno"), discord.channel()
    discord.faults.plan("send", Failure.HANG, holding="decline")
    await answer(discord.command(ada, channel, "tressette new", invite=bruno))
    await until(lambda: discord.faults.all_planned_have_happened)
    await bot.kill()
    discord.faults.plan("send", Failure.DONE_THEN_ERROR, holding="decline")
    await bot.start()
    await until(lambda: bot.query("SELECT 1 FROM kept_messages WHERE slot LIKE 'invitation%' AND message_ids != '[]'"))
    await discord.quiet()
    assert pings(discord, channel) == [{bruno.id}]


async def test_nobody_is_brought_into_a_private_thread_or_told_of_its_table(discord, bot):
    ada, bruno, carla, dario = map(User, ("Ada", "Bruno", "Carla", "Dario"))
    channel = discord.channel()
    thread = discord.thread(channel, PRIVATE_THREAD, members={BOT.id, ada.id, bruno.id, carla.id})
    for user, place in ((bruno, thread), (carla, thread), (dario, channel)):
        await answer(discord.command(user, place, "tressette notify"))
    thread.members.remove(carla.id)
    assert "Dario cannot use" in (await answer(discord.command(ada, thread, "tressette new", invite=dario))).text
    await answer(discord.command(ada, thread, "tressette new"))
    await until(lambda: pings(discord, thread))
    assert str(thread.id) not in (await answer(discord.command(dario, channel, "tressette tables"))).text
    await discord.quiet()
    assert (pings(discord, thread), pings(discord, channel)) == ([{bruno.id}], [])


async def test_a_server_with_no_room_for_a_thread_has_its_slow_game_in_the_channel(discord, bot):
    party = Party(discord, 1, channel=discord.channel(max_threads=0))
    told = await answer(discord.command(party.users[0], party.channel, "tressette new", clock="day"))
    assert await party.sees(lambda: party.public("join") and "too many open threads" in told.text)


async def test_a_group_has_invitations_and_a_list_on_tokens_alone(discord, tmp_path):
    ada, bruno, carla = map(User, ("Ada", "Bruno", "Carla"))
    discord.application.user_installs = True
    discord.installed_by.add(ada)
    party = Party(discord, [ada, bruno], channel=discord.dm(ada, bruno, carla))
    async with BotProcess(discord, tmp_path) as bot:
        await answer(discord.command(ada, party.channel, "tressette new", game="due", invite=bruno))
        [invitation] = await party.sees(lambda: party.public("decline"))
        assert pings(discord, party.channel) == [{bruno.id}]
        await answer(party.press(bruno, invitation, "join"))
        assert await party.sees(lambda: "**Bruno**" in party.public("start")[0].text)
        listing = await answer(discord.command(ada, party.channel, "tressette tables"))
        assert f"https://discord.com/channels/@me/{party.channel.id}" in listing.text
        await answer(party.press(ada, party.public("start")[0], "start"))
        assert await party.sees(lambda: party.on_turn)
    assert not discord.count(status=403)
    assert "Traceback" not in bot.log
