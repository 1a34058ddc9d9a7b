"""What a release stored still opens, whole. The fixtures were written by the bot itself, and are never edited."""

import json
import shutil
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from bot.cellar import Cellar, Period, Ranking
from bot.computer import DealReview
from bot.engine import summary
from bot.servers.service import Servers, ServerSettings
from bot.table import Motion, Storage
from bot.table.session import Presence
from data.database import Database
from data.delivery.queries import every
from data.learn.reviews import load_reviews
from data.table import queries

FIXTURES = Path(__file__).parents[1] / "fixtures"
EXPECTED = json.loads((FIXTURES / "version-3.json").read_text())
SERVER = EXPECTED["server"]


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(shutil.copy(FIXTURES / "version-3.db", tmp_path / "old.db"))
    yield database
    await database.close()


@pytest.fixture
def cellar(database):
    return Cellar(database, now=lambda: 1_800_000_000)


async def test_every_running_table_is_rebuilt(database, cellar):
    storage = Storage(database, cellar.settle, note_time=None, tell=None)
    sessions = {str(row.channel_id): await storage.load(row.id) for row in await queries.index(database.read)}
    games = {channel: session.game for channel, session in sessions.items()}
    rebuilt = {
        key: game and summary(game) | {"moves": [len(deal.moves) for deal in game.deals]} for key, game in games.items()
    }
    assert rebuilt == EXPECTED["running"]
    [four] = [session for session in sessions.values() if session.ranked]
    assert [player.name for player in four.players if player.presence is Presence.LEFT] == ["Dino"]
    assert [proposal.motion for proposal in four.proposals] == [Motion.END]
    assert four.setup.rules.target == 31
    kept = {row.slot: row.message_ids for row in await every(database.read) if row.name == f"table {four.id}"}
    assert (kept.keys(), kept["table 0"]) == ({"lobby 0", "table 0", "question 1"}, (1456074448175104571,))


async def test_finished_games_keep_their_records_payouts_and_reviews(database, cellar):
    for game_id, expected in EXPECTED["finished"].items():
        assert summary((await cellar.game(SERVER, game_id)).record.game) == expected["summary"]
        assert [[each.name, each.bottles, each.rating] for each in await cellar.payouts(game_id)] == expected["payouts"]
    reviews = await load_reviews(database.read, next(iter(EXPECTED["finished"])))
    assert len(TypeAdapter(DealReview).validate_json(reviews[1]).expected) == 41


async def test_the_servers_tally_seasons_log_and_settings_are_there(database, cellar):
    board = await cellar.board(SERVER, 0, Ranking(Period.SEASON))
    assert (board.season, [entry.place for entry in board.entries]) == (2, [1, 2])
    assert (await cellar.season(SERVER, 1)).champions
    assert (await cellar.moderation.log(SERVER)).actions[0].request.reason == "Friday at the bar"
    assert await Servers(database).of(SERVER) == ServerSettings(defaults={"clock": "none", "level": "medium"})


async def test_the_totals_of_a_release_are_what_a_rebuild_makes_them(database, cellar):
    tables = ("tallies", "careers", "meetings", "results", "actions")
    before = [await database.read(f"SELECT * FROM {table}") for table in tables]
    assert await cellar.rebuild() == len(EXPECTED["finished"])
    assert [await database.read(f"SELECT * FROM {table}") for table in tables] == before
