"""A hidden card reaches its owner and nobody else."""

import pytest

from bot.engine import PACK, Game, Play, Rank
from tests.harness.club import open_club, said, text
from tests.harness.games import example


def indistinguishable(fields):
    """A record's first deal, the same with two hidden cards swapped, and the moves that both allow."""
    game = Game.new(fields["game"], fields["seats"], fields["dealer"])
    dealt = game.deal(tuple(PACK[(7 * place) % 40] for place in range(40)))
    hands, moves, played = dealt.deals[0].hands, [], dealt
    while len(played.deals[0].tricks) < 3:
        moves.append(min(played.legal_moves(), key=lambda move: str(move) != "solissimo"))
        played = played.apply(moves[-1])
    # With two players, the other hidden card lies at the bottom of the stock.
    holders = (hands[1], hands[2] if game.seats > 2 else dealt.deals[0].stock[-8:])
    spent = {move.card for move in moves if hasattr(move, "card")}
    low = [[card for card in held if card not in spent and card.rank < Rank.ACE] for held in holders]
    one, other = next((a, b) for a in low[0] for b in low[1] if a.suit == b.suit)
    pack = dealt.deals[0].pack
    swapped = tuple({one: other, other: one}.get(card, card) for card in pack)
    return pack, swapped, moves


@pytest.mark.parametrize("name", ["classic-cappotto", "family-due", "family-perdere-three", "family-calabresella"])
async def test_nothing_that_another_person_sees_changes_when_two_hidden_cards_are_swapped(tmp_path, name):
    fields = example(name)
    fields["dealer"] = 0  # where the draw puts the first dealer
    *packs, moves = indistinguishable(fields)
    seen = []
    for run, pack in enumerate(packs):
        async with open_club(tmp_path / f"{run}.db") as club:
            room, people = club.room, club.members[: fields["seats"]]
            club.chance.packs = [pack]
            await room.start(*people, game=fields["game"], players=fields["seats"], clock="none")
            first, second = (next(m for m in people if m.id == room.live.session.holder(seat).id) for seat in (0, 1))
            frames = []
            for move in moves:
                frames.append([room.snapshot(viewer) for viewer in (None, first, second)])
                await room.tap(room.on_turn(people), str(move))
            seen.append(frames)
    for (public, first, second), (public_too, first_too, second_too) in zip(*seen, strict=True):
        assert (public, first) == (public_too, first_too)
        assert second != second_too
    assert any(isinstance(move, Play) for move in moves)


async def test_choosing_to_stay_silent_shows_nothing_to_the_others(club):
    room, fields = club.room, example("classic-one-card-in-two-combinations")
    await room.start_record(fields, *club.four)
    holder = next(member for member in club.four if "You will declare" in text(room.panel(member)))
    await room.wake(holder)
    before, made = [room.snapshot(m) for m in club.four if m is not holder], len(club.requests())
    await club.wait(5)
    await room.press(holder, "Declare: on")
    assert "will not declare" in text(room.panel(holder))
    assert [room.snapshot(m) for m in club.four if m is not holder] == before
    assert [request.path.split("/")[1] for request in club.requests(made)] == ["interactions"]
    await club.restart()
    await room.play(*club.four, moves=4)
    assert f"{holder.name} declares" not in text(room.table)


async def test_a_hand_is_never_drawn_into_a_public_message(club):
    anna, room = club.members[0], club.room
    await room.start(anna)
    before = room.snapshot()
    answer = await room.forge(anna, room.table, f"refresh:{room.live.session.id}")
    assert "👉" in said(answer)
    assert room.snapshot() == before


async def test_the_secret_appears_nowhere_until_the_game_is_over(club):
    anna, room = club.members[0], club.room
    await room.start(anna)
    secret = room.live.session.shuffle.secret
    await room.play(anna, moves=11)
    assert secret not in repr(club.requests()) + repr(room.snapshot(anna))
    await room.slash(anna, "end")
    assert room.record().shuffle.secret == secret
