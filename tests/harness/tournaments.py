"""A whole tournament on the loopback Discord, by people who press only what they see, and the audit of it."""

import asyncio
import re
import time
from collections import Counter

from tests.harness import audit
from tests.harness.loopback import User
from tests.harness.party import SECOND_TRY, Party
from tests.harness.process import until

# The options, how many people enter, and how many games that makes.
EVERY_FORMAT = (
    ({"rounds": 3, "deals": 1}, 9, 9),
    ({"format": "cup"}, 6, 2),
    ({"format": "league", "game": "due"}, 4, 6),
)


class Entrants:
    """Keywords are the options of `/tressette tournament`. The first of the people organises it."""

    def __init__(self, discord, people, **options):
        self.discord, self.channel = discord, discord.channel()
        self.users = [User(f"Player {number}") for number in range(1, people + 1)]
        self.options = {"level": "easy"} | options
        self.parties = []  # one for each thread, whose users are known once they have been called
        discord.thread_watchers.append(self._see_thread)

    def public(self, action):
        return [each for each in self.discord.seen_by(None, self.channel) if each.enabled(action)]

    @property
    def results(self):
        """The messages that announce the winners."""
        return [each for each in self.public("tall") if each.content]

    async def sign_up(self):
        organiser = self.users[0]
        while not self.public("tstart"):
            await self.discord.command(organiser, self.channel, "tressette tournament", **self.options).answered()
            await within(SECOND_TRY, lambda: self.public("tstart"))
        await asyncio.gather(*map(self._join, self.users))

    async def start(self):
        while not self.parties:
            if boards := self.public("tstart"):
                await self._press(self.users[0], boards[-1], "tstart")
            await within(SECOND_TRY, lambda: self.parties)

    def called(self):
        """The parties whose players have been mentioned since the last call."""
        for party in (each for each in self.parties if not each.users):
            notices = [each.content for each in self.discord.seen_by(None, party.channel) if "<#" in each.content]
            named = {int(each) for each in re.findall(r"<@(\d+)>", "".join(notices))}
            party.users = [user for user in self.users if user.id in named]
            if party.users:
                yield party

    async def get_ready(self, party):
        """Press Ready, if the match waits for that, until it is dealt."""
        while not (party.table or party.closing):
            for user in party.users:
                if notices := party.public("tready"):
                    await self._press(user, notices[0], "tready")
            await party.sees(lambda: party.table or party.closing, SECOND_TRY)

    async def try_to_join(self, user, board):
        tap = await self._press(user, board, "tjoin") if board.enabled("tjoin") else None
        return bool(tap) and "have joined" in tap.shown.text

    async def _join(self, user):
        while True:
            if (boards := self.public("tjoin")) and await self.try_to_join(user, boards[-1]):
                return
            await asyncio.sleep(0.5)

    async def _press(self, user, message, action):
        tap = self.discord.click(user, message, message.enabled(action)[0])
        return tap if await tap.answered() else None

    def _see_thread(self, thread):
        if thread.parent is self.channel:
            party = Party(self.discord, [], channel=thread, seed=len(self.parties))
            party.options["game"] = self.options.get("game", "tressette")
            self.parties.append(party)


def tournaments(formats=EVERY_FORMAT):
    """Extras for `Chaos`: a lane for each format, which runs one tournament after another until the kills are over."""

    def lane(options, people, games):
        async def run(chaos):
            while True:
                entrants = Entrants(chaos.discord, people, **options)
                await _run(chaos, entrants)
                if chaos.stuck:
                    return
                chaos.done["tournaments"] += 1
                if "format" not in options:
                    earned = earnings(party for party in entrants.parties if party.closing)
                    chaos.prizes += Counter({user.id: bottles for user, (_, bottles) in earned.items()})
                chaos.findings.setdefault("tournaments run wrongly", []).extend(complaints(chaos.bot, entrants, games))
                if chaos.done["kills"] >= chaos.kills:
                    return

        return run

    return tuple(lane(*each) for each in formats)


async def _run(chaos, entrants):
    async def play(party):
        await entrants.get_ready(party)
        await chaos.play(party, is_started=True)

    await entrants.sign_up()
    await entrants.start()
    async with asyncio.TaskGroup() as tables:
        playing, idle_since = [], time.monotonic()
        while not (entrants.results or chaos.stuck):
            playing += [tables.create_task(play(party)) for party in entrants.called()]
            if any(party in chaos.played and not party.closing for party in entrants.parties):
                idle_since = time.monotonic()
            elif time.monotonic() > idle_since + chaos.stuck_after:
                chaos.stuck.append(audit.describe(chaos.bot, entrants.channel, "dealt its tournament nothing more"))
            await asyncio.sleep(0.1)
        for task in playing if chaos.stuck else ():
            task.cancel()


def complaints(bot, entrants, games):
    """Each table must have been opened once, and the tournament won once."""
    guild = entrants.channel.guild_id
    counts = {
        "games": "SELECT count(*) FROM games JOIN cellars ON cellar = cellars.id WHERE guild_id = ?",
        "open tables": "SELECT count(*) FROM tables WHERE is_open AND guild_id = ?",
        "titles": "SELECT count(*) FROM titles JOIN cellars ON cellar = cellars.id WHERE guild_id = ?",
    }
    found = {name: bot.query(sql.replace("?", str(guild)))[0][0] for name, sql in counts.items()}
    found["threads with players"] = sum(bool(party.users) for party in entrants.parties)
    expected = {"games": games, "open tables": 0, "titles": 1, "threads with players": games}
    return [
        f"server {guild} has {found[name]} {name}, not {count}"
        for name, count in expected.items()
        if found[name] != count
    ]


def earnings(parties):
    """Each person's points for the season and bottles, by the records of an evening that all played throughout."""
    points, wins = Counter(), Counter()
    for party in parties:
        game, names = party.record.game, party.record.names
        for user in party.users:
            seat = names.index(user.name)
            points[user] += game.score[seat % len(game.score)]
            wins[user] += seat in game.result.winners
    merits = {user: (points[user], wins[user]) for user in points}
    prizes = (3, 2, 1) if len(merits) >= 8 else (1,) if len(merits) >= 4 else ()
    earned = {}
    for user, own in merits.items():
        above, below = sum(each > own for each in merits.values()), sum(each < own for each in merits.values())
        earned[user] = 1 + below, sum(prizes[above : above + 1])
    return earned


async def within(seconds, condition):
    began = time.monotonic()
    await until(lambda: condition() or time.monotonic() > began + seconds)
