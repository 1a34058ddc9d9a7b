import pytest

from tests.harness.tables import Bench


@pytest.fixture
async def bench(tmp_path):
    bench = Bench(tmp_path / "tables.db")
    await bench.start()
    yield bench
    await bench.stop()
