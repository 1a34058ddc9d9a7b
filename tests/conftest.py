import logging
import os
import sys

import pytest

from tests.harness.club import open_club
from tests.harness.tables import Bench

# Without cached bytecode, each process that a test starts takes longer to import than most tests take to run.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_xdist_auto_num_workers():
    """One more than the cores, since the tests over the wire mostly wait."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture
async def club(tmp_path, caplog, request):
    """The real bot in a simulated server. An error in the log fails the test, unless it is marked `logs_errors`."""
    settings = request.node.get_closest_marker("settings")
    async with open_club(tmp_path / "tressette.db", **(settings.kwargs if settings else {})) as club:
        yield club
    if not request.node.get_closest_marker("logs_errors"):
        assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def bench(tmp_path):
    """The services and a real database, with no Discord."""
    bench = Bench(tmp_path / "tables.db")
    await bench.start()
    yield bench
    await bench.stop()
