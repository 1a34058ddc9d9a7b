"""`/bottles`, `/tressette stats` and `/tressette history`."""

import discord

from bot.engine import Record
from tests.harness.club import buttons, parts, said, text
from tests.harness.games import example, replayed
from tests.harness.outcomes import ORDINARY
from tests.harness.regulars import files_in, win


async def test_a_game_played_by_the_buttons_reaches_the_board_the_stats_and_the_history(club):
    room = club.room
    assert "The shelves are empty" in text((await room.slash(club.owner, "bottles")).response)
    assert "no games" in said(await room.slash(club.owner, "stats"))
    assert "no games" in said(await club.owner.slash(room.channel, "tressette history", member=club.four[0]))

    seated = await room.play_record(example("classic-cappottone"), *club.four)

    winner, partner = (seated[seat] for seat in replayed("classic-cappottone").result.winners)
    board = (await room.slash(winner, "bottles")).response
    assert not board.ephemeral
    assert f"**1\\. {winner.name} 🍷6**" in text(board)
    assert f"1\\. {partner.name} 🍷6" in text(board)
    assert len(board.attachments) == 1
    stats = await partner.slash(room.channel, "tressette stats", member=winner)
    for fact in ("🍷6", "1 (100%)", "**Cappottone** · 1", "11.0 points a deal", "rating 1541", "As your partner"):
        assert fact in said(stats)
    assert len(stats.response.attachments) == 1
    history = (await room.slash(winner, "history")).response
    assert "**Win** · Cappottone · 🍷6" in text(history)
    assert buttons(history)["Review"]["custom_id"].startswith("review:")


async def test_the_board_turns_for_its_asker_and_others_get_a_private_copy(club):
    crowd = [club.member(f"Guest{number}") for number in range(11)]
    anna, bruno = club.members[:2]
    for guest in crowd:
        await win(club, guest, bruno)
    await win(club, anna, None)
    board = (await club.room.slash(anna, "bottles")).response
    assert "⋯\n**– Anna 🍷0 🤖1**" in text(board)
    assert "Page 1 of 2" in text(board)

    copy = await bruno.click(board, label="Next")
    assert "Page 2 of 2" in said(copy)
    assert ("**" in said(copy), "You" in said(copy)) == (False, False)
    assert "Page 1 of 2" in text(club.room.find("The cellar"))

    await anna.click(board, label="Next")
    assert "1\\. Guest10 🍷1\n**– Anna 🍷0 🤖1**" in text(club.room.find("The cellar"))
    for place, value in enumerate(("all", "tressette")):
        board = club.room.find("The cellar")
        await anna.select(board, [value], custom_id=parts(board, 3)[place]["custom_id"])
    assert "All time · Tressette\nThe shelves are empty" in text(club.room.find("The cellar"))


async def test_partnerships_with_awkward_names_stay_plain_text(club):
    pair = club.member("@here"), club.member("||x||")
    await win(club, *pair, *club.members[:2])
    board = (
        await club.room.slash(club.owner, "bottles", who="partnerships", period="month", game="tressette")
    ).response
    [line] = [line for line in text(board).splitlines() if line.startswith("1")]
    assert "@\u200bhere" in line
    assert "\\|\\|x\\|\\|" in line


async def test_history_pages_and_gives_records_of_this_server_only(club):
    anna = club.four[0]
    first = await win(club, *club.four)
    for _ in range(5):
        await win(club, anna, None)
    elsewhere = await win(club, *club.four, guild=club.env.create_guild("Konoba"))
    await club.room.slash(anna, "stats")
    await club.room.press(anna, "Past games")
    assert "Review" in buttons(club.room.find("Page 1 of 2", anna))
    await club.room.press(anna, "Next")
    download = await club.room.press(anna, "Download the record")
    record = Record.loads(files_in(club, download)[f"tressette-{first}.json"])
    assert (record.game, set(record.names)) == (ORDINARY, {member.name for member in club.four})
    for forged in (f"record:{elsewhere}", "board:1:season:0:briscola:0", "board:1:never:0:all:0", "history:1:-1"):
        assert "does not work" in said(await club.room.forge(anna, download.response, forged))


async def test_a_missing_permission_to_attach_is_named(club):
    await win(club, *club.four)
    bare = await club.new_room(overwrites={club.guild.default_role: discord.PermissionOverwrite(attach_files=False)})
    await bare.slash(club.four[0], "history")
    assert "Attach Files" in said(await bare.press(club.four[0], "Download the record"))
    assert "Attach Files" in said(await bare.slash(club.owner, "tressette-admin export"))


async def test_a_new_nickname_shows_at_once(club):
    anna, bruno = club.members[:2]
    await win(club, anna, bruno)
    backend = club.env.backend
    backend.get_member(club.guild.id, anna.id).nick = "Nina"
    assert "Nina 🍷1" in text((await club.room.slash(anna, "bottles")).response)
    backend.get_member(club.guild.id, bruno.id).nick = "Brune"
    assert "## 🍷 Brune" in said(await club.room.slash(anna, "stats", member=bruno))
    await club.room.slash(club.members[2], "bottles")
    assert len(await club.database.read("SELECT 1 FROM members")) == 2


async def test_people_are_told_apart_and_computers_keep_their_names(club):
    she, he = club.member("Francesca"), club.member("Francesco")
    await win(club, she, he, None, club.members[0])
    await win(club, she, he, *club.members[:2])
    assert "Fran…sca & Fran…sco" in text((await club.room.slash(she, "bottles", who="partnerships")).response)
    assert "Barolo 🤖 & Anna" in said(await club.room.slash(she, "history"))
    assert "**Toughest rival** · Francesca\n-# beat Anna in 2 of 2 games" in said(
        await club.room.slash(club.members[0], "stats")
    )


async def test_bottles_can_rank_by_rating(club):
    anna, bruno, carla, dino = club.four
    await win(club, *club.four)
    await win(club, dino, anna)
    board = (await club.room.slash(carla, "bottles", by="rating")).response
    assert [line.strip("*").split(" · ")[0] for line in text(board).splitlines()[2:]] == [
        "1\\. Anna",
        "1\\. Bruno",
        "3\\. Carla",
        "3\\. Dino",
    ]
    copy = said(await bruno.select(board, ["due"], custom_id=f"ratings:{carla.id}"))
    assert "1\\. Dino · 1550\n2\\. Anna · 1450" in copy
    assert ("**" in copy, "Dino" in copy) == (False, True)
    assert "leave out `period`" in said(await club.room.slash(anna, "bottles", by="rating", period="month"))
    assert await club.app.cellar.ratings(club.guild.id, "due", [anna.id, bruno.id]) == {anna.id: 1450, bruno.id: 1500}
