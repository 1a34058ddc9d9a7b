"""`/tressette solo`."""

import json

import pytest

from bot.demo.person import Person
from bot.engine import PACK, Suit
from bot.table.place import Kind
from bot.table.timing import DAY
from tests.harness.club import Room, buttons, moves_on, said, text

_COINS, _REST = ([card for card in PACK if (card.suit is Suit.DENARI) is is_coin] for is_coin in (True, False))
WINNING_PACK = (*_COINS[:5], *_REST[:15], *_COINS[5:], *_REST[15:])  # the leader holds a whole suit
_LOW, _HIGH = (by_rank := sorted(PACK, key=lambda card: card.rank))[:30], by_rank[30:]
LOSING_PACK = (*_LOW[:5], *_HIGH[:5], *_LOW[5:20], *_HIGH[5:], *_LOW[20:])  # the next seat holds every 3 and 2


async def game_of(club, member):
    table = await club.app.tables.own(member.id, Kind.SOLO)
    return table and table.session.game


async def test_one_command_deals_in_private_and_leaves_the_channel_free(club):
    room, (anna, bruno) = club.room, club.members[:2]
    await room.slash(anna, "solo", level="easy", deals=1)
    assert moves_on(room.panel(anna))
    await room.play(anna)
    [result] = room.messages(anna)
    assert room.messages() == []
    assert json.loads(room.download(result))["names"][0] == "Anna"
    assert await club.database.read("SELECT id FROM tables") == []
    assert "The coach's verdict" in said(await room.press(anna, "Review"))
    await room.slash(anna, "solo")
    await room.open(bruno)
    assert room.lobby


async def test_it_is_resumed_anywhere_for_thirty_days(club):
    anna = club.members[0]
    await club.room.slash(anna, "solo", game="due")
    await club.room.play(anna, moves=2)
    game = await game_of(club, anna)
    await club.wait(29 * DAY)
    assert club.app.tables.loaded == []
    await club.restart()
    chat = Room(club, club.env.backend.get_dm_channel(anna.id))
    await club.outside(Person(club.env.backend, anna.id).command, chat.channel.id, "tressette solo", {})
    [hand] = chat.messages()  # an ordinary message, in the bot's DM
    assert moves_on(hand)
    assert await game_of(club, anna) == game
    await club.wait(31 * DAY)
    assert await game_of(club, anna) is None


async def test_other_options_lose_nothing_unasked(club):
    room, anna = club.room, club.members[0]
    await room.slash(anna, "solo", game="due")
    await room.play(anna, moves=1)
    game = await game_of(club, anna)
    assert moves_on((await room.slash(anna, "solo", game="due")).response)
    for _ in range(2):
        assert "unfinished" in said(await room.slash(anna, "solo", game="perdere", players=5, target=31))
    assert await game_of(club, anna) == game
    await room.press(anna, "Start the new one")
    replacement = await game_of(club, anna)
    assert (replacement.variant.name, replacement.seats, replacement.rules.target) == ("perdere", 5, 31)
    await room.press(anna, "Start the new one")  # on the older question
    assert await game_of(club, anna) == replacement


@pytest.mark.parametrize("command", ["leave", "end"])
async def test_giving_up_is_asked_about(club, command):
    room, (anna, bruno) = club.room, club.members[:2]
    await room.open(bruno)
    await room.slash(anna, "solo")
    await room.slash(anna, command)
    assert moves_on((await room.press(anna, "Resume")).response)
    await room.slash(anna, command)
    await room.press(anna, "Give it up")
    assert await game_of(club, anna) is None
    assert room.live.is_seated(bruno.id)


async def test_typed_moves_reach_it_unless_the_person_is_seated_here(club):
    room, anna = club.room, club.members[0]
    await room.slash(anna, "solo", game="due")
    card = (await game_of(club, anna)).view(0).hand[0]
    await room.slash(anna, "play", card=str(card))
    assert card not in (await game_of(club, anna)).view(0).hand
    await room.open(anna)
    assert not moves_on((await room.slash(anna, "hand")).response)


@pytest.mark.parametrize("help_taken", [None, "Hint", "Undo"])
async def test_only_a_win_without_help_earns_a_bottle_where_the_game_began(club, help_taken):
    anna = club.members[0]
    club.chance.packs = [WINNING_PACK]
    await club.room.slash(anna, "solo", level="easy", declarations=False)
    if help_taken == "Undo":
        await club.room.play(anna, moves=1)
    if help_taken:
        asked = (await club.room.press(anna, help_taken)).response
        assert "this game can earn no bottle" in text(asked)
        assert not (await club.app.tables.own(anna.id, Kind.SOLO)).session.assisted
        await club.room.press(anna, {"Hint": "Show the hint", "Undo": "Take it back"}[help_taken])
    assert len((await game_of(club, anna)).view(0).hand) == 10
    other = club.env.create_guild("Konoba")
    away, elsewhere = other.add_member(anna.user), await club.new_room(other)
    await elsewhere.slash(away, "solo")
    await elsewhere.play(away)
    [won] = (await club.app.cellar.history(club.guild.id, anna.id)).games
    assert bool(won.people[0][1].bottles) is (help_taken is None)
    assert ("**Easy computers** · won 1 of 1" in said(await club.room.slash(anna, "stats"))) is (help_taken is None)
    result = elsewhere.messages(away)[-1]
    assert ("No bottle" in text(result)) is (help_taken is not None)
    await elsewhere.press(away, "Play again")
    assert "Play again" in buttons(elsewhere.messages(away)[0])
    assert not (await game_of(club, anna)).rules.declarations


async def test_a_person_begins_against_easy_and_moves_up_after_two_wins_running(club):
    room, (anna, bruno) = club.room, club.members[:2]

    async def level_of(member):
        return (await club.app.tables.own(member.id, Kind.SOLO)).scene().setup.level

    async def play(*, to_win, **options):
        club.chance.packs = [WINNING_PACK if to_win else LOSING_PACK]
        await club.wait(20)
        await room.slash(anna, "solo", deals=1, declarations=False, **options)
        level = await level_of(anna)
        await room.play(anna)
        return level, "next level" in text(room.messages(anna)[-1])

    played = [await play(to_win=each) for each in (True, False, True, True)]
    assert played == [("easy", False)] * 3 + [("easy", True)]
    club.chance.packs = [WINNING_PACK]
    await room.press(anna, "Medium computers")
    assert await level_of(anna) == "medium"
    await room.play(anna)
    assert await play(to_win=False, level="easy") == ("easy", False)
    assert await play(to_win=True) == ("medium", True)
    assert "Medium computers" in said(await room.slash(anna, "history"))
    assert await club.app.progress.own_level(anna.id) == "expert"
    await room.forge(bruno, (await room.slash(bruno, "rules")).response, "solo")
    assert await level_of(bruno) == "easy"


async def test_nobody_else_can_touch_it(club):
    room, (anna, bruno) = club.room, club.members[:2]
    await room.slash(anna, "solo")
    game, move = await game_of(club, anna), moves_on(room.panel(anna))[0]["custom_id"]
    game_id = move.split(":")[1]
    await room.open(bruno)
    for custom_id in (move, f"hand:{game_id}", f"giveup:{game_id}", f"close:{game_id}", f"giveup:{room.live.id}"):
        assert not moves_on((await room.forge(bruno, room.lobby, custom_id)).response)
    assert "does not work" in said(await room.forge(bruno, room.lobby, "solowith:chess,easy,4,0,21,1,1,1,0,0"))
    assert await game_of(club, anna) == game
    assert room.live.is_seated(bruno.id)


async def test_games_are_opened_at_a_limited_rate(club):
    room, anna = club.room, club.members[0]
    await room.slash(anna, "solo", deals=1)
    for deals in range(2, 8):
        await room.slash(anna, "solo", deals=deals)
        answer = await room.press(anna, "Start the new one")
    assert "6 tables within a minute" in said(answer)
    assert (await game_of(club, anna)).rules.deals == 6
