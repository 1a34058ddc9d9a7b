"""Copies of the database as it was at one instant: the host's backups, and the bot's own before a migration."""

from __future__ import annotations

import asyncio
import logging
import os
import re
import shutil
import sqlite3
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import filelock

from data.database import Database, StorageError, copy, reason

log = logging.getLogger(__name__)

COPY_DAYS = 30  # for which the copy made before a migration is kept; the privacy policy says so
_HOUR = 60 * 60
_DRAFTS = ".tressette-backup-"


def backup(database: Path, target: Path) -> None:
    """Write a single file that only its owner can read. It appears whole or not at all, and replaces nothing."""
    require_database(database)
    try:
        if os.path.lexists(target):
            raise FileExistsError
        if _is_companion(target, database):
            raise StorageError(f"{target} is a name that the database itself needs; choose another")
        _clear_abandoned_drafts(target.parent)
        with tempfile.TemporaryDirectory(prefix=_DRAFTS, dir=target.parent) as folder, _lock(Path(folder)):
            draft = Path(folder, "draft")
            _copy(database, draft)
            _publish(draft, target)
    except FileExistsError:
        raise StorageError(f"{target} already exists; choose another name") from None
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"cannot back up {database} to {target}: {reason(error)}") from error


def require_database(database: Path) -> None:
    if not os.path.lexists(database):
        raise StorageError(f"there is no database at {database}; set TRESSETTE_DATABASE, or give --env-file")


async def open_with_copy(database: Path) -> Database:
    """Open the database, and keep a copy beside it first if it has to be migrated."""

    def copy(version: int) -> None:
        target = database.with_name(f"{database.name}-version-{version}")
        target.unlink(missing_ok=True)  # from an earlier try; this way a bot that keeps failing cannot fill the disk
        backup(database, target)
        log.warning("Upgrading the database. A copy of it as it was stays at %s for %d days", target, COPY_DAYS)

    return await Database.open(database, before_migrating=copy)


async def keep_deleting_old_copies(database: Path) -> None:
    while True:
        try:
            delete_old_copies(database)
        except OSError as error:
            log.warning("An old copy of the database could not be deleted: %s", error)
        await asyncio.sleep(_HOUR)


def delete_old_copies(database: Path) -> None:
    for file in database.parent.iterdir():
        is_copy = re.fullmatch(re.escape(database.name) + r"-version-\d+", file.name)
        if is_copy and time.time() - file.stat().st_mtime > COPY_DAYS * 24 * _HOUR:
            file.unlink()
            log.info("Deleted %s, which was made before an upgrade %d days ago or more", file, COPY_DAYS)


def _is_companion(target: Path, database: Path) -> bool:
    ends = ("-wal", "-shm", "-journal", ".lock")
    return os.path.realpath(target) in {os.path.realpath(database) + end for end in ends}


def _lock(folder: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(folder / "lock", timeout=0)


def _clear_abandoned_drafts(parent: Path) -> None:
    """A backup that is under way holds its folder's lock, and one that was killed does not."""
    for folder in parent.glob(f"{_DRAFTS}*"):
        with suppress(OSError):  # which a lock's timeout is
            if not folder.is_symlink():
                with _lock(folder):
                    pass
                shutil.rmtree(folder)


def _copy(database: Path, draft: Path) -> None:
    draft.touch(mode=0o600)  # it holds every hand in play
    copy(database, draft)
    with draft.open("r+b") as file:
        os.fsync(file.fileno())


def _publish(draft: Path, target: Path) -> None:
    try:
        os.link(draft, target)  # unlike a rename, this fails if the name has been taken meanwhile
    except OSError:
        # Memory sticks and some network shares have no hard links.
        target.touch(exist_ok=False)
        try:
            draft.replace(target)
        except OSError:
            target.unlink()
            raise
