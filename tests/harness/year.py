"""A club's weekly evenings in virtual time, and a recount of them that shares no code with the standings."""

import random
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.cellar import Period, Ranking
from bot.servers.service import ServerSettings

ZONE = ZoneInfo("Europe/Rome")
MINUTE, HOUR, DAY = 60, 3600, 86_400
ROUNDS = 2


class Year:
    """Every Thursday at 21:00. People stay home, join and never tap, or leave halfway; the bot restarts, or is down."""

    def __init__(self, event, *, people=12, weeks=52, new_season_after=30, seed=1):
        self.event, self.club, self.random = event, event.club, random.Random(seed)
        self.weeks, self.new_season_after = weeks, new_season_after
        members = self.club.members
        members += [self.club.member(f"Guest {number}") for number in range(len(members), people)]
        self.people = members[:people]
        self.season, self.thin_weeks = 1, 0
        self.totals = defaultdict(Counter)  # by season, of (what, user id)
        self.done, self.findings = Counter(), []

    async def run(self):
        club = self.club
        await club.app.servers.save(club.guild.id, ServerSettings(time_zone=str(ZONE)))
        today = datetime.fromtimestamp(club.now(), ZONE).replace(hour=21, minute=0, second=0, microsecond=0)
        first = today + timedelta((3 - today.weekday()) % 7)
        options = {"rounds": ROUNDS, "deals": 1, "level": "easy"}
        await club.room.slash(self.people[0], "tournament", starts_in="giovedì 21:00", repeat=True, **options)
        for week in range(self.weeks):
            if week == self.new_season_after:
                await club.room.slash(club.owner, "tressette-admin season")
                await club.room.press(club.owner, "Confirm")
                self.season += 1
            start = first + timedelta(weeks=week)  # which is by the wall clock
            self.done["changes of the clocks"] += week > 0 and start.utcoffset() != (start - timedelta(7)).utcoffset()
            await self._week(start.timestamp())

    async def complaints(self):
        """Every total that the bot shows or exports, against the recount."""
        app, guild_id, found = self.club.app, self.club.guild.id, list(self.findings)
        ever, exported = sum(self.totals.values(), Counter()), defaultdict(Counter)
        for row in (await app.cellar.evenings.about_server(guild_id))["evening-table"]:
            for what, column in (("points", "points"), ("played", "evenings_played"), ("won", "evenings_won")):
                exported[row["season"]][what, int(row["user_id"])] = row[column]
        for season, totals in self.totals.items():
            if +exported[season] != +Counter({key: count for key, count in totals.items() if key[0] != "bottles"}):
                found.append(f"the export of season {season}")
            points = {each.name: totals["points", each.id] for each in self.people}
            leaders = {name for name, count in points.items() if count == max(points.values())}
            if season < self.season and set((await app.cellar.season(guild_id, season)).regulars) != leaders:
                found.append(f"the leaders of season {season}")
        for period, totals in ((Period.SEASON, self.totals[self.season]), (Period.ALL_TIME, ever)):
            for each in self.people:
                line = (await app.cellar.evenings.board(guild_id, each.id, Ranking(period))).own
                shelf = (await app.cellar.board(guild_id, each.id, Ranking(period))).own
                shown = (
                    *((line.points, line.played, line.won) if line else (0, 0, 0)),
                    shelf.shelf.bottles if shelf else 0,
                )
                if shown != (
                    counted := tuple(totals[what, each.id] for what in ("points", "played", "won", "bottles"))
                ):
                    found.append(f"{each.name}, {period}: {shown}, not {counted}")
                stats = await app.cellar.stats(guild_id, each.id, each.id)
                if (stats and (stats.season_evenings if period is Period.SEASON else stats.all_evenings)) != line:
                    found.append(f"{each.name}, {period}: their stats")
                self.done["totals compared"] += len(counted)
        return found

    async def _week(self, start):
        club, event, chance = self.club, self.event, self.random.random
        await self._wait_until(start - 2 * DAY)
        is_thin = self.thin_weeks < 2 and chance() < 0.08
        entrants = self.people[:2] if is_thin else [each for each in self.people if chance() < 0.7]
        entrants = entrants if is_thin or len(entrants) >= 3 else self.people[:3]
        for each in entrants:
            await event.press(each, "tjoin")
        if chance() < 0.06:
            await self._restart(start + self.random.uniform(1, 30) * HOUR - club.now(), "weeks down")
            return self._expect_tables(start, none=True)
        if chance() < 0.3:
            await self._restart(self.random.uniform(0, DAY), "restarts")
        await self._wait_until(start - MINUTE)
        self._expect_tables(start, none=True)
        await self._wait_until(start + 1)
        self._expect_tables(start, none=is_thin)
        self.thin_weeks = self.thin_weeks + 1 if is_thin else 0
        self.done["thin weeks" if is_thin else "evenings"] += 1
        return None if is_thin else await self._evening(entrants)

    async def _evening(self, entrants):
        event, staying = self.event, list(entrants)
        absent = [each for each in entrants[3:] if self.random.random() < 0.08]
        merit = dict.fromkeys(entrants, (0, 0))  # points, and rounds won
        for number in range(ROUNDS):
            if self.random.random() < 0.1:
                await self._restart(30, "restarts in play")
            rooms = [each for each in event.threads() if each.live]
            seated = {room.live: event.players(room) for room in rooms}
            if sorted(each.id for players in seated.values() for each in players) != sorted(e.id for e in staying):
                self.findings.append(f"the wrong people were seated in round {number + 1}, at {self.club.now()}")
            for players in seated.values():
                if number and len(staying) > 3 and len(players) > 1 and self.random.random() < 0.1:
                    await event.press(players[0], "tleave")
                    await self.club.room.press(players[0], "Confirm")
                    staying.remove(players.pop(0))
                    self.done["walked out"] += 1
            await event.play(*rooms, absent=absent)
            for table, players in seated.items():
                score = table.session.game.score
                for each in players:
                    side = table.session.player(each.id).seat % 2
                    points, won = merit[each]
                    merit[each] = points + score[side], won + (score[side] >= score[1 - side])
                self.done["games"] += 1
            staying = [each for each in staying if each not in absent]
        self.done["no-shows"] += len(absent)
        prizes = (3, 2, 1) if len(staying) >= 8 else (1,) if len(staying) >= 4 else ()
        for each in staying:
            above = sum(merit[other] > merit[each] for other in staying)
            below = sum(merit[other] < merit[each] for other in staying)
            earned = {"points": 1 + below, "played": 1, "won": not above, "bottles": sum(prizes[above : above + 1])}
            self.totals[self.season].update({(what, each.id): int(count) for what, count in earned.items()})

    def _expect_tables(self, start, *, none):
        if any(room.live for room in self.event.threads()) == none:
            when = datetime.fromtimestamp(self.club.now(), ZONE)
            self.findings.append(f"{'tables' if none else 'no table'} at {when}, for the start at {start}")

    async def _wait_until(self, moment):
        while (left := moment - self.club.now()) > 0:
            await self.club.wait(min(left, 2 * DAY))

    async def _restart(self, down_for, kind):
        await self.club.restart(down_for)
        self.done[kind] += 1
