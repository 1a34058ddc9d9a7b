"""Seasons, moderation and exports."""

import json

from tests.harness.club import buttons, said, text
from tests.harness.outcomes import MANAGER
from tests.harness.regulars import admin, files_in, win


async def board(club):
    return text((await club.room.slash(club.owner, "bottles")).response)


async def test_a_void_is_suggested_confirmed_recounted_logged_and_undone(club):
    anna, bruno = club.members[:2]
    first = await win(club, anna, bruno)
    await win(club, bruno, anna)
    before = said(await club.room.slash(bruno, "stats"))
    choices = await club.owner.autocomplete(club.room.channel, "tressette-admin void", "game", "anna")
    assert [choice["value"] for choice in choices][1:] == [first]
    assert "No finished game" in said(await admin(club, "void", game="nonsense"))

    question = await admin(club, "void", game=first, reason="# [a](https://example.org)")
    assert "“\\# \\[a\\]" in said(question)
    assert "Anna 🍷1" in await board(club)
    await club.room.press(club.owner, "Confirm")
    assert "Anna" not in await board(club)
    assert "rating 1550" in said(await club.room.slash(bruno, "stats"))
    assert "· Void" in said(await club.room.slash(bruno, "history"))

    assert "Done by Owner" in said(await admin(club, "log"))
    await club.room.press(club.owner, "Undo")
    assert club.room.find("Undo this?", club.owner)
    await club.room.press(club.owner, "Undo")
    assert "Undone by Owner" in said(await admin(club, "log"))
    assert said(await club.room.slash(bruno, "stats")) == before


async def test_an_adjustment_needs_a_manager_on_every_click_and_can_be_cancelled(club):
    anna = club.members[0]
    question = (await admin(club, "adjust", member=anna, bottles=3, reason="Friday at the bar")).response
    confirm, public = buttons(question)["Confirm"]["custom_id"], (await club.room.slash(anna, "bottles")).response
    for forged in (confirm, "withdraw:1", "undo:1", "askundo:1", "log:0"):
        assert "Manage Server" in said(await club.room.forge(anna, public, forged))
    await club.room.press(club.owner, "Cancel")
    assert "lapsed" in said(await club.room.forge(club.owner, public, confirm))

    await admin(club, "adjust", member=anna, bottles=2, reason="Friday at the bar")
    await club.restart()
    await club.room.press(club.owner, "Confirm")
    assert "Anna 🍷2" in await board(club)


async def test_closing_a_season_announces_its_champions_and_fills_the_hall_of_fame(club):
    await win(club, *club.four)
    await admin(club, "season")
    await club.room.press(club.owner, "Confirm")
    assert "share the title with 1 bottle each" in text(club.room.find("Season 1 is over"))
    assert "Season 2 · All games\nThe shelves are empty" in await board(club)
    hall = said(await club.room.press(club.four[3], "Hall of fame"))
    assert [member.name in hall for member in club.four] == [True, True, False, False]


async def test_an_export_is_private_and_limited_in_rate(club):
    game_id = await win(club, *club.four)
    export = await admin(club, "export")
    assert "complete: 6 files" in said(export)
    assert all(message.ephemeral for message in export.followups)
    assert [game["game_id"] for game in json.loads(files_in(club, export)["games.json"])] == [game_id]
    for _ in range(3):
        export = await admin(club, "export")
    assert "more than 3 exports" in said(export)


async def test_a_recount_that_was_cut_short_is_finished_at_the_next_start(club):
    anna, bruno = club.members[:2]
    first = await win(club, anna, bruno)
    await win(club, bruno, anna)
    moderation = club.app.cellar.moderation
    action, _ = await moderation.ask_to_void(club.guild.id, MANAGER, first, "")
    await moderation.confirm(club.guild.id, MANAGER.id, action.id)
    assert "being recounted" in said(await club.room.slash(bruno, "stats"))
    await club.restart()
    assert "rating 1550" in said(await club.room.slash(bruno, "stats"))
