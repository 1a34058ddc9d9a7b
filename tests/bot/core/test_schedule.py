"""The schedule, on a real file, in the simulated server's virtual time."""

import pytest

from bot.core.schedule import DAY, NotNow

HOUR = 60 * 60


def record(club, done, *, then=lambda job: None, **options):
    async def handler(job):
        done.append((job.key, round(job.late_by)))
        return then(job)

    club.app.schedule.handle("test", handler, **options)


async def put(club, key, due_at, guild_id=0):
    with club.env._bot_scope():
        async with club.database.writing() as run:
            await club.app.schedule.put(run, "test", key, due_at, guild_id)
    await club.env.settle()


async def test_a_job_is_done_once_at_its_time_and_one_put_again_only_at_the_new_time(club):
    record(club, done := [])
    for key, hours in (("a", 1), ("b", 2), ("a", 3)):
        await put(club, key, club.now() + hours * HOUR)
    await club.wait(HOUR + 60)
    assert done == []
    await club.wait(2 * DAY)
    assert done == [("b", 0), ("a", 0)]


async def test_a_job_goes_with_a_transaction_that_fails_and_with_its_server(club):
    record(club, done := [])

    async def fail():
        async with club.database.writing() as run:
            await club.app.schedule.put(run, "test", "undone", club.now() + HOUR)
            raise KeyError

    with pytest.raises(KeyError):
        await fail()
    await put(club, "deleted", club.now() + HOUR, guild_id=7)
    await put(club, "kept", club.now() + HOUR, guild_id=8)
    await club.app.schedule.delete_server(7)
    await club.wait(DAY)
    assert done == [("kept", 0)]


@pytest.mark.parametrize(("running_time", "at_once", "later"), [(False, [("a", 4 * HOUR)], []), (True, [], [("a", 0)])])
async def test_downtime_makes_a_job_late_by_the_calendar_and_not_in_running_time(club, running_time, at_once, later):
    record(club, done := [], running_time=running_time)
    await put(club, "a", (club.app.timekeeper.now() if running_time else club.now()) + HOUR)
    await club.restart(down_for=5 * HOUR)
    record(club, done, running_time=running_time)
    await put(club, "far off", club.now() + 100 * DAY)
    assert done == at_once
    await club.wait(HOUR + 1)
    assert done == at_once + later


async def test_a_job_that_cannot_be_done_is_tried_again_and_one_may_ask_to_come_back(club):
    def then(job):
        if len(done) < 3:
            raise NotNow
        return job.due_at + HOUR if len(done) == 3 else None

    record(club, done := [], then=then)
    await put(club, "a", club.now())
    await club.wait(DAY)
    assert done == [("a", 0), ("a", 10), ("a", 30), ("a", 0)]
