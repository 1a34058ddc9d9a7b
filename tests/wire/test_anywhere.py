"""DMs, groups and servers without the bot, where Discord refuses the bot's token; and games alone, with kills."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.harness import audit
from tests.harness.loopback import User
from tests.harness.loopback.interactions import REPLY
from tests.harness.party import Party
from tests.harness.process import PATIENCE, until


@pytest.fixture
def people(discord):
    """Only the first has installed the application."""
    people = [User(name) for name in ("Ada", "Bruno", "Carla", "Dario")]
    discord.application.user_installs = True
    discord.installed_by.add(people[0])
    return people


async def answer(interaction):
    assert await interaction.answered(PATIENCE)
    return interaction.original


def refused(discord):
    """The routes that were refused: for the bot's token, or for want of follow-ups."""
    return [route for route, status in discord.requests if status in (400, 403)]


async def kill_and_wake(bot, party):
    """The bot comes back with no token, so it can do nothing until somebody taps."""
    await bot.kill()
    await bot.start()
    for user in party.users:
        await answer(party.press(user, party.table, "hand"))


@pytest.mark.parametrize(
    ("where", "seated", "options"),
    [("dm", 2, {"game": "due"}), ("dm", 4, {"deals": 2}), ("server", 3, {"game": "calabresella", "deals": 2})],
)
async def test_one_install_is_enough_for_a_whole_game_with_a_kill(discord, people, bot, where, seated, options):
    people = people[:seated]
    channel = discord.dm(*people) if where == "dm" else discord.channel(has_bot=False, has_commands=False)
    party = Party(discord, people, channel=channel, clock="fast", **options)
    sights = audit.watch(party)
    lobby = await answer(discord.command(people[0], channel, "tressette new", **party.options))
    assert "no clock" in lobby.text
    assert ("oauth2/authorize" in lobby.text) is (where == "server")
    await party.deal()
    await asyncio.wait_for(party.play(until=lambda: len(party.accepted) >= 9), PATIENCE)
    await kill_and_wake(bot, party)
    await asyncio.wait_for(party.play(), PATIENCE)
    await until(lambda: party.closing.files and not bot.query("SELECT 1 FROM tables"))
    assert audit.lost_moves(party) + audit.shown_hands(party, sights) == []
    assert "deals" in options or audit.wrong_bottles(bot, [party]) == []
    assert refused(discord) == []
    assert not any(each.replies_to.deleted for each in discord.dead_reply_lines(channel))
    assert "Game id" in (await answer(discord.command(people[0], channel, "tressette history"))).text
    assert (await answer(party.press(people[1], party.closing, "rematch"))).enabled("join")


async def test_after_a_silence_a_tap_on_a_hand_wakes_the_table_and_calls_the_next_player(discord, people, bot):
    party = await Party(discord, people[:2], channel=discord.dm(*people[:2]), game="due").deal()
    first, old_table = party.on_turn, party.table
    [other] = set(party.users) - {first}
    for interaction in discord.interactions.values():
        interaction.made_at -= 16 * 60
    await party.move(first).answered()
    assert await party.sees(lambda: party.table is not old_table and party.reminder(other))
    assert other.id in party.reminder(other).pings
    reminder = party.reminder(other)
    await answer(party.press(other, reminder, "hand"))
    assert await party.sees(lambda: party.moves(other))
    party.move(other)
    assert await party.sees(lambda: reminder.deleted)


async def test_a_lobby_that_closed_in_silence_says_so_when_it_is_tapped(discord, people, bot):
    party = await Party(discord, people[:1], channel=discord.dm(*people)).open()
    [lobby] = party.public("start")
    await until(lambda: bot.query("SELECT 1 FROM kept_messages WHERE message_ids != '[]'"))
    await bot.kill()
    with closing(sqlite3.connect(bot.database)) as connection, connection:
        connection.execute("UPDATE tables SET active_at = active_at - 3600")
    await bot.start()
    await until(lambda: bot.query("SELECT 1 FROM tables WHERE NOT is_open"))
    assert await answer(party.press(people[1], lobby, "join")) is lobby
    await until(lambda: not bot.query("SELECT 1 FROM tables"))
    assert discord.seen_by(None, party.channel) == [lobby]
    assert "has closed" in lobby.text


async def test_an_install_without_the_bot_plays_on_tokens_and_offers_the_invite_link(discord, bot):
    assert bot.log.count("tick User Install") == 1
    party = Party(discord, 1, channel=discord.channel(has_bot=False), deals=1)
    await party.open()
    assert "scope=bot" in party.public("join")[0].text
    await party.deal()
    first = party.table
    moved = await answer(discord.command(party.users[0], party.channel, "tressette table"))
    assert await party.sees(lambda: party.public("hand") == [moved] and first.deleted)
    await asyncio.wait_for(party.play(), PATIENCE)
    assert refused(discord) == []


async def test_where_nobody_else_would_see_a_table_a_game_alone_is_offered(discord, people, bot):
    ada, strict = people[0], discord.channel(has_bot=False, has_commands=False)
    discord.deny(strict, "use_external_apps", user=ada)
    offer = await answer(discord.command(ada, strict, "tressette new", game="due"))
    assert "Use External Apps" in offer.text
    hand = await answer(discord.click(ada, offer, offer.enabled("solowith")[0]))
    assert (hand.viewer, len(hand.enabled("play"))) == (ada, 10)
    offer = await answer(discord.command(ada, discord.dm(ada), "tressette new", game="due"))
    resumed = await answer(discord.click(ada, offer, offer.enabled("solowith")[0]))
    assert (resumed.viewer, resumed.enabled("play")) == (None, hand.enabled("play"))
    assert bot.query("SELECT count(*), count(owner) FROM tables") == [(1, 1)]


async def test_a_player_whose_answers_are_hidden_never_posts_the_table(discord, people, bot):
    channel = discord.channel(has_bot=False, has_commands=False)
    discord.deny(channel, "use_external_apps", user=people[1])
    party = await Party(discord, people[:2], channel=channel, game="due", deals=2).deal()
    await asyncio.wait_for(party.play(), PATIENCE)
    assert not [each for each in discord.seen_by(people[1], channel) if each.viewer and each.enabled("hand", "rematch")]


@pytest.mark.parametrize("where", ["dm", "server"])
async def test_a_challenge_holds_the_other_seat_and_mentions_its_rival_once(discord, people, bot, where):
    ada, bruno, carla, _ = people
    channel = discord.dm(*people) if where == "dm" else discord.channel()
    party = Party(discord, [ada, bruno], channel=channel)
    assert (await answer(discord.command(ada, channel, "Challenge to Tressette", target=ada))).viewer == ada
    await answer(discord.command(ada, channel, "Challenge to Tressette", target=bruno))

    def invitations():
        return [each for each in discord.seen_by(None, channel) if each.pings]

    [invitation] = await party.sees(invitations)
    assert invitation.pings == {bruno.id}
    assert "is taken" in (await answer(party.press(carla, party.public("start")[0], "join"))).text
    await answer(party.press(bruno, invitation, "join"))
    await answer(party.press(ada, party.public("start")[0], "start"))
    assert await party.sees(
        lambda: party.table and party.on_turn and all(each.controls[1:] for each in party.panels.values())
    )
    assert "for two" in party.table.text
    assert refused(discord) == []


async def test_a_challenge_from_somebody_who_may_not_talk_says_so_and_opens_nothing(discord, people, bot):
    (ada, bruno, *_), channel = people, discord.channel(has_bot=False, has_commands=False)
    discord.deny(channel, "send_messages", user=ada)
    told = await answer(discord.command(ada, channel, "Challenge to Tressette", target=bruno))
    await until(lambda: "Only you would see" in told.text and not bot.query("SELECT 1 FROM tables WHERE is_open"))
    await discord.quiet()
    assert (discord.seen_by(ada, channel), told.controls) == ([told], [])
    discord.deny(channel, user=ada)
    assert (await answer(discord.command(ada, channel, "Challenge to Tressette", target=bruno))).viewer is None


async def test_an_answer_that_automod_refuses_becomes_a_sentence_without_names(discord, people, bot):
    ada, guest = people[0], discord.channel(has_bot=False)
    party = await Party(discord, people[:2], game="due").deal()
    guest.guild.blocked_words = party.channel.guild.blocked_words = ("Ada", "Bruno")
    for refused_tap in (discord.command(ada, guest, "tressette new"), party.move(party.on_turn)):
        told = await answer(refused_tap)
        assert ("filter blocks my answer" in told.text, told.viewer) == (True, refused_tap.user)
    assert bot.query("SELECT channel_id FROM tables WHERE is_open") == [(party.channel.id,)]


async def test_each_command_is_offered_where_it_works(discord, people, bot):
    manager = User("Eva", is_manager=True)
    discord.installed_by.add(manager)

    def offered(channel):
        return {each["name"] for each in discord.offered(manager, channel)}

    assert offered(discord.dm(manager)) == {"tressette", "bottles"}
    as_a_guest = {"tressette", "bottles", "Challenge to Tressette"}
    assert offered(discord.dm(manager, people[1])) == as_a_guest
    assert offered(discord.channel(has_bot=False, has_commands=False)) == as_a_guest
    assert offered(discord.channel()) == as_a_guest | {"tressette-admin"}


@pytest.mark.parametrize("command", [("solo", {"deals": 1, "level": "easy"}), ("daily", {})], ids=["solo", "daily"])
async def test_a_game_alone_survives_kills_and_is_settled_once(discord, people, bot, command):
    ada, group, (name, options) = people[0], discord.dm(*people), command
    hand = await answer(discord.command(ada, group, f"tressette {name}", **options))
    for card in range(10):
        click = discord.click(ada, hand, (await until(lambda: hand.enabled("play")))[0])
        await answer(click)
        if card in (3, 8):
            await bot.kill()
            await bot.start()
            await answer(discord.click(ada, hand, hand.enabled("refresh")[0]))
    await until(lambda: hand.enabled("review") and not bot.query("SELECT 1 FROM tables"))
    assert discord.seen_by(ada, group) == [hand]
    assert bot.query("SELECT occasion, ending FROM games") == [(name, "played")]
    assert any(file.name.endswith(".json") for file in hand.files) is (name == "solo")
    if name == "daily":
        share = discord.click(ada, hand, hand.enabled("share")[0])
        shared = await answer(share)
        assert (share.answer, shared.viewer, shared.replies_to) == (REPLY, None, None)
        assert not audit.cards_in(shared.text)
