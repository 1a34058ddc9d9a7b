"""The SQLite file: opening it safely, migrating it, and one writer at a time.

Every query in `data` is a function that takes a `Run`, and so works on any connection. A service gives it
`Database.read`, `Database.write`, or what `Database.writing` or `Database.batch` yields.
"""

from __future__ import annotations

import asyncio
import math
import os
import sqlite3
import stat
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite
import filelock

APPLICATION_ID = 0x54525354  # "TRST"
BUSY_SECONDS = 1.0  # a click must be answered within three

Parameters = Sequence[object] | Mapping[str, object]
Run = Callable[[str, Parameters], Awaitable[Iterable[Any]]]
_Statement = tuple[str, Parameters]
_Outcome = list[Any] | Exception  # the rows of a batch's last statement
_Batch = tuple[Sequence[_Statement], "asyncio.Future[_Outcome]"]
_RESTORE = "to restore a backup, see docs/hosting.md"
_WRITING = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"


class StorageError(Exception):
    """The database could not be read or written. Nothing was changed."""


class Database:
    """One connection for transactions, one for shared commits and one for reading. One write runs at a time."""

    def __init__(
        self,
        writer: aiosqlite.Connection,
        batcher: sqlite3.Connection,
        reader: aiosqlite.Connection,
        cleanup: AsyncExitStack,
    ) -> None:
        self._writer = writer
        self._batcher = batcher
        self._batch_thread = cleanup.enter_context(ThreadPoolExecutor(1, "commit"))
        self._reader = reader
        self._cleanup = cleanup
        self._writing = asyncio.Lock()
        self._failures = 0
        self.failed_at = -math.inf  # when a write last failed, by the monotonic clock
        self._batches: list[_Batch] = []
        self._commits: set[asyncio.Task[None]] = set()

    @classmethod
    async def open(cls, path: Path, before_migrating: Callable[[int], None] | None = None) -> Database:
        """Open or create the file, for this process alone, and bring its schema up to date.

        If that will change an existing file, `before_migrating` is first called with the file's version.
        """
        with _opening(path):
            async with AsyncExitStack() as cleanup:
                version = _claim(path, cleanup)
                if before_migrating and 0 < version < len(migrations()):
                    before_migrating(version)
                writer = await cleanup.enter_async_context(_connect(path))
                await writer.executescript(_WRITING)
                await _migrate(writer, version)
                reader = await cleanup.enter_async_context(_connect(path))
                await reader.executescript("PRAGMA query_only = ON")
                batcher = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
                cleanup.enter_context(closing(batcher)).executescript(_WRITING)
                return cls(writer, batcher, reader, cleanup.pop_all())

    async def close(self) -> None:
        await asyncio.gather(*self._commits)
        async with self._writing:
            await self._cleanup.aclose()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Run]:
        """A transaction: all or nothing. Every table waits for this, so keep it short."""
        async with self._turn_to_write():
            await self._writer.execute_fetchall("BEGIN IMMEDIATE")
            yield self._writer.execute_fetchall
            await self._writer.commit()

    @asynccontextmanager
    async def batch(self) -> AsyncIterator[Run]:
        """A cheaper transaction, for writes that read nothing: they get no rows, and are run together at the end."""
        statements: list[_Statement] = []

        async def keep(sql: str, parameters: Parameters) -> list[Any]:
            statements.append((sql, parameters))
            return []

        yield keep
        await self._share_commit(statements)

    async def write(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """One statement as a transaction of its own."""
        return await self._share_commit([(sql, parameters)])

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Fetch rows on a connection of their own, so that no move waits for a query."""
        try:
            return list(await self._reader.execute_fetchall(sql, parameters))
        except sqlite3.Error as error:
            if _is_the_files_fault(error):
                raise StorageError(reason(error)) from error
            raise

    async def empty_the_journal(self) -> None:
        """What was deleted lingers in the write-ahead log until that is written over."""
        async with self._turn_to_write():  # before SQLite 3.51.3, a checkpoint beside a write can damage the file
            [(_, written, copied)] = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(PASSIVE)")
            if copied == written:  # or a backup is reading it, and waiting for that would hold up every table
                await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _share_commit(self, statements: Sequence[_Statement]) -> list[Any]:
        """Batches that come while the disk is busy share the next commit."""
        awaited: asyncio.Future[_Outcome] = asyncio.get_running_loop().create_future()
        self._batches.append((statements, awaited))
        if len(self._batches) == 1:
            task = asyncio.create_task(self._commit_batches(self._batches))
            self._commits.add(task)
            task.add_done_callback(self._commits.discard)
        outcome = await awaited
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _commit_batches(self, batches: list[_Batch]) -> None:
        outcomes: Sequence[_Outcome]
        try:
            async with self._turn_to_write():
                self._batches = []
                # aiosqlite makes a trip to its thread for each statement, and on a busy event loop those trips take
                # longer than the disk does. This is one trip for them all.
                outcomes = await asyncio.get_running_loop().run_in_executor(
                    self._batch_thread, _commit, self._batcher, batches
                )
        except Exception as error:  # noqa: BLE001
            outcomes = [error] * len(batches)
        if self._batches is batches:
            self._batches = []
        for (_, awaited), outcome in zip(batches, outcomes, strict=True):
            if not awaited.cancelled():
                awaited.set_result(outcome)

    @asynccontextmanager
    async def _turn_to_write(self) -> AsyncIterator[None]:
        failures = self._failures
        async with self._writing:
            if failures != self._failures:
                # Were each writer in the queue to wait out a lock in turn, none would be refused in time.
                raise StorageError("the write before this one failed")
            try:
                yield
            except BaseException as error:
                with suppress(sqlite3.Error):
                    await self._writer.rollback()
                if not _is_the_files_fault(error):
                    raise
                self._failures += 1
                self.failed_at = time.monotonic()
                raise StorageError(reason(error)) from error


def _commit(connection: sqlite3.Connection, batches: list[_Batch]) -> list[_Outcome]:
    """A failing disk fails them all, but a bug in one batch fails only that one."""
    outcomes: list[_Outcome] = []
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for statements, _ in batches:
            connection.execute("SAVEPOINT batch")
            try:
                rows = []
                for statement in statements:
                    rows = connection.execute(*statement).fetchall()
                outcomes.append(rows)
            except Exception as error:
                if _is_the_files_fault(error):
                    raise
                connection.execute("ROLLBACK TO batch")
                outcomes.append(error)
    return outcomes


def migrations() -> list[str]:
    """The scripts in order. A database's version is the number of them that it has had."""
    scripts = sorted((files("data") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


def _connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)


def examine(path: Path) -> int:
    """Check every page of an existing file, and return its version. It writes nothing, and is safe beside the bot."""
    with _opening(path), closing(read_only(path)) as peek:
        version, application, tables = peek.execute(
            "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if tables and application != APPLICATION_ID:
            raise StorageError(f"{path} is another program's database")
        if version > len(migrations()):
            raise StorageError(f"{path} was written by a newer version of tressette; upgrade, or restore a backup")
        if peek.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StorageError(f"cannot use the database {path}: it is damaged; {_RESTORE}")
    return int(version)


def copy(path: Path, target: Path) -> None:
    """One read transaction, which neither waits for the bot nor holds it up, and leaves deleted rows behind."""
    with closing(read_only(path)) as source:
        if source.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise StorageError(f"{path} is not a tressette database")
        source.execute("VACUUM INTO ?", (str(target.resolve()),))


def count_set_aside(path: Path) -> int:
    """The games that could not be read. It is safe beside the bot."""
    with closing(read_only(path)) as peek:
        [(count,)] = peek.execute("SELECT count(*) FROM tables WHERE fault IS NOT NULL")
    return int(count)


def read_only(path: Path) -> sqlite3.Connection:
    if not stat.S_ISREG(path.stat().st_mode):  # SQLite would wait for ever on a pipe
        raise OSError("it is not an ordinary file")
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def reason(error: BaseException) -> str:
    """Why a file could not be used, for the host."""
    if type(error) is sqlite3.DatabaseError:  # its subclasses are for everything but a malformed file
        return f"{error}; {_RESTORE}"
    return getattr(error, "strerror", None) or str(error)


def _is_the_files_fault(error: BaseException) -> bool:
    """A full disk, a lock or damage, as against a bug in a statement."""
    return type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError)


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    try:
        yield
    except filelock.Timeout:
        raise StorageError(f"another tressette process is using {path}") from None
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"cannot use the database {path}: {reason(error)}") from error


def _claim(path: Path, cleanup: AsyncExitStack) -> int:
    """Lock the file against other bots, and return its version without writing to it."""
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)  # it holds every hand in play
    read_only(path).close()  # so that no lock file is left beside what is no file
    cleanup.enter_context(filelock.FileLock(f"{path}.lock", timeout=0, thread_local=False))
    return examine(path)


async def _migrate(connection: aiosqlite.Connection, version: int) -> None:
    for number, script in enumerate(migrations()[version:], version + 1):
        await connection.executescript(f"BEGIN IMMEDIATE; {script}\n; {_stamp(number)} COMMIT;")
    # SQLite opens an unwritable file without complaint, so write once now and not in mid-game.
    await connection.executescript(_stamp(len(migrations())))


def _stamp(version: int) -> str:
    return f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version};"
