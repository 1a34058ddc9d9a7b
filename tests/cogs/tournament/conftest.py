import pytest

from tests.harness.event import Event


@pytest.fixture
async def event(club):
    await club.room.deny("attach_files")  # pictures would take most of the time
    return Event(club)
