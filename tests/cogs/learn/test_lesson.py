"""The lesson and the rule pages."""

import pytest

from bot.engine import Play, Signal, Win, parse_cards, parse_move
from bot.lesson import STEPS
from bot.translations import language
from cogs.learn.screens.rules import PAGES
from tests.harness.club import buttons, said, text


async def test_the_lesson_is_private_and_can_be_played_to_the_end(club):
    anna = club.members[0]
    lesson = (await club.room.slash(anna, "learn")).response
    await anna.click(lesson, custom_id=buttons(lesson)["Cd"]["custom_id"])
    assert "Knight of coins: that ranks below the Ace" in text(lesson)
    await anna.click(lesson, custom_id=buttons(lesson)["Rc"]["custom_id"])
    assert "You hold coins" in text(lesson)
    for step in STEPS:
        if step.signal:
            await anna.click(lesson, label=step.signal.capitalize())
        await anna.click(lesson, custom_id=buttons(lesson)[step.answer.split()[0]]["custom_id"])
        assert "✅" in text(lesson)
        if step is not STEPS[-1]:
            await anna.click(lesson, label="Next")
    assert "Cappottone!" in text(lesson)
    assert club.room.messages() == []


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.title)
def test_exactly_the_answers_are_accepted_and_every_other_card_gets_a_reason(step):
    game = step.position()
    assert game.turn == 0
    tries = [
        Play(card, signal) for card in game.deals[0].hand for signal in ([None, *Signal] if step.signal else [None])
    ]
    accepted = [play for play in tries if not step.objection(language(), play)]
    assert accepted == [Play(card, step.signal) for card in parse_cards(step.answer)]
    if step.signal:
        assert accepted == [move for move in game.legal_moves() if move.signal is step.signal]


def test_what_the_lesson_claims_is_what_the_engine_does():
    ranking, _, _, last_trick, declarations, *_, special = STEPS
    assert ranking.sequel(parse_move("2d")).deals[0].tricks[0].winner == 0
    assert [last_trick.sequel(parse_move(card)).deals[0].tricks[-1].winner for card in ("5d", "3d")] == [0, 1]
    assert declarations.sequel(parse_move("Ac")).score == (3, 0)
    assert special.sequel(parse_move("3s")).result.win is Win.CAPPOTTONE
    assert special.position().apply(parse_move("As")).apply(parse_move("2s")).deals[0].trick.winner == 1


async def test_the_rules_are_private_short_pages_that_open_at_the_game_in_play(club):
    anna, room = club.members[0], club.room
    page = (await room.slash(anna, "rules")).response
    seen = [text(page)]
    while "Next" in buttons(page):
        seen.append(said(await anna.click(page, label="Next")))
    assert len(set(seen)) == len(PAGES)
    assert max(map(len, seen)) < 700
    assert "Busso" in said(await anna.select(page, ["signals"]))
    await room.open(anna, game="perdere")
    assert "points are bad" in said(await room.slash(anna, "rules"))
