"""`/tressette preferences`."""

import asyncio
import json
from dataclasses import fields

from bot.preferences.service import USUAL, Preferences
from tests.harness.club import parts, said
from tests.harness.regulars import files_in


def ticked(message):
    return [button["custom_id"].removeprefix("prefer:") for button in parts(message, 2) if "✓" in button["label"]]


async def test_the_screen_is_private_and_one_tap_changes_each_preference_for_good(club):
    anna, bruno = club.members[:2]
    screen = (await club.room.slash(anna, "preferences")).response
    assert screen.ephemeral
    assert ticked(screen) == [
        "pictures:on",
        "explanations:on",
        "pace:fast",
        "forced_cards:off",
        "turn_messages:off",
        "deck:auto",
    ]
    taps = ["pictures:off", "explanations:off", "pace:normal", "forced_cards:on", "turn_messages:on", "deck:triestine"]
    assert [tap.partition(":")[0] for tap in taps] == [field.name for field in fields(Preferences)]
    for tap in taps:
        await anna.click(screen, custom_id=f"prefer:{tap}")
    assert ticked(screen) == taps
    await club.restart()
    assert club.app.preferences.of(anna.id) == Preferences(False, False, 1, True, True, "triestine")
    assert club.app.preferences.of(bruno.id) == USUAL


async def test_options_change_only_what_they_name_in_a_direct_message_too(club):
    user = club.env.create_user("Zvonimir")
    await user.slash("tressette preferences", pictures=False, pace="slow")
    screen = (await user.slash("tressette preferences", forced_cards=True)).response
    assert club.app.preferences.of(user.id) == Preferences(pictures=False, pace=2, forced_cards=True)
    assert "pace:slow" in ticked(screen)


async def test_nothing_is_stored_of_someone_who_goes_back_to_the_usual(club):
    anna = club.members[0]
    await club.room.slash(anna, "preferences", explanations=False)
    assert await club.database.read("SELECT 1 FROM preferences")
    await club.room.slash(anna, "preferences", explanations=True)
    assert not await club.database.read("SELECT 1 FROM preferences")


async def test_two_changes_at_once_are_both_kept(club):
    store = club.app.preferences
    await asyncio.gather(store.change(1, pictures=False), store.change(1, pace=2.0))
    assert store.of(1) == Preferences(pictures=False, pace=2.0)


async def test_a_button_with_an_unknown_answer_changes_nothing(club):
    anna = club.members[0]
    screen = (await club.room.slash(anna, "preferences")).response
    for name in ("prefer:pace:99", "prefer:colour:on"):
        assert "does not work" in said(await club.room.forge(anna, screen, name))
    assert club.app.preferences.of(anna.id) == USUAL


async def test_preferences_are_downloaded_and_erased_even_for_someone_who_never_played(club):
    user = club.env.create_user("Zvonimir")
    await user.slash("tressette preferences", pictures=False)
    notice = (await user.slash("tressette privacy")).response
    files = files_in(club, await user.click(notice, label="Get my data"))
    assert [row["pictures"] for row in json.loads(files["your-preferences.json"])] == [False]
    assert await club.database.read("SELECT 1 FROM preferences")
    question = (await user.click(notice, label="Erase me")).response
    await user.click(question, label="Erase me for good")
    assert not await club.database.read("SELECT 1 FROM preferences")
    assert club.app.preferences.of(user.id) == USUAL
