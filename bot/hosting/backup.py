"""A copy of the database as it was at one instant, made while the bot runs."""

from __future__ import annotations

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from data.database import APPLICATION_ID, StorageError


def backup(database: Path, target: Path) -> None:
    """Write a single file that only its owner can read. It appears whole or not at all, and replaces nothing."""
    try:
        if not database.is_file():
            raise StorageError(f"there is no database at {database}")
        if os.path.lexists(target):
            raise FileExistsError
        if _is_companion(target, database):
            raise StorageError(f"{target} is a name that the database itself needs; choose another")
        with tempfile.TemporaryDirectory(prefix=".tressette-backup-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            _copy(database, draft)
            _publish(draft, target)
    except FileExistsError:
        raise StorageError(f"{target} already exists; choose another name") from None
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"cannot back up {database} to {target}: {getattr(error, 'strerror', error)}") from error


def _is_companion(target: Path, database: Path) -> bool:
    return str(target.resolve()) in {f"{database.resolve()}{end}" for end in ("-wal", "-shm", "-journal", ".lock")}


def _copy(database: Path, draft: Path) -> None:
    draft.touch(mode=0o600)  # it holds every hand in play
    with closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)) as source:
        if source.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise StorageError(f"{database} is not a tressette database")
        # One read transaction, which neither waits for the bot nor holds it up, and leaves deleted rows behind.
        source.execute("VACUUM INTO ?", (str(draft.resolve()),))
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
