import logging

import pytest

from tests.harness.club import open_club


@pytest.fixture
async def club(tmp_path, caplog, request):
    """The real bot in a simulated server. An error in the log fails the test, unless it is marked `logs_errors`."""
    settings = request.node.get_closest_marker("settings")
    async with open_club(tmp_path / "tressette.db", **(settings.kwargs if settings else {})) as club:
        yield club
    if not request.node.get_closest_marker("logs_errors"):
        assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
