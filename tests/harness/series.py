"""A weekly evening in the real process, whose weeks are cut to seconds, and the audit of it."""

import asyncio
import json
import re
import time
from collections import Counter, defaultdict
from itertools import pairwise

from tests.harness import audit
from tests.harness.party import SECOND_TRY
from tests.harness.tournaments import Entrants, earnings, within

EVENINGS = 3  # after which people stay away, so that the series has to stop by itself
SLACK = 3  # seconds from the decision to start until it is stored


class Series:
    """A lane for `Chaos`, whose bot needs this `prelude`. It runs one series after another until the kills are over."""

    def __init__(self, week=30, people=4, **options):
        self.week, self.people = week, people
        self.options = {"game": "marafone", "rounds": 1, "deals": 1, "repeat": True} | options
        self.grace = week / 10

    @property
    def prelude(self):
        return f"""
from datetime import timedelta
from bot.tournament import appointments as a
a.WEEK, a.SIGN_UP_DAYS = timedelta(seconds={self.week}), {self.week * 0.8} / a.DAY
a.REMINDER = a.GRACE = {self.grace}
"""

    async def __call__(self, chaos):
        while not chaos.stuck and (chaos.done["kills"] < chaos.kills or not chaos.done["weeks finished"]):
            entrants = Entrants(chaos.discord, self.people, **self.options)
            found = chaos.findings.setdefault("series run wrongly", [])
            found += await self._run(chaos, entrants)
            weeks = _weeks(chaos.bot, entrants)
            found += [] if chaos.stuck else self.complaints(chaos.bot, entrants, weeks)
            for evening in _earned(entrants).values():
                chaos.prizes += Counter({user.id: bottles for user, (_, bottles) in evening.items()})
            chaos.done.update(["series", *(f"weeks {each['stage']}" for each in weeks)])

    def complaints(self, bot, entrants, weeks):
        """Each week has one evening at most, each evening that was played counts once, and three thin weeks end it."""
        found, earned = [], _earned(entrants)
        for this, following in pairwise([*weeks, {"starts_at": None}]):
            gap = following["starts_at"] and (following["starts_at"] - this["starts_at"]) / self.week
            if this["next_start"] != following["starts_at"] or (gap is not None and (gap < 1 or gap % 1)):
                found.append(f"evening {this['number']} is followed after {gap} weeks")
        stages = "".join(
            {"finished": "F", "never_started": "n", "missed": ""}.get(each["stage"], "?") for each in weeks
        )
        if not re.fullmatch("(n{0,2}F)*nnn", stages):
            found.append(f"its weeks went {[each['stage'] for each in weeks]}")
        sql = """
            SELECT number, user_id, points FROM finishers JOIN titles ON title = titles.id
            JOIN members ON member = members.id JOIN cellars ON titles.cellar = cellars.id WHERE guild_id = ?
        """
        stored = sorted(bot.query(sql, entrants.channel.guild_id))
        counted = sorted(
            (number, user.id, points) for number, each in earned.items() for user, (points, _) in each.items()
        )
        if stored != counted:
            found.append(f"its table has {stored}, not {counted}")
        played = {each["number"] for each in weeks if each["rounds"]}
        if earned.keys() != played or len(entrants.parties) != len(played) * entrants.options["rounds"]:
            found.append(f"evenings {sorted(played)} were played in {[each.channel.name for each in entrants.parties]}")
        return [f"the series of channel {entrants.channel.id}: {each}" for each in found]

    async def _run(self, chaos, entrants):
        """Returns a complaint for each week that began early or late."""
        channel, overdue, untimely = entrants.channel, set(), set()
        while not _weeks(chaos.bot, entrants):
            options = entrants.options | {"starts_in": f"<t:{int(time.time() + self.week)}>"}
            await chaos.discord.command(entrants.users[0], channel, "tressette tournament", **options).answered()
            await within(SECOND_TRY, lambda: _weeks(chaos.bot, entrants))
        async with asyncio.TaskGroup() as group:
            tasks, idle_since, seen = [group.create_task(_keep_joining(chaos, entrants))], time.monotonic(), None
            while not chaos.stuck:
                before, weeks, after = time.time(), _weeks(chaos.bot, entrants), time.time()
                for each in weeks:
                    if not each["rounds"] and each["stage"] != "playing":
                        overdue |= {each["number"]} if before > each["starts_at"] + self.grace + SLACK else set()
                    elif after < each["starts_at"] or each["number"] in overdue:
                        untimely.add(f"evening {each['number']} of channel {channel.id} began early or late")
                if all(each["is_put_away"] for each in weeks) and _has_said_that_it_stops(entrants):
                    break
                tasks += [group.create_task(chaos.play(party, is_started=True)) for party in entrants.called()]
                if weeks != seen or any(party in chaos.played and not party.closing for party in entrants.parties):
                    idle_since, seen = time.monotonic(), weeks
                elif time.monotonic() > idle_since + self.week + chaos.stuck_after:
                    chaos.stuck.append(audit.describe(chaos.bot, channel, "has a series that stands still"))
                await asyncio.sleep(0.3)
            for task in tasks if chaos.stuck else tasks[:1]:
                task.cancel()
        return sorted(untimely)


async def _keep_joining(chaos, entrants):
    """Everybody joins each new sign-up, for as long as there is trouble to play through."""
    joined = set()
    while True:
        played = len(_earned(entrants))
        if played < (EVENINGS if chaos.done["kills"] < chaos.kills else 1):
            for board in entrants.public("tstart")[-1:]:
                button = board.enabled("tjoin")[0]
                waiting = [user for user in entrants.users if (user, button) not in joined]
                answers = await asyncio.gather(*(entrants.try_to_join(user, board) for user in waiting))
                joined |= {(user, button) for user, is_in in zip(waiting, answers, strict=True) if is_in}
        await asyncio.sleep(0.3)


def _weeks(bot, entrants):
    rows = bot.query("SELECT state FROM tournaments WHERE guild_id = ? ORDER BY number", entrants.channel.guild_id)
    return [json.loads(state) for (state,) in rows]


def _earned(entrants):
    """By the number of each evening, which is the end of its threads' names."""
    parties = defaultdict(list)
    for party in (each for each in entrants.parties if each.closing):
        parties[int(party.channel.name.split()[-1])].append(party)
    return {number: earnings(each) for number, each in parties.items()}


def _has_said_that_it_stops(entrants):
    return any("evenings stop here" in each.text for each in entrants.discord.seen_by(None, entrants.channel))
