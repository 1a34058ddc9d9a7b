"""The coach, in Discord."""

import asyncio
import json
import re
import shutil
from pathlib import Path

import pytest

from bot.computer import Choice, DealReview, coach, review_deal
from bot.computer.findings import options_of
from bot.learn.coach import mistakes_of
from bot.table.place import Kind
from bot.table.timing import DAY
from bot.text.translations import language
from cogs.learn import review as review_cog
from data.learn.reviews import save_review
from tests.harness.club import buttons, parts, said, text, written

FIXTURES = Path(__file__).parents[2] / "fixtures"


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
        await club.app.coach.keep(game_id, review)
        return review

    return keep


def alt(message):
    return parts(message, 12)[0]["items"][0]["description"]


def mistakes_on(message):
    """The numbers and costs that a page lists."""
    return [(int(number), cost) for number, cost in re.findall(r"\*\*(\d+)\*\* · .*costs ([\d.]+)", text(message))]


@pytest.mark.settings(search=True)
async def test_a_review_is_private_fills_in_and_is_kept(club, monkeypatch):
    anna, _, _ = await one_deal(club)
    public, made = club.room.snapshot(), len(club.requests())
    with monkeypatch.context() as patch:
        patch.setattr(club.env, "settle_timeout", 50)  # it also waits for any timer that is due sooner
        walk = (await club.room.slash(anna, "review")).response
    assert walk.ephemeral
    assert "Studying deal 1 of 1" in repr(club.requests(made))
    verdict = text(walk)
    assert "points lost a deal" in verdict
    assert "Studying" not in verdict

    await club.room.slash(anna, "solo", level="medium", deals=1)
    hints = []
    while len(hints) < 9 and not any("points better than" in hint for hint in hints):
        hints.append(said(await club.room.press(anna, "Hint")))
        await club.room.move(anna)
    assert "points better than" in hints[-1]

    await club.computer.close()
    await club.restart()
    await anna.click(walk, label="Deal 1")
    assert alt(walk).startswith("Expected points")
    assert said(await anna.click(walk, label="Verdict")) == verdict
    assert club.room.snapshot() == public


async def test_the_verdict_grows_deal_by_deal_and_leaves_alone_a_reader_who_has_turned_the_page(club, monkeypatch):
    club.path = shutil.copy(FIXTURES / "version-3.db", club.path.with_name("released.db"))
    await club.restart()
    anna, [(game_id,)] = club.members[0], await club.database.read("SELECT game_id FROM reviews")

    async def slow_review(game, deal, progress):
        await asyncio.sleep(100)
        return DealReview(deal, (), (), ())

    monkeypatch.setattr(club.computer, "review", slow_review)
    monkeypatch.setattr(review_cog, "PROGRESS_SECONDS", 60)
    await club.database.write("DELETE FROM reviews")
    walk = (await club.room.slash(anna, "review", game=game_id)).response
    assert "Studying deal 1" in text(walk)
    assert "clearly better" not in text(walk)
    await anna.click(walk, label="Deal 1")
    await club.wait(101)
    assert "the cards as dealt" in text(walk)
    assert "clearly better" in said(await anna.click(walk, label="Verdict"))


@pytest.mark.parametrize("game", ["tressette", "due", "perdere", "calabresella", "marafone"])
async def test_every_mistake_is_asked_and_then_explained_and_every_trick_can_be_stepped_through(club, study, game):
    anna, game, game_id = await one_deal(club, game=game)
    deal = len(game.deals)
    review = [await study(game_id, game, each) for each in range(1, deal + 1)][-1]
    walk = (await club.room.press(anna, "Review")).response
    seat = max(range(game.seats), key=lambda each: len(review.mistakes(each)))
    mistakes = mistakes_of(game, seat, await club.app.coach.reviews(game_id))
    numbered = [(number, language().decimal(each.choice.cost)) for number, each in enumerate(mistakes, 1)]
    await club.room.forge(anna, walk, f"reviewpage:{game_id}:{2 * deal}:{seat}")
    assert mistakes_on(walk) == numbered[:3]
    assert "(bot)" in str(parts(walk, 3)[-1]["options"])

    await anna.click(walk, label="1")
    for number, (_, choice, _, _) in enumerate(mistakes, 1):
        assert f"Mistake {number} of {len(mistakes)}" in text(walk)
        assert " would you " in text(walk)
        assert "✅" not in text(walk)
        assert "Try again" in buttons(walk)
        [name] = [each["custom_id"] for each in parts(walk, 2) if each["custom_id"].endswith(f":{choice.better}")]
        assert "Right!" in said(await anna.click(walk, custom_id=name))
        assert f"loses {language().decimal(choice.cost)} points" in text(walk)
        assert "💡" in text(walk) or "the cards might lie" in text(walk)
        if number < len(mistakes):
            await club.wait(1)
            await anna.click(walk, label="Next")

    await club.room.forge(anna, walk, f"reviewpage:{game_id}:{2 * deal - 1}:{seat}")
    assert sorted(mistakes_on(walk)) == [
        each for each, found in zip(numbered, mistakes, strict=True) if found.deal == deal
    ]
    await anna.click(walk, label="Trick by trick")
    for number, trick in enumerate(game.deals[-1].tricks, 1):
        assert f"trick {number} of" in text(walk)
        assert all(written(card) in text(walk) for card in trick.cards)
        assert ("Mistake" in str(buttons(walk))) == any(each.trick == number for each in review.mistakes(seat))
        if number < len(game.deals[-1].tricks):
            await club.wait(1)
            await anna.click(walk, label="Next")
    assert buttons(walk)["Next"]["disabled"]


async def test_ones_own_mistakes_come_back_unrated_until_they_are_got_right(club):
    anna, game, game_id = await one_deal(club)
    bruno = club.members[1]
    [me] = (await club.app.cellar.game(club.guild.id, game_id)).participants
    others = [
        (index, move.card, card)
        for index, (before, move) in enumerate(game.history(1))
        for card in options_of(before.view(me.seat))[:1]
        if card != move.card
    ]
    wrong = tuple(Choice(me.seat, 1 + each[0] // 4, *each, 0.5, None, 0) for each in others[:2])
    await club.app.coach.keep(game_id, DealReview(1, (), (), wrong))
    for member in (anna, bruno):
        await club.room.slash(member, "review", game=game_id)
    lost = language().decimal(sum(each.cost for each in wrong))
    stats = (await club.room.slash(anna, "stats")).response
    assert f"{lost} points lost a deal" in text(stats)
    assert alt(stats).startswith("Points lost a deal")

    async def comes_back(member, answer=None):
        message = (await club.room.slash(member, "puzzle", game="due")).response
        names = {each["custom_id"].rpartition(":")[0] for each in parts(message, 2)}
        choice = next((each for each in wrong if names == {f"solveown:due:{game_id}:1:{each.index}"}), None)
        if choice and answer:
            await member.click(message, custom_id=f"{names.pop()}:{getattr(choice, answer)}")
            assert ("comes back in 3 days" in text(message)) == (answer == "played")
            assert "Tressette for two · Your rating" in said(await member.click(message, label="Next puzzle"))
        return choice

    for answer in ("played", "better"):
        assert not await comes_back(anna)
        await club.wait(3 * DAY)
        assert not await comes_back(bruno)
        assert [await comes_back(anna, answer) for _ in wrong] == list(wrong)
    await club.room.slash(anna, "review")
    await club.wait(4 * DAY)
    assert not await comes_back(anna)
    assert await club.app.puzzles.solver(anna.id) is None
    assert len((await club.app.puzzles.about_person(anna.id))["your-mistakes"]) == len(wrong) > 0
    await club.app.erase(anna.id)
    assert await club.database.read("SELECT * FROM own_mistakes") == []


async def test_a_review_stored_by_a_release_opens_with_every_mistake(club, tmp_path):
    club.path = shutil.copy(FIXTURES / "version-3.db", tmp_path / "released.db")
    await club.restart()
    anna, [(game_id, deal), *_] = club.members[0], await club.database.read("SELECT game_id, deal FROM reviews")
    review = (await club.app.coach.reviews(game_id))[deal]
    seat = max(range(4), key=lambda each: len(review.mistakes(each)))
    walk = (await club.room.slash(anna, "review", game=game_id)).response
    await club.room.forge(anna, walk, f"reviewpage:{game_id}:{2 * deal - 1}:{seat}")
    assert alt(walk).startswith("Points lost by mistakes")
    costs = [language().decimal(choice.cost) for choice in review.mistakes(seat)]
    assert [cost for _, cost in mistakes_on(walk)] == costs
    await anna.click(walk, label=str(mistakes_on(walk)[0][0]))
    assert f"loses {costs[0]} points" in said(await anna.click(walk, label="Show me"))


async def test_a_stored_review_without_lines_of_play_shows_no_count_of_tricks_that_were_already_won(club):
    anna, game, game_id = await one_deal(club)
    index, (before, move) = next(
        (index, step) for index, step in enumerate(game.history(1)) if len(options_of(step[0].view(step[0].turn))) > 1
    )
    better = next(card for card in options_of(before.view(before.turn)) if card != move.card)
    choice = {"seat": before.turn, "trick": 1, "index": index, "played": move.card, "better": better}
    reason = {"why": "high_card_kept", "better": 7.0, "worse": 6.0, "card": move.card}
    choice |= {"cost": 0.5, "hindsight_better": None, "hindsight_cost": 0, "phase": "play", "reason": reason}
    stored = {"deal": 1, "expected": [], "perfect": [], "choices": [choice], "outlooks": [5.0] * 40}
    await save_review(club.database.write, game_id, 1, json.dumps(stored))
    walk = (await club.room.slash(anna, "review")).response
    told = said(await club.room.forge(anna, walk, f"reviewmove:{game_id}:1:{before.turn}:{index}:show"))
    assert "wins 1.0 more of the later tricks" in told
    assert "7.0" not in told


async def test_without_the_search_worker_the_coach_says_so_and_computers_keep_their_names(club):
    anna, game, _ = await one_deal(club)
    walk = (await club.room.slash(anna, "review")).response
    assert "not available" in text(walk)
    await anna.click(walk, label="Deal 1")
    assert all(written(card) in text(walk) for hand in game.deals[0].dealt for card in hand)
    names = set(re.findall(r"\w+ 🤖", text(club.room.closing)))
    assert len(names) == 3
    assert set(re.findall(r"\w+ 🤖", said(await anna.click(walk, label="Trick by trick")))) == names


async def test_the_command_opens_and_names_the_game_just_played_wherever_it_began(club):
    anna, _, _ = await one_deal(club)
    other = club.env.create_guild("Konoba")
    away, elsewhere = other.add_member(anna.user), await club.new_room(other)
    await elsewhere.slash(away, "solo", game="perdere", players=5, deals=1)
    await elsewhere.play(away)
    assert "Tressette a perdere · Solo game" in said(await club.room.slash(anna, "review"))


async def test_a_game_with_real_cards_is_passed_over_and_refused_by_name(club):
    room, (anna, bruno, carla, dino) = club.room, club.four
    sides = {"winner": carla, "winner_2": dino, "loser": anna, "loser_2": bruno}
    await one_deal(club, game="due")
    await room.slash(anna, "report", **sides)
    [(reported,)] = await club.database.read("SELECT id FROM games WHERE occasion = 'real_cards'")
    assert "Tressette for two" in said(await room.slash(anna, "review"))
    assert "no game to review" in said(await room.slash(bruno, "review"))
    assert "played with real cards" in said(await room.slash(anna, "review", game=reported))


async def test_only_this_servers_closed_games_with_a_finished_deal_are_reviewed(club):
    anna, room = club.members[0], club.room
    assert "no game to review" in said(await room.slash(anna, "review"))
    await room.start(anna, game="due")
    running = room.live.session.id
    assert "No finished game here" in said(await room.slash(anna, "review", game=running))
    await room.slash(anna, "end")
    assert "nothing to review" in said(await room.slash(anna, "review", game=running))
    assert list(buttons((await room.slash(anna, "history")).response)) == ["Download the record"]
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
    assert "thrown in" in said(await anna.click(walk, label="Deal 1"))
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
    walk = (await room.slash(anna, "review")).response
    assert "Daily deal" in text(walk)
    await anna.click(walk, label="Deal 1")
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
