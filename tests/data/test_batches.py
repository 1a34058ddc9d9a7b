"""Writes that share a commit."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from data.database import Database, StorageError

INSERT = "INSERT INTO notes VALUES (?, '')"


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "batches.db")
    yield database
    await database.close()


async def insert(database, *names):
    async with database.batch() as run:
        for name in names:
            await run(INSERT, (name,))


async def names(database):
    return {name for (name,) in await database.read("SELECT name FROM notes")}


async def test_batches_that_come_together_share_one_commit(database):
    statements = []
    database._batcher.set_trace_callback(statements.append)
    await asyncio.gather(*(insert(database, str(number)) for number in range(50)))
    assert len(await names(database)) == 50
    assert statements.count("COMMIT") == 1


async def test_a_faulty_batch_is_undone_whole_and_alone(database):
    batches = (insert(database, "a"), insert(database, "b", "a"), insert(database, "c"))
    outcomes = await asyncio.gather(*batches, return_exceptions=True)
    assert [type(each) for each in outcomes] == [type(None), sqlite3.IntegrityError, type(None)]
    assert await names(database) == {"a", "c"}


async def test_a_locked_database_refuses_every_waiting_batch_and_later_ones_succeed(database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "batches.db")) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        first = asyncio.ensure_future(insert(database, "a"))
        await asyncio.sleep(0.05)
        outcomes = await asyncio.gather(first, insert(database, "b"), insert(database, "c"), return_exceptions=True)
    assert [type(each) for each in outcomes] == [StorageError] * 3
    await insert(database, "d")
    assert await names(database) == {"d"}


async def test_a_checkpoint_waits_for_the_write_in_hand(database, tmp_path):
    async with database.writing() as run:
        await run(INSERT, ("a",))
        emptying = asyncio.ensure_future(database.empty_the_journal())
        done, _ = await asyncio.wait([emptying], timeout=0.05)
        assert not done
    await emptying
    assert (tmp_path / "batches.db-wal").stat().st_size == 0


async def test_a_cancelled_writer_does_not_take_the_others_with_it(database):
    writers = [asyncio.ensure_future(insert(database, name)) for name in "ab"]
    await asyncio.sleep(0)
    writers[0].cancel()
    await writers[1]
    assert "b" in await names(database)
