"""Messages when Discord misbehaves, permissions change or channels vanish."""

import re

import pytest
import simcord

from bot.engine import Card
from bot.pictures import card_emoji
from bot.text.translations import language
from bot.text.words import card_name
from tests.harness.club import Room, buttons, card_on, moves_on, parts, said, text

TABLE_EDIT = ("PATCH", "/channels/*/messages/*")


def is_current(room):
    """Whether the table names the player on turn."""
    return f"**{room.live.session.on_turn.name}** to play" in text(room.table)


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_a_move_stands_and_the_table_catches_up_after_failures(club, status):
    room = club.room
    await room.start(*club.four)
    club.env.inject_error(*TABLE_EDIT, status=status, times=6)
    await room.play(*club.four, moves=2)
    await club.wait(100)
    assert len(room.game.deals[0].moves) == 2  # and the clock has waited
    await club.wait(30)
    assert is_current(room)


async def test_a_hand_catches_up_after_failures(club):
    room = club.room
    await room.start(*club.four)
    club.env.inject_error("PATCH", "/webhooks/*", status=503, times=4)
    await room.play(*club.four, moves=1)
    await club.wait(12)
    assert room.on_turn(club.four).id == room.live.session.on_turn.id


async def test_a_move_whose_answer_is_lost_stands_and_is_shown(club):
    room = club.room
    await room.start(*club.four)
    mover = room.on_turn(club.four)
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await room.move(mover)
    assert len(room.game.deals[0].moves) == 1
    assert not moves_on(room.panel(mover))


async def test_a_deleted_table_or_lobby_is_posted_again(club):
    room = club.room
    await room.open(*club.four)
    await club.owner.delete(room.lobby)
    await room.press(club.four[0], "Start")
    await club.owner.delete(room.table)
    assert is_current(room)


@pytest.mark.parametrize("code", [10008, 30046, 50083])
async def test_a_table_that_cannot_be_edited_is_posted_again(club, code):
    room = club.room
    await room.start(*club.four)
    old = room.table.id
    club.env.inject_error(*TABLE_EDIT, status=400, code=code)
    await room.play(*club.four, moves=1)
    assert is_current(room)
    assert room.table.id != old
    assert (old in [message.id for message in room.messages()]) == (code == 10008)  # which says it is gone already


async def test_the_table_command_brings_the_table_and_the_hands_down(club):
    room, anna = club.room, club.four[0]
    await room.start(*club.four)
    await anna.send(room.channel, "where is it?")
    await room.slash(club.members[5], "table")
    assert [message.id for message in room.messages(anna)[-2:]] == [room.table.id, room.panel(anna).id]
    assert len(room.messages()) == 3


@pytest.mark.parametrize("what", ["channel", "thread", "thread's channel", "locked thread", "server", "unannounced"])
async def test_a_table_closes_quietly_when_its_place_is_gone(club, what):
    backend = club.env.backend
    room = await club.new_thread() if "thread" in what else club.room
    await room.start(*club.four)
    if what == "unannounced":
        club.env.inject_error("*", "/channels/*", status=404, code=10003, times=None)
        await room.play(*club.four, moves=1)
    elif what == "locked thread":
        await club.outside(backend.edit_channel, room.channel.id, {}, thread_metadata={"locked": True})
    elif what == "server":
        await club.outside(backend.remove_guild, club.guild.id)
    else:
        await club.outside(backend.delete_channel, (club.room if "channel" in what else room).channel.id)
    made = len(club.requests())
    await club.wait(3600)
    assert club.requests(made) == []
    assert club.app.tables.rows == []
    assert await club.database.read("SELECT ending FROM games") == [("lost_channel",)]


async def test_a_thread_a_forum_post_and_a_voice_chat_are_channels_like_any_other(club):
    forum = club.guild.create_forum_channel("games")
    post = club.env.backend.create_thread(forum.id, "tonight", club.owner.id)
    places = [simcord.ChannelHandle(club.env, club.guild, post), club.guild.create_voice_channel("bar")]
    for room in [club.room, await club.new_thread(), *(Room(club, place) for place in places)]:
        await room.start(*club.four)
        await room.play(*club.four, moves=1)
        assert is_current(room)


@pytest.mark.parametrize(("permission", "name"), [("send_messages", "Send Messages"), ("view_channel", "View Channel")])
async def test_a_missing_permission_is_named_before_a_lobby_opens(club, permission, name):
    await club.room.deny(permission)
    assert f"lack the {name} permission" in said(await club.room.slash(club.members[0], "new"))
    assert club.room.live is None


async def test_a_permission_lost_in_mid_game_is_told_to_the_next_player_and_the_table_recovers(club):
    room = club.room
    await room.start(*club.four)
    await room.deny("view_channel")
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    made = len(club.requests())
    for _ in range(3):
        assert "lack the View Channel permission" in said(await room.move(room.on_turn(club.four)))
    assert (
        sum(request.path.startswith("/channels") for request in club.requests(made)) == 2
    )  # with a picture, and without
    club.env.backend.faults.clear()
    assert not is_current(room)
    await room.deny()
    assert is_current(room)
    assert room.table.attachments


async def test_a_private_thread_that_the_bot_is_not_in_is_explained(club):
    room, anna = await club.new_thread(), club.members[0]
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    await room.slash(anna, "new")
    assert "mention me" in text(room.panel(anna))
    club.env.backend.faults.clear()
    await room.press(anna, "Refresh")
    assert room.lobby
    assert "mention me" not in text(room.panel(anna))


@pytest.mark.parametrize("hours", [23, 25])
async def test_a_result_waits_a_day_for_the_right_to_be_posted(club, hours):
    room, people = club.room, club.members[:2]
    await room.start(*people, game="due")
    await room.deny("send_messages")
    await room.play(*people, moves=2)
    await room.slash(club.owner, "end")
    assert "lack the Send Messages" in text(last := room.messages(people[0])[-1])
    assert not buttons(last)
    await club.wait(hours * 60 * 60)
    await room.deny()
    assert (room.closing is not None) == (hours < 24)
    assert club.app.tables.rows == []


async def test_every_picture_has_alt_text_and_an_unchanged_one_is_not_uploaded_again(club):
    room = club.room
    await room.start(*club.four)
    mover = room.on_turn(club.four)
    before = {member: room.panel(member).attachments[0].id for member in club.four}
    await room.press(mover, "Busso")
    assert room.panel(mover).attachments[0].id == before[mover]
    await room.move(mover)
    assert all(room.panel(member).attachments[0].id != before[member] for member in club.four)
    for message in (room.table, room.panel(mover)):
        assert len(parts(message, 12)[0]["items"][0]["description"]) > 20


async def test_the_game_goes_on_in_text_when_attach_files_is_lost(club):
    room = club.room
    await room.start(*club.four)
    await room.deny("attach_files")
    await room.play(*club.four, moves=4)
    assert is_current(room)
    assert not any(message.attachments for message in room.messages(club.four[0]))


@pytest.mark.settings(card_emoji=True)
async def test_card_emoji_are_uploaded_once_and_used_on_buttons_and_tricks(club):
    room = club.room
    await club.restart()
    assert sum(request.method == "POST" and request.path.endswith("/emojis") for request in club.requests()) == 80
    await room.start(*club.four)
    await room.play(*club.four, moves=4)
    assert len(re.findall(r"<:\w+_of_\w+:\d+>", text(room.table))) == 4
    for button in moves_on(room.panel(room.on_turn(club.four))):
        assert button["emoji"]["name"].replace("_", " ") == card_name(language(), Card.parse(card_on(button)))


async def test_emoji_that_were_named_by_code_are_renamed_in_words(club):
    coded = await club.bot.create_application_emoji(name="card_Rd", image=card_emoji("napoletane", Card.parse("Rd")))
    club.settings = club.settings.model_copy(update={"card_emoji": True})
    await club.restart()
    names = {emoji.id: emoji.name for emoji in await club.bot.fetch_application_emojis()}
    assert (len(names), names[coded.id]) == (80, "King_of_coins")


async def test_standard_emoji_stand_in_when_the_upload_fails(club):
    club.settings = club.settings.model_copy(update={"card_emoji": True})
    club.env.inject_error("POST", "/applications/*/emojis", status=400, times=None)
    await club.restart()
    await club.room.start(club.members[0])
    assert all(not each["emoji"].get("id") for each in moves_on(club.room.panel(club.members[0])))


NICKNAMES = [
    "@everyone",
    "<@&1>",
    "[a](https://example.org)",
    "# big",
    "||x||",
    "\u202eשלום עולם",
    "👩‍👩‍👧" * 6 + "🍷🍷",
    "*_" * 16,
]


@pytest.mark.settings(card_emoji=True)
@pytest.mark.parametrize("nicknames", [NICKNAMES[:5], NICKNAMES[3:]])
async def test_a_nickname_is_plain_text_everywhere(club, nicknames):
    people, room = [club.member(f"user{number}", nick=nick) for number, nick in enumerate(nicknames)], club.room
    await room.start(*people, game="perdere", players=5)
    await room.play(*people, moves=6)
    for member in people[:2]:
        await room.slash(member, "end")
    written = "\n".join(text(message) for member in people for message in room.messages(member))
    assert not re.search(r"@everyone|<@&|\]\(|https://|(?<!\\)# big|\|\|x|\u202e|\*_\*", written)
    assert "\\|\\|x\\|\\|" in written
    mentions = [
        (request.json.get("data") or request.json).get("allowed_mentions")
        for request in club.requests()
        if isinstance(request.json, dict) and "components" in repr(request.json)
    ]
    assert mentions
    assert all(each == {"parse": []} for each in mentions)


@pytest.mark.settings(card_emoji=True)
async def test_the_longest_table_fits_in_a_message(club):
    people, room = [club.member(f"user{number}", nick="א" + "*" * 31) for number in range(2)], club.room
    await room.deny("attach_files")
    await room.start(*people, game="due", target=51)
    await room.play(*people, moves=39)
    account = text(room.table)
    assert len(re.findall(r"<:\w+_of_\w+:\d+>", account)) >= 39
    assert len(account.encode("utf-16-le")) // 2 <= 4000
    assert "My hand" in buttons(room.table)


async def test_anybody_can_look_through_the_deals_that_are_over_and_at_no_other(club):
    room, (anna, bruno, *_) = club.room, club.four
    await room.deny("attach_files")
    await room.start(anna, deals=2)
    deals = f"deals:{room.live.id}"
    assert "Deals" not in buttons(room.table)
    assert "does not work" in said(await room.forge(bruno, room.table, f"{deals}:1"))
    await room.play(anna, moves=10)
    first = await room.press(bruno, "Deals")
    assert first.response.id not in [each.id for each in room.messages()]
    assert "Deal 1" in said(first)
    assert "The hands as they were dealt" in said(first)
    assert "does not work" in said(await room.forge(bruno, room.table, f"{deals}:2"))
    await room.play(anna)
    await club.restart()
    assert "Deal 2" in said(last := await room.press(bruno, "Deals"))
    assert said(await room.forge(bruno, last.response, f"{deals}:1")) == said(first)
    assert len(room.messages()) == 3
