import pytest

from tests.harness.outcomes import Vault


@pytest.fixture
async def vault(tmp_path):
    vault = Vault(tmp_path / "cellar.db")
    await vault.open()
    yield vault
    await vault.database.close()
