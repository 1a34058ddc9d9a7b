"""The coach, in Discord."""

import re
import shutil
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from bot.computer import DealReview, coach, review_deal
from bot.table.place import Kind
from bot.text.translations import language
from data.learn.reviews import save_review
from tests.harness.club import buttons, parts, said, text, written


async def one_deal(club, **options):
    """Anna plays a game of one deal at random."""
    anna = club.members[0]
    await club.room.start(anna, level="medium", deals=1, **options)
    await club.room.play(anna)
    return anna, club.room.record().game, buttons(club.room.closing)["Review"]["custom_id"].removeprefix("review:")


@pytest.fixture
def study(club, monkeypatch):
    """Keep a quick review of a deal, as the worker would."""
    monkeypatch.setattr(coach, "PROPOSALS", 200)
    monkeypatch.setattr(coach, "WORLDS", 80)

    async def keep(game_id, game, deal):
        review = review_deal(game, deal)
        await save_review(club.database.write, game_id, deal, TypeAdapter(DealReview).dump_json(review).decode())
        return review

    return keep


def alt(message):
    return parts(message, 12)[0]["items"][0]["description"]


@pytest.mark.settings(search=True)
async def test_a_review_is_private_shows_progress_and_is_kept(club):
    anna, game, _ = await one_deal(club)
    public = club.room.snapshot()
    walk = (await club.room.slash(anna, "review")).response
    assert walk.ephemeral
    assert all(written(card) in text(walk) for hand in game.deals[0].dealt for card in hand)

    club.env.settle_timeout = 300  # no table is open, so no timer can be caught by it
    made = len(club.requests())
    backend, emit = club.env.backend, club.env.backend.emit

    def tap_twice(event, payload, *rest):
        emit(event, payload, *rest)
        if event == "INTERACTION_CREATE":
            again = backend.new_interaction(3, club.room.channel.id, anna.id, club.guild.id)
            again.source_message_id = walk.id
            emit(event, payload | {"id": str(again.id), "token": again.token})

    backend.emit = tap_twice
    await anna.click(walk, label="Next")
    backend.emit = emit
    assert club.room.find("still studying", anna)
    assert "Studying deal 1" in repr(club.requests(made))
    assert alt(walk).startswith("Expected points")
    chart = text(walk)
    assert "the play of Anna" in chart

    await club.room.slash(anna, "solo", level="medium")
    hints = []
    while len(hints) < 9 and not any("points better than" in hint for hint in hints):
        hints.append(said(await club.room.press(anna, "Hint")))
        await club.room.move(anna)
    assert "points better than" in hints[-1]

    await club.computer.close()
    await club.restart()
    await anna.click(walk, label="Previous")
    assert said(await anna.click(walk, label="Next")) == chart
    assert club.room.snapshot() == public


@pytest.mark.parametrize(
    "options", [{}, {"game": "due"}, {"game": "perdere", "players": 3}, {"game": "calabresella"}], ids=str
)
async def test_every_mistake_is_listed_and_drawn_and_every_trick_can_be_stepped_through(club, study, options):
    anna, game, game_id = await one_deal(club, **options)
    deal = len(game.deals)
    review = await study(game_id, game, deal)
    seat = max(range(game.seats), key=lambda each: len(review.mistakes(each)))
    mistakes = review.mistakes(seat)
    walk = (await club.room.press(anna, "Review")).response
    await club.room.forge(anna, walk, f"reviewpage:{game_id}:{2 * deal - 1}:{seat}")
    assert re.findall(r"costs ([\d.]+)", text(walk)) == [language().decimal(choice.cost) for choice in mistakes]
    assert "(bot)" in str(parts(walk, 3)[0]["options"])

    await anna.click(walk, label="1")
    for place, choice in enumerate(mistakes, 1):
        assert f"Mistake {place} of {len(mistakes)}" in text(walk)
        assert f"Better by {language().decimal(choice.cost)} points" in text(walk)
        assert ("\nIt " in text(walk)) == (choice.reason is not None)
        assert "Your cards" in alt(walk)
        if place < len(mistakes):
            await anna.click(walk, label="Next")

    await anna.click(walk, label="Chart")
    await anna.click(walk, label="Trick by trick")
    for number, trick in enumerate(game.deals[-1].tricks, 1):
        assert f"trick {number} of" in text(walk)
        assert all(written(card) in text(walk) for card in trick.cards)
        assert ("Better by" in text(walk)) == any(choice.trick == number for choice in mistakes)
        if number < len(game.deals[-1].tricks):
            await club.wait(1)
            await anna.click(walk, label="Next")
    assert buttons(walk)["Next"]["disabled"]


async def test_a_review_stored_by_the_release_charts_the_costs_that_it_lists(club, tmp_path):
    club.path = shutil.copy(Path(__file__).parents[2] / "fixtures" / "version-3.db", tmp_path / "released.db")
    await club.restart()
    anna, [(game_id, stored)] = club.members[0], await club.database.read("SELECT game_id, review FROM reviews")
    mistakes = TypeAdapter(DealReview).validate_json(stored).mistakes(2)
    walk = (await club.room.slash(anna, "review", game=game_id)).response
    await club.room.forge(anna, walk, f"reviewpage:{game_id}:1:2")
    lost = round(sum(choice.cost for choice in mistakes), 1)
    assert alt(walk).startswith(f"Points lost by mistakes: a chart that goes from 0 to −{lost:g}.")
    assert text(walk).count("costs") == len(mistakes)
    assert "Better by 0.6 points" in said(await anna.click(walk, label="1"))
    assert "The costliest cards of" in said(await club.room.forge(anna, walk, f"reviewpage:{game_id}:2:2"))


async def test_without_the_search_worker_the_coach_says_so_and_computers_keep_their_names(club):
    anna, _, _ = await one_deal(club)
    walk = (await club.room.slash(anna, "review")).response
    [apology] = (await anna.click(walk, label="Next")).followups
    assert "not available" in text(apology)
    assert "Next" in buttons(walk)
    names = set(re.findall(r"\w+ 🤖", text(club.room.closing)))
    assert len(names) == 3
    assert set(re.findall(r"\w+ 🤖", said(await anna.click(walk, label="Trick by trick")))) == names


async def test_only_this_servers_closed_games_with_a_finished_deal_are_reviewed(club):
    anna, room = club.members[0], club.room
    assert "no recent finished game" in said(await room.slash(anna, "review"))
    await room.start(anna, game="due")
    running = room.live.session.id
    assert "No finished game here" in said(await room.slash(anna, "review", game=running))
    await room.slash(anna, "end")
    assert "nothing to review" in said(await room.slash(anna, "review", game=running))
    elsewhere = club.env.create_guild("Konoba")
    visitor = club.member("Ivo", elsewhere)
    assert "No finished game here" in said(
        await (await club.new_room(elsewhere)).slash(visitor, "review", game=running)
    )


async def test_a_button_for_a_place_that_the_game_lacks_is_refused(club):
    anna, _, game_id = await one_deal(club)
    walk = (await club.room.slash(anna, "review")).response
    for name in (
        *("reviewpage:ID:3:0", "reviewpage:ID:0:4", "reviewmove:ID:1:0:0", "reviewtrick:ID:0:0:1"),
        *("reviewtrick:ID:1:0:11", "reviewtrick:ID:1:0:0", "tryagain:ID:0:0", "tryagain:ID:2:0", "tryagain:ID:1:40"),
    ):
        assert "does not work" in said(await club.room.forge(anna, walk, name.replace("ID", game_id))), name


@pytest.mark.parametrize("options", [{}, {"game": "perdere"}], ids=str)
async def test_a_position_is_tried_again_for_one_deal_and_compared_and_nothing_is_recorded(club, options):
    anna, room = club.members[0], club.room
    await room.start(anna, level="medium", **options)
    await room.play(anna, moves=21)
    game_id, game, seat = room.live.id, room.game, room.live.scene(anna.id).seat
    await room.slash(anna, "end")
    walk = (await room.slash(anna, "review", game=game_id)).response
    turns = [(index, before) for index, (before, _) in enumerate(game.history(2)) if before.turn == seat]

    await room.forge(anna, walk, f"tryagain:{game_id}:1:0")
    first = await club.app.tables.latest_own(anna.id)
    index, position = turns[5]
    assert "for no bottles" in said(await room.forge(anna, walk, f"tryagain:{game_id}:2:{index}"))
    assert first.progress.ending
    await club.restart()
    table = await club.app.tables.latest_own(anna.id)
    assert table.session.game.deals == position.deals[-1:]

    await room.slash(anna, "hand")
    while not table.progress.ending:
        await room.move(anna)
    [deal], side = table.session.game.deals, game.view(seat).side_of(seat)
    now, then = deal.settlement.points[side], game.deals[1].settlement.points[side]
    closing = room.find("Points this time", anna)
    assert f"this time: **{now}**" in text(closing)
    assert f"in the game: **{then}**" in text(closing)
    assert ("Better than" in text(closing)) == (now < then if options else now > then)
    assert not closing.attachments
    assert await club.database.read("SELECT id FROM games") == [(game_id,)]
    assert "for no bottles" in said(await anna.click(closing, label="Try again"))


async def test_a_try_ends_when_its_deal_is_thrown_in(club):
    anna, bruno, carla = club.members[:3]
    await club.room.start(anna, bruno, carla, game="calabresella")
    game_id = club.room.live.id
    for _ in range(3):
        await club.room.tap(club.room.on_turn([anna, bruno, carla]), "pass")
    await club.room.slash(club.owner, "end")
    walk = (await club.room.slash(anna, "review", game=game_id)).response
    assert "thrown in" in text(walk)
    await club.room.forge(anna, walk, f"tryagain:{game_id}:1:2")
    await club.room.tap(anna, "pass")
    assert "thrown in" in text(club.room.find("The same as in the game", anna))


async def test_a_sealed_daily_shows_its_player_no_other_hand_and_nobody_else_anything(club):
    anna, bruno, room = *club.members[:2], club.room
    await room.slash(anna, "daily")
    table = await club.app.tables.latest_own(anna.id)
    while not table.progress.ending:
        await room.move(anna)
    hands = table.session.game.deals[0].dealt
    walk = (await room.press(anna, "Review")).response
    assert [all(written(card) in text(walk) for card in hand) for hand in hands] == [True, False, False, False]
    assert not parts(walk, 3)
    for name in (f"reviewpage:{table.id}:0:1", f"reviewtrick:{table.id}:1:1:1", f"tryagain:{table.id}:1:1"):
        assert "does not work" in said(await room.forge(anna, walk, name))
    elsewhere = (await room.slash(bruno, "rules")).response
    assert "No finished game" in said(await room.forge(bruno, elsewhere, f"tryagain:{table.id}:1:0"))

    await anna.click(walk, label="Trick by trick")
    assert sum(written(card) in text(walk) for hand in hands[1:] for card in hand) == 3
    await anna.click(walk, label="Try again")
    occasion = (await club.app.tables.latest_own(anna.id)).scene().occasion
    assert (occasion.kind, occasion.sealed) == (Kind.PRACTICE, True)
