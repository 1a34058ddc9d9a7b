"""Whole games, played by their buttons."""

from bot.engine import Record


async def test_one_person_plays_with_three_computers(club):
    anna, room = club.members[0], club.room
    await room.start(anna)
    await room.play(anna)
    record = Record.loads(room.download(room.closing).decode())
    assert record.game.result
