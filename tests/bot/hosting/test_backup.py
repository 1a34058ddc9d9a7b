import asyncio
import errno
import os
import sqlite3
from contextlib import closing

import pytest

from bot.hosting.backup import backup
from data.database import Database, StorageError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "live" / "odd name?#%.db"


@pytest.fixture
async def database(path):
    database = await Database.open(path)
    await database.set_note("wine", "Teran")
    yield database
    await database.close()


@pytest.fixture
def target(tmp_path):
    (tmp_path / "copies").mkdir()
    return tmp_path / "copies" / "monday's.db"


def notes(path):
    with closing(sqlite3.connect(path)) as connection:
        return dict(connection.execute("SELECT name, value FROM notes"))


async def test_a_copy_is_one_private_file_that_the_bot_can_open(database, path, target):
    backup(path, target)
    assert list(target.parent.iterdir()) == [target]
    assert os.name == "nt" or target.stat().st_mode & 0o077 == 0
    restored = await Database.open(target)
    note = await restored.note("wine")
    await restored.close()
    assert note == "Teran"


async def test_a_copy_leaves_out_a_transaction_that_is_under_way(database, path, target):
    async with database.transaction() as connection:
        await connection.execute("INSERT INTO notes VALUES ('half', 'done')")
        backup(path, target)
    assert notes(target) == {"wine": "Teran"}


async def test_copies_made_during_writes_never_split_a_transaction(database, path, target):
    targets = [target.with_name(f"{number}.db") for number in range(10)]
    copying = asyncio.ensure_future(asyncio.to_thread(lambda: [backup(path, each) for each in targets]))
    written = 0
    while not copying.done():
        written += 1
        async with database.transaction() as connection:
            for name in ("paid", "received"):
                await connection.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, str(written)))
    await copying
    assert all(notes(each).get("paid") == notes(each).get("received") for each in targets)


@pytest.mark.parametrize("ending", ["", "-wal", "-journal"])
async def test_the_database_is_not_its_own_backup(database, path, ending):
    with pytest.raises(StorageError, match="choose another"):
        backup(path, path.with_name(path.name + ending))
    assert await database.note("wine") == "Teran"


async def test_an_earlier_backup_is_never_overwritten(database, path, target):
    target.write_text("precious")
    with pytest.raises(StorageError, match="already exists"):
        backup(path, target)
    assert target.read_text() == "precious"


async def test_a_disk_with_no_hard_links_will_do(database, path, target, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", unsupported)
    backup(path, target)
    assert notes(target) == {"wine": "Teran"}


async def test_a_full_disk_leaves_nothing_behind(database, path, target, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StorageError, match="No space left on device"):
        backup(path, target)
    assert not list(target.parent.iterdir())


async def test_a_missing_folder_is_named(database, path, target):
    with pytest.raises(StorageError, match=r"nowhere.*No such file"):
        backup(path, target.parent / "nowhere" / "copy.db")


@pytest.mark.parametrize(
    ("content", "reason"), [(None, "no database"), (b"", "not a tressette database"), (b"x" * 200, "not a database")]
)
def test_only_a_tressette_database_is_copied(tmp_path, target, content, reason):
    source = tmp_path / "source.db"
    if content is not None:
        source.write_bytes(content)
    with pytest.raises(StorageError, match=reason):
        backup(source, target)
    assert not list(target.parent.iterdir())
    assert source.exists() == (content is not None)
