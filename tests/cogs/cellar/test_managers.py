"""Seasons, moderation and exports."""

import json
from datetime import timedelta

from bot.cellar.honours import Finisher, Ruling, Title
from bot.table import Person
from tests.harness.club import buttons, said, text
from tests.harness.outcomes import DAY, MANAGER
from tests.harness.regulars import admin, files_in, opening_time, win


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
    await club.room.press(club.owner, "Back")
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


async def test_void_takes_a_suggestions_label_or_an_id_in_capitals(club):
    game_id = await win(club, *club.four)
    [choice] = await club.owner.autocomplete(club.room.channel, "tressette-admin void", "game", "")
    for typed in (choice["name"], game_id.upper(), f"Game id: {game_id}", f" `{game_id}` "):
        assert "Void this game?" in said(await admin(club, "void", game=typed))
    assert "No finished game" in said(await admin(club, "void", game=" · "))


async def test_every_champion_is_named_in_a_message_of_the_bots_own(club):
    level = [*club.members, club.member("Gino")]
    for member in level:
        await win(club, member, club.owner)
    await admin(club, "season")
    assert not (await club.room.press(club.owner, "Confirm")).followups
    hall = said(await club.room.press(club.owner, "Hall of fame"))
    assert all(each.name in hall and each.name in text(club.room.find("Season 1 is over")) for each in level)


async def test_a_season_that_cannot_be_announced_is_shown_to_its_manager(club):
    await win(club, *club.four)
    await club.room.deny("send_messages")
    assert "give it Send Messages" in said(await admin(club, "season", ends="2030-01-01"))
    await admin(club, "season")
    await club.room.press(club.owner, "Confirm")
    assert "lacks Send Messages" in text(club.room.find("Season 1 is over", club.owner))


async def test_a_season_closes_by_itself_after_its_last_day_even_if_the_bot_was_down(club):
    await win(club, *club.four)
    await admin(club, "settings", time_zone="Asia/Tokyo")
    settings = await club.app.servers.of(club.guild.id)
    today = settings.day_of(opening_time(club))
    for typed, answer in (
        ("31/3", "year-month-day"),
        (str(today - timedelta(1)), "from today"),
        ("9999-12-31", "from today"),
    ):
        assert answer in said(await admin(club, "season", ends=typed))
    ends_at = int(settings.start_of(today + timedelta(3)))
    assert f"<t:{ends_at}:f>" in said(await admin(club, "season", ends=str(today + timedelta(2))))
    await club.restart()
    await club.wait(ends_at - opening_time(club) - 60)
    assert f"The season ends <t:{ends_at}:R>" in await board(club)
    await club.wait(120)
    assert "Anna" in text(club.room.find("Season 1 is over"))

    [month_end, *_] = await club.owner.autocomplete(club.room.channel, "tressette-admin season", "ends", "")
    await admin(club, "season", ends=month_end["value"])
    await club.restart(down_for=40 * DAY)
    await club.restart()
    assert sum("Season 2 is over" in text(each) for each in club.room.messages()) == 1

    await admin(club, "season", ends=str(today + timedelta(50)))
    await admin(club, "season", ends="Never")
    await club.wait(20 * DAY)
    assert "Season 3 · All games\nThe shelves" in await board(club)
    assert "Season 2 closed" in said(await admin(club, "log"))


async def test_a_tournament_pays_once_enters_the_hall_and_its_prize_can_be_voided(club):
    anna, bruno = (Person(each.id, each.name) for each in club.members[:2])
    cellar, title = club.app.cellar, Title("evening", 4, "tressette")
    async with club.database.writing() as run:
        await cellar.log_ruling(run, club.guild.id, title, Ruling.WALKOVER, by=anna, about=bruno)
        for _ in range(2):
            await cellar.award(
                run, club.guild.id, "key", title, [anna], [Finisher(anna, 1, 2, 3), Finisher(bruno, 2, 1, 2)]
            )
    assert "Anna 🍷3\n2\\. Bruno 🍷2" in await board(club)
    assert "**Evening 4** · Anna" in said(await club.room.press(club.owner, "Hall of fame"))
    assert "Tournaments won** · 1\n-# Evening 4" in said(await club.room.slash(club.members[0], "stats"))
    assert "Walkover awarded · Bruno**\n🏆 Evening 4" in said(await admin(club, "log"))
    await club.room.press(club.owner, "Void the prize")
    await club.room.press(club.owner, "Undo")
    await cellar.rebuild()
    assert "Anna" not in await board(club)
    assert "Bruno 🍷2" in await board(club)
