"""The lesson and the rule pages, by their buttons."""

import pytest

from bot.computer.findings import options_of
from bot.learn.coaching import breach_sentence
from bot.learn.exercises import second_lesson
from bot.learn.lesson import STEPS
from bot.learn.principles import PRINCIPLES
from bot.text.translations import language
from cogs.learn.screens.rules import PAGES
from tests.harness.club import buttons, parts, said, text


async def through_the_lesson(member, lesson):
    """Answer each step, pausing at every screen."""
    for step in STEPS:
        if number := step.number:
            await member.click(lesson, custom_id=f"learn:{number}")
        yield
        card = step.answer.split()[0]
        if step.signal:
            await member.click(lesson, custom_id=f"learnsignal:{number}:{step.signal}:1")
        await member.click(lesson, custom_id=f"learn:{number}:{card} {step.signal or ''}".strip())
        assert "✅" in text(lesson)
        yield


async def test_a_wrong_card_is_explained_and_may_be_tried_again(club):
    anna = club.members[0]
    lesson = (await club.room.slash(anna, "learn")).response
    await anna.click(lesson, custom_id="learn:0:Cd")
    assert "Knight of coins: that ranks below the Ace" in text(lesson)
    await anna.click(lesson, custom_id="learn:0:Rc")
    assert "You hold coins" in text(lesson)
    assert club.room.messages() == []


@pytest.mark.parametrize(
    ("locale", "declared"), [("en-US", "Anna declares"), ("it", "Anna accusa"), ("hr", "Anna akužava")]
)
async def test_the_lesson_is_grammatical_and_ends_with_an_easy_game(club, locale, declared):
    anna = club.members[0]
    club.locales = {anna.id: locale}
    lesson = (await club.room.slash(anna, "learn")).response
    screens = [(text(lesson), parts(lesson, 12)) async for _ in through_the_lesson(anna, lesson)]
    assert declared in screens[9][0]
    assert all(picture for _, picture in screens)
    assert "Cappottone!" in text(lesson)
    assert [button["custom_id"] for button in parts(lesson, 2)] == ["solo:easy", "learnwell:long_suit"]


async def test_text_only_leaves_the_pictures_out_of_the_lesson_and_the_rules(club):
    anna = club.members[0]
    assert parts((await club.room.slash(anna, "rules")).response, 12)
    await club.room.slash(anna, "preferences", pictures=False)
    assert not parts((await club.room.slash(anna, "rules")).response, 12)
    lesson = (await club.room.slash(anna, "learn")).response
    assert [buttons(lesson)[card]["label"].strip() for card in ("Cd", "Cb")] == ["Knight of coins", "Knight of batons"]
    assert not any([parts(lesson, 12) async for _ in through_the_lesson(anna, lesson)])


async def test_the_second_lesson_explains_a_wrong_card_and_runs_through_each_games_principles(club):
    anna = club.members[0]
    lesson = (await club.room.slash(anna, "learn")).response
    await anna.click(lesson, label="I know the rules")
    for key, step in second_lesson().items():
        await club.wait(1)
        if "Next" in buttons(lesson):
            await anna.click(lesson, label="Next")
        elif "Try a puzzle" in buttons(lesson):
            await anna.select(lesson, [key])
        assert step.principle.lesson in text(lesson)
        wrong = next(option for option in options_of(step.view) if option not in step.right)
        await anna.click(lesson, custom_id=f"learnwell:{key}:{wrong}")
        assert f"❌ {breach_sentence(language(), step.principle, wrong)}" in text(lesson)
        await anna.click(lesson, custom_id=f"learnwell:{key}:{step.right[0]}")
        assert "✅" in text(lesson)
    assert list(second_lesson()) == list(PRINCIPLES)
    assert "Marafone · Your rating" in said(await anna.click(lesson, label="Try a puzzle"))


async def test_the_rules_are_private_short_pages_that_open_at_the_game_in_play(club):
    anna, room = club.members[0], club.room
    page = (await room.slash(anna, "rules")).response
    seen = [text(page)]
    while not buttons(page)["Next"].get("disabled"):
        seen.append(said(await anna.click(page, label="Next")))
    assert len(set(seen)) == len(PAGES)
    assert max(map(len, seen)) < 700
    assert all(any(each.name in page for page in seen) for each in PRINCIPLES.values())
    assert "Busso" in said(await anna.select(page, ["signals"]))
    await room.open(anna, game="perdere")
    assert "points are bad" in said(await room.slash(anna, "rules"))
