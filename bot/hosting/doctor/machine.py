"""What the doctor can check without Discord."""

from __future__ import annotations

import asyncio
import os
import shutil
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from bot.computer import Computer
from bot.core.settings import Settings, read_env_file
from bot.hosting.doctor.finding import Finding, fault, note, ok
from bot.hosting.mistakes import quoted_line
from data.database import StorageError, count_set_aside, examine, migrations

MB = 1_000_000
LEAST_FREE = 50 * MB
COMPILE_SECONDS = 600


def env_file(file: Path) -> Iterator[Finding]:
    if not file.is_file():
        yield ok("Settings", f"from the environment alone, as there is no {file.absolute()}")
        return
    overridden = [name for name, value in read_env_file(file).items() if (os.environ.get(name) or value) != value]
    if overridden:
        yield note("Settings", f"from {file.absolute()}, but the environment overrides its {', '.join(overridden)}")
    else:
        yield ok("Settings", f"from {file.absolute()}")
    if mistake := quoted_line(file):
        yield fault("Settings", mistake)


def database(path: Path) -> Iterator[Finding]:
    path = path.absolute()
    folder = _nearest_folder(path)
    if not os.access(folder, os.W_OK) or (os.access(path, os.F_OK) and not os.access(path, os.W_OK)):
        yield fault("Database", f"this user cannot write {path} or its folder; allow it, or set TRESSETTE_DATABASE")
    elif not folder.is_dir():
        yield fault("Database", f"{folder} is not a folder; set TRESSETTE_DATABASE to another place")
    elif not os.path.lexists(path):
        yield note("Database", f"there is none at {path}; the bot creates it when it starts")
    else:
        try:
            yield from _contents(path)
        except StorageError as error:
            yield fault("Database", error)


def disk(path: Path) -> Finding:
    free = shutil.disk_usage(_nearest_folder(path.absolute())).free
    size = path.stat().st_size if os.access(path, os.F_OK) else 0
    room = f"{free // MB:,} MB free beside the database"
    if free < LEAST_FREE:
        return fault("Disk", f"only {room}; make room, because a full disk refuses every move")
    if free < LEAST_FREE + 2 * size:
        return note("Disk", f"only {room}; make room before an upgrade, which copies it")
    return ok("Disk", room)


async def search_worker(settings: Settings) -> Finding:
    without = "so medium plays in place of expert, and there are no reviews"
    if not settings.search:
        return note("Search worker", f"TRESSETTE_SEARCH is false, {without}")
    if find_spec("numba") is None:
        return note("Search worker", f"numba is not installed, {without}")
    print("Waiting for the search worker, which takes a minute or two the first time…", file=sys.stderr)
    computer = Computer()
    computer.start()
    try:
        async with asyncio.timeout(COMPILE_SECONDS):
            is_ready = await computer.ready()
    except TimeoutError:
        is_ready = False
    finally:
        await computer.close()
    if is_ready:
        return ok("Search worker", "it starts, and has compiled every game")
    return fault("Search worker", f"it fails, {without}; check the free memory, and install the bot again")


def _contents(path: Path) -> Iterator[Finding]:
    version = examine(path)
    whole = f"{path}, {path.stat().st_size / MB:,.1f} MB, passes SQLite's check"
    if version < len(migrations()):
        yield note("Database", f"{whole}; it is from an earlier version, and the bot upgrades it when it starts")
    else:
        yield ok("Database", whole)
    if version and (count := count_set_aside(path)):
        yield note("Database", f"games that could not be read were set aside: {count}; `tables.fault` says why")


def _nearest_folder(path: Path) -> Path:
    return next(each for each in path.parents if os.access(each, os.F_OK))
