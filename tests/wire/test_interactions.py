"""Interactions that come at once, twice, late or in other languages. One process serves them all."""

import pytest
import pytest_asyncio

from bot.engine import parse_move
from tests.harness import audit
from tests.harness.loopback import Failure, Faults, Loopback, User
from tests.harness.party import Party, is_accepted
from tests.harness.process import PATIENCE, BotProcess, until

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    async with Loopback(rate_limits=False) as discord, BotProcess(discord, tmp_path_factory.mktemp("bot")) as bot:
        discord.answer_seconds = PATIENCE
        yield bot


@pytest.fixture
def discord(bot):
    bot.discord.faults = Faults()
    yield bot.discord
    assert not bot.discord.malformed
    assert "Traceback" not in bot.log


async def answers(*interactions):
    for interaction in interactions:
        assert await interaction.answered(PATIENCE)
    return interactions


def panels_of(party, user):
    return [message for message in party.discord.seen_by(user, party.channel) if message.enabled("refresh")]


def cards_stored(bot, party):
    entries = bot.query("SELECT entry FROM moves WHERE table_id = ? AND length(entry) = 2", party.game_id)
    return [parse_move(entry).card for (entry,) in entries]


async def test_of_two_who_open_a_table_or_take_the_last_seat_at_once_one_gets_it(discord, bot):
    party = Party(discord, 3, game="due")
    openings = await answers(
        *(discord.command(user, party.channel, "tressette new", game="due") for user in party.users[:2])
    )
    [told] = [each for each in openings if "already here" in each.shown.text]
    [lobby] = await party.sees(lambda: party.public("join"))
    assert bot.query("SELECT count(*) FROM tables WHERE channel_id = ?", party.channel.id) == [(1,)]

    joins = await answers(*(party.press(user, lobby, "join") for user in (told.user, party.users[2])))
    [seated] = [each for each in joins if each.shown.enabled("refresh")]
    [refused] = [each for each in joins if "Every seat is taken" in each.shown.text]
    assert await party.sees(lambda: seated.user.name in lobby.text)
    assert refused.user.name not in lobby.text
    assert refused.shown.viewer == refused.user


async def test_every_card_tapped_at_once_plays_one_even_when_it_wins_the_trick(discord, bot):
    party = await Party(discord, 2, game="due").deal()
    for turn in range(1, 17):
        user = await party.sees(lambda: party.on_turn)
        taps = await answers(*(party.move(user, move) for move in party.moves(user)[:2] * 2))
        assert sum(map(is_accepted, taps)) == 1
        assert len(cards_stored(bot, party)) == turn
        await answers(*(party.press(each, party.panels[each], "refresh") for each in party.users))


async def test_an_event_delivered_twice_is_answered_once(discord, bot):
    discord.faults.duplicate_rate = 1
    party = await Party(discord, 2, game="due").deal()
    await party.play(until=lambda: len(party.clicks) >= 8)
    await answers(*party.clicks)
    assert {each.attempts for each in discord.interactions.values() if each.channel == party.channel} == {1}
    assert len(cards_stored(bot, party)) == len(party.accepted)


async def test_a_click_made_while_the_gateway_is_down_is_played_after_the_resume(discord, bot):
    party = await Party(discord, 2, game="due").deal()
    leader = party.on_turn
    discord.gateway.open.clear()
    await discord.gateway.disconnect()
    click = party.move(leader)
    discord.gateway.open.set()
    await answers(click)
    assert is_accepted(click)
    assert await party.sees(lambda: party.on_turn not in (None, leader))
    assert (discord.gateway.counts["identify"], discord.gateway.counts["resume"]) == (1, 1)
    await until(lambda: set(cards_stored(bot, party)) == audit.cards_in(party.table.text))


async def test_a_picture_that_has_not_changed_is_kept_by_its_id(discord):
    party = await Party(discord, 1).deal()
    [(user, hand)] = party.panels.items()
    [picture] = await party.sees(lambda: hand.files)
    await answers(party.press(user, hand, "refresh"))
    await discord.quiet()
    assert hand.files == [picture]


async def test_a_click_on_a_panel_that_has_just_been_deleted_brings_a_new_one(discord):
    party = await Party(discord, [User("Ada")]).deal()
    [ada] = party.users
    click = party.move(ada)
    discord.delete(click.clicked)
    await answers(click)
    assert click.shown.viewer == ada
    assert click.shown.enabled("refresh")


async def test_a_click_on_a_hand_that_has_just_moved_down_shows_on_the_one_that_replaced_it(discord):
    party = await Party(discord, 2, game="due").deal()
    await until(lambda: all(len(panels_of(party, user)) == 1 for user in party.users))
    mover = party.on_turn
    old, (card, _) = party.panels[mover], party.moves(mover)[0]
    discord.faults.slow_seconds = 0.3
    discord.faults.plan("edit_by_token", Failure.SLOW, holding="moved down")
    discord.command(next(user for user in party.users if user != mover), party.channel, "tressette table")
    await until(lambda: discord.faults.all_planned_have_happened and party.panels[mover] is not old)
    await answers(discord.click(mover, old, card))
    await until(lambda: not old.controls and card not in panels_of(party, mover)[-1].enabled("play"))
    await discord.quiet(0.4)
    assert len(panels_of(party, mover)) == 1


@pytest.mark.parametrize("delay", [Failure.SLOW, Failure.SLOW_ANSWER])
async def test_a_tap_on_a_hand_while_its_successor_is_being_posted_leaves_the_newest_in_play(discord, delay):
    party = await Party(discord, 1, game="due").deal()
    [ada] = party.users
    await discord.quiet()
    old = party.panels[ada]
    discord.faults.slow_seconds = 0.3
    discord.faults.plan("follow_up", delay)
    discord.command(ada, party.channel, "tressette table")
    await until(lambda: discord.faults.all_planned_have_happened)
    await answers(discord.click(ada, old, old.enabled("play")[0]))
    await until(lambda: not old.controls)
    for trick in (2, 3):
        await until(lambda trick=trick: [each for each, _ in party.moves(ada) if each.split(":")[3] == str(trick)])
        await answers(party.move(ada))
    assert [each.id > old.id for each in panels_of(party, ada)] == [True]


async def test_asking_for_a_hand_stands_every_older_one_down(discord):
    party = await Party(discord, 1, game="due").deal()
    [ada] = party.users
    first = party.panels[ada]
    card = first.enabled("play")[0]
    await answers(discord.command(ada, party.channel, "tressette hand"))
    [newest] = await answers(party.press(ada, party.table, "hand"))
    await until(lambda: panels_of(party, ada) == [newest.original])
    await answers(discord.click(ada, first, card))
    await until(lambda: card not in newest.original.enabled("play") and party.moves(ada))
    assert "moved down" in first.text
    assert panels_of(party, ada) == [newest.original]


async def test_a_token_that_is_refused_a_follow_up_goes_on_editing(discord):
    party = await Party(discord, 2, game="due").deal()
    await discord.quiet()
    leader, follower = sorted(party.users, key=party.moves, reverse=True)
    discord.faults.plan("follow_up", *[40094] * 10)
    old = party.table
    discord.command(leader, party.channel, "tressette table")
    await until(lambda: old.deleted)
    await discord.quiet()
    await answers(party.move(leader))
    assert await party.sees(lambda: party.moves(follower))


async def test_each_hand_is_in_its_owners_language_and_the_table_in_the_openers(discord):
    party = await Party(discord, [User("Ada", "it"), User("Bruno", "hr"), User("Carla", "ja")]).deal()
    for _ in range(2):  # as first drawn, and as redrawn in the background
        assert [party.panels[user].controls[-1]["label"] for user in party.users] == ["Aggiorna", "Osvježi", "Refresh"]
        assert party.table.controls[0]["label"] == "Le mie carte"
        made = len(party.accepted)
        await party.play(until=lambda made=made: len(party.accepted) > made)
    [command] = [each for each in discord.commands if each["name"] == "tressette"]
    assert command["description_localizations"].keys() == {"it", "hr"}
    assert command["description_localizations"]["it"] == "Gioca a Tressette"
