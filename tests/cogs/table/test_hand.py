"""The hand: what it offers, typed moves, and every refusal."""

import re

import discord
import pytest

from tests.harness.club import buttons, card_on, moves_on, pictured, said, text
from tests.harness.games import example


@pytest.fixture
async def room(club):
    """Anna is on lead with `3d 2d Ad Rd Cd Fd 7d 3c 2c 4s`, and Bruno holds the other three coins."""
    hands = ["3d 2d Ad Rd Cd Fd 7d 3c 2c 4s", "6d 5d 4d Ac Rc Cc Fc 7c 6c 5c", "4c 3s 2s Rs Cs Fs 7s 6s 5s 4b"]
    hands = [hand.split() for hand in (*hands, "As 3b 2b Ab Rb Cb Fb 7b 6b 5b")]
    pack = " ".join(card for half in (0, 5) for hand in hands for card in hand[half : half + 5])
    fields = example("classic-cappotto") | {"dealer": 3, "deals": [{"pack": pack, "moves": []}]}
    await club.room.start_record(fields, *club.four)
    return club.room


def enabled(room, member):
    return " ".join(card_on(control) for control in moves_on(room.panel(member)))


async def test_only_the_cards_that_may_be_played_are_enabled_and_hands_redraw_by_themselves(club, room):
    anna, bruno, carla, _ = club.four
    assert (enabled(room, anna), enabled(room, bruno)) == ("3d 2d Ad Rd Cd Fd 7d 3c 2c 4s", "")
    assert buttons(room.panel(anna))["7d"]["custom_id"] == f"play:{room.live.session.id}:1:1:7d"
    await room.press(anna, "7d")
    assert (enabled(room, anna), enabled(room, bruno)) == ("", "6d 5d 4d")
    assert "**Bruno** to play \N{NO-BREAK SPACE}7🪙" in text(room.panel(carla))
    assert "Busso" not in buttons(room.panel(bruno))
    assert not buttons(room.panel(carla))["Refresh"]["disabled"]


async def test_a_signal_leaves_enabled_only_the_cards_of_which_it_is_true(club, room):
    anna = club.four[0]
    await room.press(anna, "Striscio")
    assert enabled(room, anna) == "3d 2d Ad Rd Cd Fd 7d"
    await room.press(anna, "Striscio")
    assert len(enabled(room, anna).split()) == 10
    await room.press(anna, "Volo")
    assert [control["custom_id"] for control in moves_on(room.panel(anna))] == [
        f"play:{room.live.session.id}:1:1:4s:volo"
    ]
    await room.press(anna, "4s")
    assert "Anna says “Volo”" in pictured(room.table)


async def test_declarations_stand_out_when_the_first_trick_ends(club, room):
    assert "You will declare 3🪙 2🪙 A🪙 +3" in text(room.panel(club.four[0]))
    await room.play(*club.four, moves=3)
    assert "declares" not in text(room.table)
    await room.play(*club.four, moves=1)
    assert "📣 Anna declares Napoletana of coins: +3" in text(room.table)


async def test_each_mistake_gets_a_private_sentence_and_changes_nothing(club, room):
    anna, bruno, *_ = club.four
    elsewhere = await club.new_room()

    async def refused(expected, member, where=room, **options):
        game, public = room.game, room.snapshot()
        sentence = said(await where.slash(member, "play", **options))
        assert expected in sentence
        assert len(re.findall(r"[.!?](\s|$)", sentence)) == 1
        assert (room.game, room.snapshot()) == (game, public)

    await refused("not your turn", bruno, card="6d")
    await refused("not in your hand", anna, card="Ac")
    await refused("would not be true", anna, card="3d", signal="volo")
    await refused("do not know that card", anna, card="queen of hearts")
    await refused("not allowed now", anna, card="out")
    await refused("not seated", club.members[4], card="3d")
    await refused("no table here", anna, elsewhere, card="3d")
    assert "3d" in buttons((await room.slash(anna, "play", card="Asso di DENARI", signal="busso")).response)
    await refused("play one of your coins", bruno, card="ace of cups")
    await refused("Only the player on lead", bruno, card="6d", signal="busso")


@pytest.mark.parametrize(
    ("command", "answer"), [("new", "Nobody else can join us"), ("hand", "no table here"), ("end", "no table here")]
)
async def test_the_bots_own_direct_message_has_no_shared_table(club, command, answer):
    assert answer in said(await club.env.create_user("Zoe").slash(f"tressette {command}"))


async def test_a_call_out_that_cannot_be_true_is_refused_however_it_is_made(club):
    room = club.room
    await room.start(*club.four, call_out=True)
    leader, before = room.on_turn(club.four), room.game
    assert said(await room.slash(leader, "play", card="out"))
    assert said(await room.forge(leader, room.panel(leader), f"move:{room.live.id}:1:1:out"))
    assert room.game == before


async def test_the_typed_signals_are_offered_by_their_names(club):
    [synced] = [request.json for request in club.requests() if request.method == "PUT"]
    play = next(each for entry in synced for each in entry.get("options", ()) if each["name"] == "play")
    choices = play["options"][1]["choices"]
    assert [each["name"] for each in choices] == ["Busso", "Volo", "Striscio"]
    assert choices[0]["name_localizations"]["hr"] == "Tučem"


async def test_a_change_of_preference_redraws_the_hand_and_nobody_elses(club, room):
    anna, bruno = club.four[:2]

    def picture(member):
        return [club.env.backend.cdn.get(each.url) for each in room.panel(member).attachments]

    before, others, public = picture(anna), picture(bruno), room.snapshot()
    await room.slash(anna, "preferences", deck="triestine")
    assert picture(anna) not in (before, [])
    await room.slash(anna, "preferences", pictures=False)
    assert not pictured(room.panel(anna))
    assert buttons(room.panel(anna))["Rd"]["label"].strip() == "King of coins"
    assert (picture(bruno), room.snapshot()) == (others, public)


async def test_an_explanation_retires_after_three_moves_made_with_it_in_view(club, room):
    anna, *others = club.four
    shown = []
    for card in ("3d", "2d", "Ad", "Rd", "Cd", "Fd", "7d"):
        shown.append("To signal" in text(room.panel(anna)))
        await room.press(anna, card)
        await room.play(*others)
    assert (sum(shown), shown[-1]) == (3, False)


async def test_autocomplete_offers_only_ones_own_playable_cards(club, room):
    async def offered(member, typed):
        return [choice["value"] for choice in await member.autocomplete(room.channel, "tressette play", "card", typed)]

    assert await offered(club.four[0], "cop") == ["3c", "2c"]
    assert await offered(club.four[0], "king o") == ["Rd"]
    assert await offered(club.members[4], "") == []
    await room.press(club.four[0], "7d")
    assert await offered(club.four[1], "") == ["6d", "5d", "4d"]


async def test_a_double_tap_plays_one_card_even_when_it_wins_the_trick(club, room):
    anna, bruno, carla, dino = club.four
    for member, card in ((anna, "4s"), (bruno, "5c"), (carla, "5s"), (dino, "As")):
        await room.press(member, card)
    assert room.on_turn(club.four) is dino
    for card in ("As", "5b"):
        assert "Play has moved on" in said(
            await room.forge(dino, room.panel(dino), f"play:{room.live.session.id}:1:1:{card}")
        )
    assert len(room.game.deals[0].moves) == 4


async def test_a_tap_on_an_older_hand_counts_and_the_newest_shows_it(club, room):
    anna = club.four[0]
    phone, tap = room.panel(anna), buttons(room.panel(anna))["3d"]["custom_id"]
    laptop = (await room.slash(anna, "hand")).response
    assert moves_on(laptop)
    await room.forge(anna, phone, tap)
    assert len(room.game.deals[0].moves) == 1
    assert "3d" not in buttons(room.panel(anna))


@pytest.mark.parametrize(
    "custom_id",
    [
        *("", "nonsense", "play", "play:ID", "play:ID:1:1", "play:ID:x:1:3d", "play:ID:1:1:9z", "play:ID:-1:1:3d"),
        *("play:ID:1:1:3d:shout", "play:ID:1:1:3d:busso:more", "play:lastweek:1:1:3d", "move:ID:1:1:solo"),
        *("vote:ID:7:1", "vote:ID:1:maybe", "sit:ID:9", "handover:ID:9", "signal:ID:1:1:shout:1", "declare:ID:9:1"),
        *("start:ID", "join:ID", "rematch:ID", "review:ID", "learn:99", "learn:0:3b", "rules:poker", f"sit:ID:{9**30}"),
    ],
)
async def test_a_malformed_or_outdated_click_gets_a_private_sentence(club, room, custom_id):
    before = (room.live.session, room.snapshot())
    for member in (club.four[0], club.members[4]):
        assert said(await room.forge(member, room.table, custom_id.replace("ID", room.live.session.id)))
    assert (room.live.session, room.snapshot()) == before


async def test_a_spectators_click_on_a_card_changes_nothing(club, room):
    answer = await room.forge(club.members[4], room.table, f"play:{room.live.session.id}:1:1:3d")
    assert "not seated" in said(answer)
    assert "no seat for you" in said(await room.press(club.members[4], "My hand"))
    assert room.game.deals[0].moves == ()


async def test_a_hint_is_only_for_the_one_person_at_a_table(club, room):
    anna = club.four[0]
    assert "Hint" not in buttons(room.panel(anna))
    assert "only for an unranked game" in said(await room.forge(anna, room.panel(anna), f"hint:{room.live.session.id}"))
    alone = await club.new_room()
    club.chance.packs = []
    await alone.start(anna)
    assert re.search(r"Hint:\*\* [2-7ARCF]\W", said(await alone.press(anna, "Hint")))
    assert [each["style"] for each in moves_on(alone.panel(anna))].count(discord.ButtonStyle.success.value) == 1


async def test_hammering_is_refused_privately_and_holds_up_nobody_else(club, room):
    anna, pest = club.four[0], club.members[4]
    answers = [said(await room.press(pest, "My hand")) for _ in range(41)]
    assert ["more than 40 taps" in answer for answer in answers] == [False] * 40 + [True]
    await room.press(anna, "3d")
    assert len(room.game.deals[0].moves) == 1
    await club.wait(10)
    assert "taps" not in said(await room.press(pest, "My hand"))
