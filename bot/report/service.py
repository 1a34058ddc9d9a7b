"""A report, from its claim to the cellar."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum

from pydantic import TypeAdapter

from bot.cellar import archive, settling
from bot.core.announcer import Announcer
from bot.core.personal import PersonalData, Sheets
from bot.core.schedule import DAY, Job, Schedule
from bot.engine import Result, Win
from bot.report.claim import Claim
from bot.servers.service import settings_of
from bot.table import Chance, Person
from bot.table.place import Place
from bot.text.refusal import Refusal
from bot.text.translations import N_
from data.database import Database, Run
from data.report import queries
from data.report.queries import ReportRow

REPORT = "report"  # the kind of job, which lets one lapse and a day later deletes it
REPORTS_A_DAY = 20


class State(StrEnum):
    """What has become of a report."""

    OPEN = "open"
    COUNTED = "counted"
    REJECTED = "rejected"
    LAPSED = "lapsed"


@dataclass(frozen=True, slots=True)
class Report:
    """A claim, where it was made, and who has answered it."""

    id: str
    place: Place
    language: str
    reporter: Person
    claim: Claim
    made_at: float
    follows: str | None = None
    state: State = State.OPEN
    answered_by: Person | None = None

    @property
    def lapses_at(self) -> float:
        return self.made_at + DAY


_STORED = TypeAdapter(Report)


class Reports(PersonalData, Announcer[[str, Report | None]]):
    """Every server's reports. `now` is Unix time. It announces an id with its report, or None if that is gone."""

    def __init__(self, database: Database, schedule: Schedule, chance: Chance, now: Callable[[], float]) -> None:
        super().__init__()
        self._database = database
        self._schedule = schedule
        self._chance = chance
        self._now = now
        schedule.handle(REPORT, self._expire)

    async def every(self) -> list[Report]:
        return list(map(_STORED.validate_json, await queries.every(self._database.read)))

    async def require_allowed(self, guild_id: int) -> None:
        await _require_allowed(self._database.read, guild_id)

    async def make(
        self, place: Place, language: str, reporter: Person, claim: Claim, follows: str | None = None
    ) -> Report:
        """Store a claim. A loser's own counts at once. `follows` is the game before it, which has only one next."""
        async with self._database.writing() as run:
            await _require_allowed(run, place.guild_id)
            if follows:
                await _require_last(run, follows)
            if await queries.count_since(run, reporter.id, self._now() - DAY) >= REPORTS_A_DAY:
                message = N_("You have reported {limit} games within a day, so let another player report this one.")
                raise Refusal(message, limit=REPORTS_A_DAY)
            report = Report(self._chance.game_id(), place, language, reporter, claim, self._now(), follows)
            if _has_lost(claim, reporter):
                report = await self._count(run, report, reporter)
            await _save(run, report)
            await self._schedule.put(run, REPORT, report.id, report.lapses_at, place.guild_id)
        self.announce(report.id, report)
        return report

    async def answer(self, guild_id: int, report_id: str, person: Person, *, confirms: bool) -> Report:
        """A loser confirms or rejects a claim. Whoever made it may take it back."""
        async with self._database.writing() as run:
            report = await _find(run, report_id)
            if report and report.state is State.COUNTED:
                raise Refusal(N_("That game counts already, and only a manager can void it."))
            is_open = report and report.state is State.OPEN and self._now() < report.lapses_at
            if report is None or report.place.guild_id != guild_id or not is_open:
                raise Refusal(N_("That report is closed, so enter the game again with `/tressette report`."))
            if not (_has_lost(report.claim, person) or (person.id == report.reporter.id and not confirms)):
                raise Refusal(N_("Only somebody on the losing side can answer that, so ask one of them."))
            if confirms:
                await _require_allowed(run, guild_id)
                report = await self._count(run, report, person)
            else:
                report = replace(report, state=State.REJECTED, answered_by=person, follows=None)
            await _save(run, report)
        self.announce(report.id, report)
        return report

    async def last_game(self, guild_id: int, game_id: str) -> Claim:
        """A reported game that counts, as long as its players' next has not been entered."""
        read = self._database.read
        await _require_allowed(read, guild_id)
        await _require_last(read, game_id)
        played = await archive.find(read, guild_id, game_id, self._now())
        members = [(member, result.seat) for member, result in played.people] if played else []
        people = [
            (Person(member.user_id, member.name), seat) for member, seat in members if member.user_id and member.name
        ]
        if played is None or not played.game.with_real_cards or len(people) < len(members):
            raise Refusal(N_("I no longer know all of those players, so enter the game with `/tressette report`."))
        winners = tuple(person for person, seat in people if seat in played.game.winners)
        losers = tuple(person for person, seat in people if seat not in played.game.winners)
        return Claim(played.game.kind, winners, losers, Win(played.game.win or Win.GAME))

    async def about_person(self, user_id: int) -> Sheets:
        rows = [
            {
                "game_id": report.id,
                "server_id": str(report.place.guild_id),
                "at": datetime.fromtimestamp(int(report.made_at), UTC),
                "game": report.claim.game,
                "win": report.claim.win,
                "state": report.state,
                "you_reported": report.reporter.id == user_id,
                "you_won": any(each.id == user_id for each in report.claim.winners),
            }
            for report in map(_STORED.validate_json, await queries.naming(self._database.read, user_id))
        ]
        return {"your-reports": rows} if rows else {}

    async def erase(self, user_id: int) -> None:
        async with self._database.writing() as run:
            ids = [_STORED.validate_json(each).id for each in await queries.naming(run, user_id)]
            for report_id in ids:
                await queries.delete(run, report_id)
        for report_id in ids:
            self.announce(report_id, None)

    async def delete_server(self, guild_id: int) -> None:
        async with self._database.writing() as run:
            await queries.delete_server(run, guild_id)

    async def _count(self, run: Run, report: Report, by: Person) -> Report:
        claim = report.claim
        game = settling.Reported(
            report.id, claim.game, claim.seats, claim.seating(), Result(claim.winning_seats(), claim.win)
        )
        await settling.settle_reported(run, report.place, game, self._now())
        return replace(report, state=State.COUNTED, answered_by=by)

    async def _expire(self, job: Job) -> float | None:
        async with self._database.writing() as run:
            report = await _find(run, job.key)
            if report and report.state is State.OPEN:
                report = replace(report, state=State.LAPSED, follows=None)
                await _save(run, report)
            elif report and job.due_at > report.lapses_at:
                report = None
                await queries.delete(run, job.key)
        self.announce(job.key, report)
        return self._now() + DAY if report else None


def _has_lost(claim: Claim, person: Person) -> bool:
    return any(each.id == person.id for each in claim.losers)


async def _require_allowed(run: Run, guild_id: int) -> None:
    if not (await settings_of(run, guild_id)).reports:
        raise Refusal(N_("This server counts only the games that are played here, so ask a manager about reports."))


async def _require_last(run: Run, game_id: str) -> None:
    if await queries.is_followed(run, game_id):
        raise Refusal(N_("Those players' next game has been entered already, so go on from its message."))


async def _find(run: Run, report_id: str) -> Report | None:
    stored = await queries.find(run, report_id)
    return _STORED.validate_json(stored) if stored else None


async def _save(run: Run, report: Report) -> None:
    stored = _STORED.dump_json(report).decode()
    await queries.save(
        run, ReportRow(report.id, report.place.guild_id, report.reporter.id, report.made_at, report.follows, stored)
    )
