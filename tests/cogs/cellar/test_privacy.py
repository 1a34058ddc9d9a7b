"""`/tressette privacy`, and what becomes of a server that the bot is removed from."""

import json

from simcord.backend.serializers import guild_create_payload

from bot.core.personal import PersonalData
from bot.preferences.service import USUAL, Preferences
from bot.table.place import Venue
from tests.harness.club import said, text
from tests.harness.outcomes import DAY, every_row, traces_of
from tests.harness.regulars import admin, files_in, opening_time, win


async def has_games(club):
    return bool(await club.database.read("SELECT 1 FROM games"))


async def remove_the_bot(club):
    await club.outside(club.env.backend.remove_guild, club.guild.id)


async def test_erasure_takes_a_person_off_a_running_table_and_out_of_the_whole_file(club):
    anna, bruno = club.member("Annunziata"), club.members[1]
    await win(club, anna, bruno, *club.members[2:4])
    await win(club, anna, bruno, guild=club.env.create_guild("Konoba"))
    await admin(club, "adjust", member=bruno, bottles=1, reason=f"With {anna.mention}, that is Annunziata")
    await club.room.press(club.owner, "Confirm")
    await club.room.start(anna, bruno)
    await club.room.play(anna, bruno, moves=2)

    await club.room.slash(anna, "privacy")
    await club.room.press(anna, "Erase me")
    assert "does not work" in said(await club.room.forge(bruno, club.room.table, f"erase:{anna.id}"))
    assert traces_of(anna, club.path) == ["name", "id as text", "id"]
    await club.room.press(anna, "Erase me for good")

    assert club.room.find("are erased", anna)
    assert traces_of(anna, club.path) == []
    assert [player.id for player in club.room.live.session.seated] == [bruno.id]
    assert "won 1 of 1 game" in said(await club.room.slash(bruno, "stats"))
    assert "Former player" in text((await club.room.slash(bruno, "bottles", who="partnerships")).response)


async def test_privacy_works_in_a_direct_message(club):
    user = club.env.create_user("Zvonimir")
    game_id = await win(club, user, club.members[0])
    await club.app.preferences.save(user.id, Preferences(pictures=False))
    notice = (await user.slash("tressette privacy")).response
    assert "30 days" in text(notice)
    files = files_in(club, await user.click(notice, label="Get my data"))
    assert [game["game_id"] for game in json.loads(files["your-games.json"])] == [game_id]
    assert json.loads(files["your-preferences.json"])[0]["pictures"] is False
    question = (await user.click(notice, label="Erase me")).response
    await user.click(question, label="Erase me for good")
    assert traces_of(user, club.path) == []
    assert club.app.preferences.of(user.id) == USUAL


async def test_a_server_is_deleted_30_days_after_the_bot_is_removed(club):
    await win(club, *club.four)
    await club.room.start(club.four[0])
    await remove_the_bot(club)
    await club.wait(20 * DAY)
    await club.restart()
    await club.wait(9 * DAY)
    assert await has_games(club)
    await club.wait(2 * DAY)
    assert {table for table, rows in (await every_row(club.database)).items() if rows} <= {"notes", "jobs"}
    assert await club.database.read("SELECT kind, guild_id FROM jobs") == [("tidying", 0)]


async def test_a_removal_while_the_bot_was_down_counts_from_when_it_is_noticed(club):
    await win(club, *club.four)
    del club.env.backend.guilds[club.guild.id]
    await club.restart(down_for=40 * DAY)
    await club.wait(29 * DAY)
    assert await has_games(club)
    await club.wait(2 * DAY)
    assert not await has_games(club)


async def test_adding_the_bot_back_cancels_the_deletion(club):
    await win(club, *club.four)
    backend = club.env.backend
    guild = backend.guilds[club.guild.id]
    arrival = guild_create_payload(backend, guild)
    await remove_the_bot(club)
    await club.wait(20 * DAY)
    backend.guilds[guild.id] = guild
    await club.outside(backend.emit, "GUILD_CREATE", arrival)
    await remove_the_bot(club)
    await club.wait(20 * DAY)
    assert await has_games(club)
    await club.wait(11 * DAY)
    assert not await has_games(club)


async def test_an_outage_deletes_nothing(club):
    await win(club, *club.four)
    await club.outside(club.env.backend.emit, "GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.outside(club.env.create_guild, "Konoba")
    assert await club.app.cellar.retention.deadlines() == {}
    await club.restart(down_for=40 * DAY)
    await club.wait(40 * DAY)
    assert await has_games(club)


async def test_nothing_is_deleted_until_discord_confirms_the_removal(club):
    await win(club, *club.four)
    await remove_the_bot(club)
    club.env.inject_error("GET", "/guilds/*", status=503, times=2)
    await club.wait(30 * DAY + 1800)
    assert await has_games(club)
    await club.wait(DAY)
    assert not await has_games(club)


class Guestbook(PersonalData):
    def __init__(self, guild_id):
        self.pages = {guild_id: [{"name": "=1+1"}, {"name": "Ugo", "visits": [1, 2]}]}

    async def about_server(self, guild_id):
        return {"guests": self.pages[guild_id], "blank": []}

    async def delete_server(self, guild_id):
        self.pages.pop(guild_id, None)


async def test_a_keeper_joins_a_servers_export_and_its_deletion(club):
    club.app.data_stores.append(book := Guestbook(club.guild.id))
    files = files_in(club, await admin(club, "export"))
    assert json.loads(files["guests.json"]) == book.pages[club.guild.id]
    assert files["guests.csv"].decode("utf-8-sig").splitlines() == ["name,visits", "'=1+1,", 'Ugo,"[1, 2]"']
    assert "blank.json" not in files
    await remove_the_bot(club)
    await club.wait(31 * DAY)
    assert book.pages == {}


async def test_a_dm_has_its_own_cellar_until_a_year_after_its_last_game(club):
    user = club.env.create_user("Zvonimir")
    here = {"guild_id": user.dm_channel.id, "venue": Venue.GUEST}
    await win(club, club.members[0], user)
    assert "no games here" in said(await user.slash("tressette stats"))
    for days_ago in (500, 364):
        game_id = await win(club, user, club.members[0], **here, ended_at=opening_time(club) - days_ago * DAY)
    await club.restart()
    assert await club.app.cellar.retention.deadlines() == {}

    board = (await user.slash("bottles", period="all")).response
    assert "Zvonimir 🍷2" in text(board)
    assert "Zvonimir · 15" in text((await user.click(board, label="By rating")).response)
    assert "won 2 of 2 games" in said(await user.slash("tressette stats"))
    assert game_id in said(await user.slash("tressette history"))

    await club.wait(2 * DAY)
    assert "no games here" in said(await user.slash("tressette history"))
    assert len(await club.database.read("SELECT 1 FROM games")) == 1
