import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from data.database import Database, StorageError, migrations


@pytest.fixture
async def path(tmp_path):
    path = tmp_path / "a folder?" / "tressette.db" if sys.platform != "win32" else tmp_path / "tressette.db"
    await (await Database.open(path)).close()
    return path


async def test_a_new_database_is_durable_private_and_fully_migrated(path):
    database = await Database.open(path)
    async with database.transaction() as connection:
        pragmas = ("journal_mode", "synchronous", "user_version")
        found = [(await connection.execute_fetchall(f"PRAGMA {name}"))[0][0] for name in pragmas]
    await database.close()
    assert found == ["wal", 2, len(migrations())]
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("PRAGMA journal_mode = DELETE; PRAGMA user_version = 999", "newer version"),
        ("PRAGMA user_version = 999", "newer version"),
        ("PRAGMA application_id = 0", "another program's"),
    ],
)
async def test_a_database_that_is_not_ours_to_write_is_refused_untouched(path, change, reason):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(change)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=reason):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_a_file_that_is_no_database_is_refused_untouched(path):
    path.write_text("a shopping list, long enough to be mistaken for a header" * 9)
    with pytest.raises(StorageError, match="not a database"):
        await Database.open(path)
    assert path.read_text().startswith("a shopping list")


async def test_only_one_bot_has_the_database_at_a_time(path):
    first = await Database.open(path)
    with pytest.raises(StorageError, match="another tressette process"):
        await Database.open(path)
    await first.close()
    await (await Database.open(path)).close()


async def test_a_transaction_that_fails_leaves_nothing(path):
    async def write_twice():
        async with database.transaction() as connection:
            for value in "ab":
                await connection.execute("INSERT INTO notes VALUES ('once', ?)", (value,))

    database = await Database.open(path)
    with pytest.raises(sqlite3.IntegrityError):
        await write_twice()
    assert await database.note("once") is None
    await database.close()
