import os
import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest

from data import notes as stored_notes
from data.database import Database, StorageError, migrations

RELEASED = Path(__file__).parents[1] / "fixtures" / "version-3.db"
PAGE = 4096


@pytest.fixture
async def path(tmp_path):
    path = tmp_path / "a folder?" / "tressette.db" if sys.platform != "win32" else tmp_path / "tressette.db"
    await (await Database.open(path)).close()
    return path


async def test_a_new_database_is_durable_private_and_fully_migrated(path):
    database = await Database.open(path)
    async with database.writing() as run:
        pragmas = ("journal_mode", "synchronous", "user_version")
        found = [(await run(f"PRAGMA {name}"))[0][0] for name in pragmas]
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


def zero(path, page):
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))


async def test_any_page_that_is_zeroed_is_one_line_about_backups_and_nothing_is_written(tmp_path):
    for page in range(1, RELEASED.stat().st_size // PAGE + 1):
        path = shutil.copy(RELEASED, tmp_path / f"{page}.db")
        zero(path, page)
        before = path.read_bytes()
        with pytest.raises(StorageError, match=r"^cannot use the database .*restore a backup.*$"):
            await Database.open(path)
        assert path.read_bytes() == before


async def test_damage_that_appears_while_the_bot_runs_is_the_files_fault_and_no_bug(path):
    database = await Database.open(path)
    [(page,)] = await database.read("SELECT rootpage FROM sqlite_schema WHERE name = 'notes'")
    zero(path, page)
    try:
        for attempt in (stored_notes.read(database.read, "wine"), stored_notes.write(database.write, "wine", "Teran")):
            with pytest.raises(StorageError, match="restore a backup"):
                await attempt
    finally:
        await database.close()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no pipes among its files")
@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (os.mkdir, "not an ordinary file"),
        (getattr(os, "mkfifo", None), "not an ordinary file"),
        (lambda path: path.symlink_to(path), "symbolic links"),
    ],
)
async def test_what_is_no_file_is_one_line(tmp_path, make, reason):
    make(tmp_path / "odd.db")
    with pytest.raises(StorageError, match=reason):
        await Database.open(tmp_path / "odd.db")
    assert [each.name for each in tmp_path.iterdir()] == ["odd.db"]


async def test_only_one_bot_has_the_database_at_a_time(path):
    first = await Database.open(path)
    with pytest.raises(StorageError, match="another tressette process"):
        await Database.open(path)
    await first.close()
    await (await Database.open(path)).close()


async def test_a_transaction_that_fails_leaves_nothing(path):
    async def write_twice():
        async with database.writing() as run:
            for value in "ab":
                await run("INSERT INTO notes VALUES ('once', ?)", (value,))

    database = await Database.open(path)
    with pytest.raises(sqlite3.IntegrityError):
        await write_twice()
    assert await stored_notes.read(database.read, "once") is None
    await database.close()
