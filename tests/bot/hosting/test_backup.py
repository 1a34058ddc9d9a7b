import asyncio
import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from bot.hosting.backup import backup, delete_old_copies, open_with_copy
from data import notes as stored_notes
from data.database import Database, StorageError, examine
from tests.harness.process import ROOT

DAY = 24 * 60 * 60


@pytest.fixture
def path(tmp_path):
    return tmp_path / "live" / "odd name?#%.db"


@pytest.fixture
async def database(path):
    database = await Database.open(path)
    await stored_notes.write(database.write, "wine", "Teran")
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
    note = await stored_notes.read(restored.read, "wine")
    await restored.close()
    assert note == "Teran"


async def test_a_copy_leaves_out_a_transaction_that_is_under_way(database, path, target):
    async with database.writing() as run:
        await run("INSERT INTO notes VALUES ('half', 'done')")
        backup(path, target)
    assert notes(target) == {"wine": "Teran"}


async def test_copies_made_during_writes_never_split_a_transaction(database, path, target):
    targets = [target.with_name(f"{number}.db") for number in range(10)]
    copying = asyncio.ensure_future(asyncio.to_thread(lambda: [backup(path, each) for each in targets]))
    written = 0
    while not copying.done():
        written += 1
        async with database.writing() as run:
            for name in ("paid", "received"):
                await run("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, str(written)))
    await copying
    assert all(notes(each).get("paid") == notes(each).get("received") for each in targets)


@pytest.mark.parametrize("ending", ["", "-wal", "-journal"])
async def test_the_database_is_not_its_own_backup(database, path, ending):
    with pytest.raises(StorageError, match="choose another"):
        backup(path, path.with_name(path.name + ending))
    assert await stored_notes.read(database.read, "wine") == "Teran"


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


def test_the_next_backup_clears_away_one_that_was_killed_but_not_one_under_way(old, target):
    stall = "import os, sys, pathlib; from bot.hosting.backup import backup; os.link = lambda *_: input('copied\\n')"
    command = [sys.executable, "-c", f"{stall}; backup(*map(pathlib.Path, sys.argv[1:]))", old, target]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        backup(old, target.with_name("second.db"))
        assert len(list(target.parent.glob(".*/draft"))) == 1
        first.kill()
    backup(old, target.with_name("third.db"))
    assert sorted(each.name for each in target.parent.iterdir()) == ["second.db", "third.db"]


@pytest.fixture
def old(tmp_path):
    return shutil.copy(ROOT / "tests" / "fixtures" / "version-3.db", tmp_path / "old.db")


async def test_a_migration_leaves_a_copy_that_the_log_names_and_that_goes_after_30_days(old, caplog):
    for _ in range(2):
        await (await open_with_copy(old)).close()
    [copy] = old.parent.glob("old.db-version-*")
    assert examine(copy) == 3 < examine(old)
    assert caplog.text.count(str(copy)) == 1
    hosts_own = shutil.copy(copy, old.with_name("old.db-version-3.keep"))
    for days, is_kept in ((29.9, True), (30.1, False)):
        for file in (copy, hosts_own):
            os.utime(file, (0, time.time() - days * DAY))
        delete_old_copies(old)
        assert (copy.exists(), hosts_own.exists()) == (is_kept, True)


async def test_a_new_database_needs_no_copy(path):
    await (await open_with_copy(path)).close()
    assert not list(path.parent.glob("*-version-*"))


async def test_a_database_that_cannot_be_copied_is_not_migrated(old, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StorageError, match="No space left"):
        await open_with_copy(old)
    assert examine(old) == 3
