"""The SQLite file: opening it safely, migrating it, and one writer at a time."""

from __future__ import annotations

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite
import filelock

APPLICATION_ID = 0x54525354  # "TRST"
BUSY_SECONDS = 1.0  # a click must be answered within three

Parameters = Sequence[object] | Mapping[str, object]


class StorageError(Exception):
    """The database could not be read or written. Nothing was changed."""


class Batch:
    """Statements that are kept, to be committed together. It stands in for a connection that returns no rows."""

    def __init__(self) -> None:
        self.statements: list[tuple[str, Parameters]] = []
        self.outcome: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()

    async def execute_fetchall(self, sql: str, parameters: Parameters = ()) -> None:
        self.statements.append((sql, parameters))


class Database:
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, cleanup: AsyncExitStack) -> None:
        self._writer = writer
        self._reader = reader
        self._cleanup = cleanup
        self._writing = asyncio.Lock()
        self._failures = 0
        self._batches: list[Batch] = []
        self._commits: set[asyncio.Task[None]] = set()

    @classmethod
    async def open(cls, path: Path) -> Database:
        """Open or create the file, for this process alone, and bring its schema up to date."""
        try:
            async with AsyncExitStack() as cleanup:
                version = _claim(path, cleanup)
                writer = await cleanup.enter_async_context(_connect(path))
                await writer.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                    "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                )
                await _migrate(writer, version)
                reader = await cleanup.enter_async_context(_connect(path))
                await reader.executescript("PRAGMA query_only = ON")
                return cls(writer, reader, cleanup.pop_all())
        except filelock.Timeout:
            raise StorageError(f"another tressette process is using {path}") from None
        except (OSError, sqlite3.Error) as error:
            raise StorageError(f"cannot use the database {path}: {getattr(error, 'strerror', error)}") from error

    async def close(self) -> None:
        await asyncio.gather(*self._commits)
        async with self._writing:
            await self._cleanup.aclose()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """Write all or nothing. Every table waits for this, so keep it short."""
        async with self._turn_to_write():
            await self._writer.execute_fetchall("BEGIN IMMEDIATE")
            yield self._writer
            await self._writer.commit()

    @asynccontextmanager
    async def batch(self) -> AsyncIterator[Batch]:
        """Write all or nothing, when the block ends. Batches that come while the disk is busy share the next commit."""
        batch = Batch()
        yield batch
        self._batches.append(batch)
        if len(self._batches) == 1:
            task = asyncio.create_task(self._commit_batches(self._batches))
            self._commits.add(task)
            task.add_done_callback(self._commits.discard)
        if failure := await batch.outcome:
            raise failure

    async def write(self, sql: str, parameters: Parameters = ()) -> None:
        async with self.batch() as batch:
            await batch.execute_fetchall(sql, parameters)

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Fetch rows on a connection of their own, so that no move waits for a query."""
        try:
            return list(await self._reader.execute_fetchall(sql, parameters))
        except sqlite3.OperationalError as error:
            raise StorageError(str(error)) from error

    async def note(self, name: str) -> str | None:
        rows = await self.read("SELECT value FROM notes WHERE name = ?", (name,))
        return str(rows[0][0]) if rows else None

    async def set_note(self, name: str, value: str) -> None:
        await self.write("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value))

    async def _commit_batches(self, batches: list[Batch]) -> None:
        errors: Sequence[Exception | None]
        try:
            async with self._turn_to_write():
                self._batches = []
                # aiosqlite's public methods make a trip to its thread for each statement, and on a busy event loop
                # those trips take longer than the disk does.
                errors = await self._writer._execute(_commit, self._writer._conn, batches)  # type: ignore[no-untyped-call]
        except Exception as error:  # noqa: BLE001
            errors = [error] * len(batches)
        if self._batches is batches:
            self._batches = []
        for batch, failure in zip(batches, errors, strict=True):
            if not batch.outcome.cancelled():
                batch.outcome.set_result(failure)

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
                if not isinstance(error, sqlite3.OperationalError):
                    raise
                self._failures += 1
                raise StorageError(str(error)) from error


def _commit(connection: sqlite3.Connection, batches: list[Batch]) -> list[Exception | None]:
    """Runs on the writer's thread. A failing disk fails them all, but a bug in one batch fails only that one."""
    errors: list[Exception | None] = []
    connection.execute("BEGIN IMMEDIATE")
    for batch in batches:
        connection.execute("SAVEPOINT batch")
        try:
            for statement in batch.statements:
                connection.execute(*statement).fetchall()
            errors.append(None)
        except sqlite3.OperationalError:
            raise
        except Exception as error:  # noqa: BLE001
            connection.execute("ROLLBACK TO batch")
            errors.append(error)
    connection.commit()
    return errors


def migrations() -> list[str]:
    """The scripts in order. A database's version is the number of them that it has had."""
    scripts = sorted((files("data") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


def _connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)


def _claim(path: Path, cleanup: AsyncExitStack) -> int:
    """Lock the file against other bots, and return its version without writing to it."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    cleanup.enter_context(filelock.FileLock(f"{path}.lock", timeout=0, thread_local=False))
    if not path.exists():
        path.touch(mode=0o600)  # it holds every hand in play
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as peek:
        version, application, tables = peek.execute(
            "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_user_version, pragma_application_id"
        ).fetchone()
    if version > len(migrations()):
        raise StorageError(f"{path} was written by a newer version of tressette; upgrade, or restore a backup")
    if tables and application != APPLICATION_ID:
        raise StorageError(f"{path} is another program's database")
    return int(version)


async def _migrate(connection: aiosqlite.Connection, version: int) -> None:
    for number, script in enumerate(migrations()[version:], version + 1):
        await connection.executescript(f"BEGIN IMMEDIATE; {script}\n; {_stamp(number)} COMMIT;")
    # SQLite opens an unwritable file without complaint, so write once now and not in mid-game.
    await connection.executescript(_stamp(len(migrations())))


def _stamp(version: int) -> str:
    return f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version};"
