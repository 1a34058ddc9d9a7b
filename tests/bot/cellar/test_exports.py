"""A server's export, and one person's."""

import csv
import json
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest

from bot.cellar.documents import File, in_messages
from bot.engine import Record
from bot.table import Person
from tests.harness.outcomes import ANNA, BRUNO, CARLA, DAVOR, ORDINARY, OTHER_SERVER, SERVER

MEGABYTE = 2**20


async def files_of(export):
    return {file.name: file.content async for message in export for file in message}


def sheet(content, delimiter=","):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter))


async def test_the_export_has_the_games_the_tally_and_the_log_of_one_server(vault):
    game_id = await vault.win(ANNA, BRUNO, CARLA, DAVOR)
    await vault.adjust(ANNA, 2, "Čaša vina")
    await vault.win(Person(5, "Stranger"), ANNA, server=OTHER_SERVER)
    files = await files_of(vault.cellar.export_server(SERVER, MEGABYTE))
    assert set(files) == {f"{stem}.{kind}" for stem in ("games", "tally", "log") for kind in ("csv", "json")}
    assert not any(b"Stranger" in content for content in files.values())
    [game] = json.loads(files["games.json"])
    assert (game["game_id"], Record.read(game["record"]).game) == (game_id, ORDINARY)
    assert {each["name"] for each in game["players"] if each["result"] == "won"} == {"Annalisa", "Bruno"}
    assert len(sheet(files["games.csv"])) == 5
    assert [f"'{ANNA.id}", "Annalisa", "season 1", "all", "3", "0"] in sheet(files["tally.csv"])
    assert "Čaša vina" in sheet(files["log.csv"])[1]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1+1", " =1+1", "a;=1+1", 'a;"=1', "1e5", "＝1"])
async def test_a_name_or_a_reason_stays_text_in_a_spreadsheet(vault, text):
    await vault.win(Person(5, text), BRUNO)
    await vault.adjust(BRUNO, 1, text)
    files = await files_of(vault.cellar.export_server(SERVER, MEGABYTE))
    assert text in {row["name"] for row in json.loads(files["tally.json"])}
    for name in ("games.csv", "tally.csv", "log.csv"):
        cells = [cell for delimiter in ",;" for row in sheet(files[name], delimiter) for cell in row]
        assert any(cell.startswith(("'", "a;'")) and cell.endswith(text[-2:]) for cell in cells)
        assert not [cell for cell in cells if cell.strip().startswith((*"=+-@＝", "1e5"))]


async def test_a_large_export_is_split_into_parts_that_fit_and_open_by_themselves(vault):
    ids = [await vault.win(ANNA, BRUNO, CARLA, DAVOR) for _ in range(60)]
    messages = [message async for message in vault.cellar.export_server(SERVER, 6000)]
    assert all(len(message) <= 10 and sum(len(file.content) for file in message) <= 6000 for message in messages)
    zipped = [file for message in messages for file in message if file.name.endswith(".zip")]
    parts = {file.name[:-4]: ZipFile(BytesIO(file.content)).read(file.name[:-4]) for file in zipped}
    games = [game for name in sorted(parts) if name.endswith(".json") for game in json.loads(parts[name])]
    assert [game["game_id"] for game in games] == ids
    assert sum(len(sheet(content)) - 1 for name, content in parts.items() if name.endswith(".csv")) == 4 * 60


async def test_a_message_fits_in_a_request_however_large_a_file_the_server_allows():
    async def parts():
        for number in range(7):
            yield File(f"{number}.zip", bytes(7 * 2**20))

    assert [len(message) async for message in in_messages(parts(), 100 * 2**20)] == [3, 3, 1]


async def test_an_empty_server_exports_files_that_open(vault):
    files = await files_of(vault.cellar.export_server(SERVER, MEGABYTE))
    assert (json.loads(files["games.json"]), len(sheet(files["games.csv"]))) == ([], 1)


async def test_a_persons_data_covers_every_server_and_names_nobody_else(vault):
    await vault.win(ANNA, BRUNO)
    await vault.win(BRUNO, CARLA)
    await vault.win(CARLA, ANNA, server=OTHER_SERVER)
    await vault.adjust(ANNA, 2)
    await vault.adjust(BRUNO, 2)
    await vault.close_season()
    files = await files_of(vault.cellar.export_person(ANNA.id, MEGABYTE))
    games, servers, log = (json.loads(files[f"your-{stem}.json"]) for stem in ("games", "servers", "log"))
    assert [(game["server_id"], game["result"]) for game in games] == [
        (str(SERVER), "won"),
        (str(OTHER_SERVER), "lost"),
    ]
    assert [(server["name"], server["champion_of_seasons"]) for server in servers] == [
        (ANNA.name, [1]),
        (ANNA.name, []),
    ]
    assert [(row["bottles"], row["your_roles"]) for row in log] == [(2, ["target"])]
    everything = b"".join(files.values()).decode()
    assert not [each for each in (BRUNO, CARLA) if each.name in everything or str(each.id) in everything]
