"""`/tressette puzzle`, with no search worker."""

import re

from bot.engine import Suit
from bot.learn.position import voids
from bot.puzzles import service
from bot.puzzles.catalogue import catalogue
from bot.table import Person
from bot.text.translations import language
from bot.text.words import card_name, in_points, suit_name
from cogs.ui.text import SUIT_EMOJI
from tests.harness.club import buttons, parts, said, text
from tests.harness.outcomes import traces_of


def puzzle_on(message):
    [name] = {each["custom_id"].split(":")[1] for each in parts(message, 2) if each["custom_id"].startswith("solve:")}
    return catalogue()[name]


async def answer(member, message, *, rightly):
    puzzle = puzzle_on(message)
    exercise = puzzle.exercise()
    card = exercise.right[0] if rightly else next(iter(exercise.losses))
    await member.click(message, custom_id=f"solve:{puzzle.id}:{card}")
    return puzzle, exercise, card


def rating_on(message):
    return int(re.search(r"Your rating: (\d+)", text(message))[1])


async def test_a_puzzle_shows_its_evidence_and_then_the_reason_and_the_tricks(club):
    anna = club.members[0]
    message = (await club.room.slash(anna, "puzzle")).response
    view, asked = puzzle_on(message).exercise().view, text(message)
    emojis = [SUIT_EMOJI[suit] for suit in Suit]
    counted = [re.search(rf"{emoji} (?:gone ([\w ]+))?(?:· )?(?:still out \*\*(.+)\*\*)?", asked) for emoji in emojis]
    for suit, (gone, out) in zip(Suit, (each.groups("") for each in counted), strict=True):
        assert set(gone.split()) == {c.rank.code for t in view.tricks for c in t.cards if c.suit is suit}
        assert set(out.split()) == {card.rank.code for card in view.unseen if card.suit is suit}
    failed = [", ".join(suit_name(language(), suit) for suit in suits) for suits in voids(view).values()]
    assert re.findall("failed to follow: (.+)", asked) == failed
    ours = sum(card.thirds for trick in view.tricks if trick.winner % 2 == view.seat % 2 for card in trick.cards)
    assert f"Us {in_points(ours)} " in re.search("Taken.+", asked)[0]
    assert "What would you play?" in asked
    assert "💡" not in asked

    _, exercise, card = await answer(anna, message, rightly=False)
    assert f"{card_name(language(), card)} loses {language().decimal(exercise.losses[card])} points" in text(message)
    assert exercise.principle.name in text(message)
    assert text(message).count("→") == 2 * len(view.hand)
    assert club.room.messages() == []


async def test_the_rating_and_the_streak_follow_first_tries_alone_and_outlive_a_restart(club):
    anna = club.members[0]
    message, twin = [(await club.room.slash(anna, "puzzle")).response for _ in range(2)]
    assert puzzle_on(message) == puzzle_on(twin)
    ratings = [rating_on(message)]
    for rightly, streak in ((True, 1), (True, 2), (False, 0)):
        await answer(anna, message, rightly=rightly)
        assert re.findall(r"(\d+) in a row", text(message)) == [str(streak)] * rightly
        ratings.append(rating_on(message))
        await anna.click(message, label="Next puzzle")
    assert ratings[0] < ratings[1] < ratings[2] > ratings[3]

    await club.restart()
    await answer(anna, twin, rightly=False)
    assert "Only the first try counts" in text(twin)
    assert f"rating {ratings[3]}\n-# 2 of 3 solved · 0 in a row, 2 at best" in said(
        await club.room.slash(anna, "stats")
    )


async def test_puzzles_follow_the_rating_and_none_comes_twice_until_all_are_done(club, monkeypatch):
    few = dict(list(catalogue().items())[::12])
    monkeypatch.setattr(service, "catalogue", lambda: few)
    monkeypatch.setattr(service, "NEAREST", 2)
    puzzles, served = club.app.puzzles, {True: [], False: []}
    for is_right, met in served.items():
        for _ in range(len(few) + 1):
            met.append(await puzzles.next_for(is_right, "tressette"))
            marks = await puzzles.answer(is_right, met[-1], is_right=is_right)
            await club.wait(1)
        assert set(met[:-1]) == set(few.values())
        assert (met[-1], marks.change) == (met[0], None)
    strong, weak = (sum(puzzle.rating for puzzle in met[:15]) / 15 for met in served.values())
    assert strong > weak + 100


async def test_another_games_puzzles_in_text_only_and_in_italian(club):
    anna = club.members[0]
    await club.room.slash(anna, "preferences", pictures=False)
    club.locales = {anna.id: "it"}
    message = (await club.room.slash(anna, "puzzle", game="marafone")).response
    view = puzzle_on(message).exercise().view
    assert f"Briscola: {suit_name(language('it'), view.trumps)}" in text(message)
    labels = [each["label"].strip() for each in parts(message, 2)]
    assert labels == [card_name(language("it"), card) for card in view.hand]
    assert not parts(message, 12)
    await answer(anna, message, rightly=False)
    assert re.search(r"in media \d,\d punti", text(message))
    await anna.click(message, label="Prossimo problema")
    assert puzzle_on(message).game == "marafone"


async def test_a_button_for_no_puzzle_or_no_playable_card_changes_nothing(club):
    anna = club.members[0]
    message = (await club.room.slash(anna, "puzzle")).response
    puzzle = puzzle_on(message)
    for name in ("solve:none:3d", f"solve:{puzzle.id}:{puzzle.exercise().view.unseen[0]}", "solveown:due:no:1:0:3d"):
        assert "does not work" in said(await club.room.forge(anna, message, name))
    assert await club.app.puzzles.solver(anna.id) is None


async def test_what_is_stored_is_downloaded_and_erased(club):
    anna = club.members[0]
    message = (await club.room.slash(anna, "puzzle")).response
    puzzle, _, _ = await answer(anna, message, rightly=True)
    assert "Next puzzle" in buttons(message)
    files = [file async for batch in club.app.cellar.export_person(anna.id, 10**6) for file in batch]
    assert puzzle.id in repr(files)
    assert "best_streak" in repr(files)
    await club.app.erase(anna.id)
    assert traces_of(Person(anna.id, "Annamaria"), club.path) == []
