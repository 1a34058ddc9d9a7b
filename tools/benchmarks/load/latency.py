"""One table, with no added latency. The bots take turns, tap by tap, so that all meet the same noise."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from statistics import mean, median

from tests.harness.loopback import Loopback
from tests.harness.party import Party
from tests.harness.process import ROOT, BotProcess, until
from tools.benchmarks.load.figures import spread
from tools.benchmarks.load.stopwatch import Stopwatch

REST = 0.06  # seconds without a request after each tap, so that no tap pays for the one before
STEPS = ("answer", "next hand", "own new picture")
GIVE_UP = 5  # seconds, after which whatever has not come counts as never


async def latency(folder, taps, against):
    checkouts = {"this checkout": ROOT} | ({"the other": against} if against else {})
    async with AsyncExitStack() as stack:

        async def start(name, **options):
            discord = await stack.enter_async_context(Loopback(rate_limits=False))
            await stack.enter_async_context(BotProcess(discord, folder / name, **options))
            return discord

        floor = await start("floor", program=("-m", "tools.benchmarks.load.floor"))
        runners = [
            Runner(name, await start(f"bot{number}", checkout=checkout, card_emoji=True), floor)
            for number, (name, checkout) in enumerate(checkouts.items())
        ]
        await until(lambda: all(len(runner.discord.emoji) >= 40 for runner in runners))
        for _ in range(taps):
            for runner in runners:
                await runner.tap()
    for runner in runners:
        runner.describe()
    if against:
        for name, ours, theirs in zip(STEPS, *(runner.times() for runner in runners), strict=True):
            print(f"tap to {name}: {median(ours) / median(theirs):.2f} of the other's time")


@dataclass
class Runner:
    """Plays at one bot, and has the floor repeat each of its answers."""

    name: str
    discord: Loopback
    floor: Loopback
    watch: Stopwatch | None = None
    laps: list = field(default_factory=list)
    echoes: list = field(default_factory=list)  # the floor's times
    uploads: list = field(default_factory=list)  # the bytes that went with each answer

    async def tap(self):
        party = await self._party()
        user = party.on_turn
        had = party.panels[user].files
        self.laps.append(lap := self.watch.move(user))
        await until(lambda: lap.is_passed_on or lap.click.age > GIVE_UP)
        await self.discord.quiet(REST)
        if shown := lap.click.shown:
            self.uploads.append(sum(len(file.data) for file in shown.files if file not in had))
            self.floor.emoji |= self.discord.emoji
            same = replace(shown, channel=next(iter(self.floor.channels.values()), None) or self.floor.channel())
            echo = self.floor.click(shown.viewer, same, str(self.uploads[-1]))
            assert await echo.answered()
            self.echoes.append(echo.answered_at - echo.made_at)
            await asyncio.sleep(REST / 3)

    def times(self):
        return (
            [lap.answer for lap in self.laps],
            [lap.hand for lap in self.laps if lap.hand is not None],
            [lap.pictures[lap.click.user] for lap in self.laps if lap.click.user in lap.pictures],
        )

    def describe(self):
        print(f"{self.name}, whose answers upload a mean of {mean(self.uploads) / 1000:.0f} kB:")
        print(f"  the floor: {spread(self.echoes)}")
        for name, times in zip(STEPS, self.times(), strict=True):
            print(f"  tap to {name}: {spread(times)}; {median(times) / median(self.echoes):.2f} times the floor")

    async def _party(self):
        """The table at which somebody is on turn, which is a new one when the game is over."""
        party = self.watch and self.watch.party
        if party is None or (await party.sees(lambda: party.on_turn or party.closing) and party.closing):
            party = await Party(self.discord, seed=len(self.laps)).deal()
            self.watch = Stopwatch(party)
            await self.discord.quiet(REST)
        return party
