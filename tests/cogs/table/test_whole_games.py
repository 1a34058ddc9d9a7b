"""Whole games, played by their buttons."""

import json

import pytest

from tests.harness.club import card_on, moves_on, parts, said, text, written
from tests.harness.games import example


async def tally(room, member):
    return text((await room.slash(member, "bottles")).response)


async def test_one_person_plays_with_three_computers(club):
    anna, room = club.members[0], club.room
    await room.start(anna)
    await room.play(anna)
    record = room.record()
    assert record.game.result
    assert sorted(name.endswith("(bot)") for name in record.names) == [False, True, True, True]
    assert record.shuffle.commitment in text(room.messages()[0])
    assert len(room.messages()) == 3
    assert text(room.table).count("-# Deal ") == len(record.game.deals) - 1
    assert room.live is None
    for name in ("tables", "moves", "kept_messages"):
        assert await club.database.read(f"SELECT * FROM {name}") == []


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("classic-a-player-stays-silent", "+1 bottle, 1 this season"),
        ("classic-cappotto", "Cappotto! "),
        ("classic-cappottone", "Cappottone! "),
        ("classic-stramazzo-losers-took-two-thirds", "Stramazzo! "),
        ("family-called-out-wrongly", "called out too soon"),
        ("family-due", "Declarations decided the game"),
        ("family-perdere-three", "wins!"),
        ("family-calabresella", "wins!"),
    ],
)
async def test_people_play_a_record_and_get_its_bottles(club, name, told):
    fields, room = example(name), club.room
    await room.deny("attach_files")  # which also shows that the text is enough to play by
    people = club.members[: fields["seats"]]
    seated = await room.play_record(fields, *people)
    expect, closing = fields["expect"], text(room.closing)
    assert told in closing
    assert not any(message.attachments for message in room.messages(people[0]))
    [(game_id, score)] = await club.database.read("SELECT id, score FROM games")
    paid = {payout.user_id: payout.bottles for payout in await club.app.cellar.payouts(game_id)}
    assert paid == {each.id: expect["bottles"] * (seat in expect["winners"]) for seat, each in enumerate(seated)}
    assert all(f"**{seated[seat].name}**: +{expect['bottles']} bottle" in closing for seat in expect["winners"])
    assert sorted(json.loads(score)) == sorted(expect["score"])


@pytest.mark.parametrize(
    "options", [{"game": "due"}, {"game": "perdere", "players": 5}, {"game": "calabresella"}], ids=str
)
async def test_each_game_is_played_against_computers_across_a_restart(club, options):
    anna, room = club.members[0], club.room
    await room.start(anna, **options)
    await room.play(anna, moves=5)
    before = room.game
    await club.restart()
    assert room.game == before
    await room.play(anna)
    assert room.record().game.result
    assert room.record().game.variant.name == options["game"]


async def test_two_channels_and_two_servers_play_at_once_and_keep_their_own_tallies(club):
    elsewhere = club.env.create_guild("Konoba")
    visitors = [club.member(name, elsewhere) for name in ("Ivo", "Jana", "Luka", "Mara")]
    tables = [(club.room, club.four), (await club.new_room(), club.four), (await club.new_room(elsewhere), visitors)]
    fields = example("classic-cappottone")
    for room, people in tables:
        await room.deny("attach_files")
        await room.start_record(fields, *people)
    for move in fields["deals"][0]["moves"]:
        for room, people in tables:
            await room.tap(room.on_turn(people), move)
    await club.restart()
    winner = fields["expect"]["winners"][0]
    here, there = await tally(club.room, club.four[0]), await tally(tables[2][0], visitors[0])
    assert "12" in next(line for line in here.splitlines() if club.four[winner].name in line)
    assert "6" in next(line for line in there.splitlines() if visitors[winner].name in line)
    assert not any(visitor.name in here for visitor in visitors)
    assert not any(member.name in there for member in club.four)


async def test_a_game_with_thirty_chat_messages_a_deal_stays_within_reach(club):
    room, talker = club.room, club.members[5]
    await room.start(*club.four)
    for _ in range(10):
        for _ in range(3):
            await talker.send(room.channel, "mamma mia")
            await room.play(*club.four, moves=1)
        await room.play(*club.four, moves=1)
        for member in club.four:
            ids = [message.id for message in room.messages(member)]
            assert ids.index(room.table.id) < ids.index(room.panel(member).id)
            assert len(ids) - ids.index(room.table.id) <= 5
            assert sum(any(map(card_on, parts(message, 2))) for message in room.messages(member)) == 1
    assert sum("· Deal " in text(message) for message in room.messages()) == 1


async def test_a_hand_of_seventeen_cards_fits_and_its_discards_stay_private(club):
    room, people = club.room, club.members[:3]
    await room.start(*people, game="calabresella")
    soloist = room.on_turn(people)
    for bid in ("chiamo", "pass", "pass"):
        await room.tap(room.on_turn(people), bid)
    assert sum(len(select["options"]) for select in parts(room.panel(soloist), 3)) == 28
    wanted = room.game.deals[0].hands[(room.game.turn + 1) % 3][0]
    await room.tap(soloist, f"call {wanted}")
    assert len(moves_on(room.panel(soloist))) == 17
    await room.move(soloist)
    other = next(member for member in people if member is not soloist)
    auction = room.game.deals[0].auction
    secret = next(card for card in room.game.deals[0].hand if card not in (*auction.monte, wanted))
    await room.tap(soloist, f"discard {secret}")
    assert written(secret) in text(room.panel(soloist))
    assert not any(written(secret) in text(message) for message in room.messages(other)[1:])


async def test_both_cards_drawn_from_the_stock_are_shown_to_both_players(club):
    room, people = club.room, club.members[:2]
    await room.start(*people, game="due", declarations=False)
    await room.deny("attach_files")
    await room.play(*people, moves=2)
    for message in (room.table, *map(room.panel, people)):
        assert all(written(card) in text(message).partition("Drawn:")[2] for _, card in room.game.deals[0].drawn)
        assert "18 cards in the stock" in text(message)


async def test_a_purists_table_shows_only_the_last_trick_until_the_deal_is_over(club):
    anna, room = club.members[0], club.room
    await room.start(anna, purist=True)
    await room.play(anna, moves=4)
    first, *_, last = (written(trick.cards[0]) for trick in room.game.deals[0].tricks)
    assert last in text(room.table)
    assert first not in text(room.table)
    await room.play(anna, moves=6)
    assert first in said(await room.press(anna, "Deals"))
