"""One table, with no added latency. The floor repeats each of the bot's answers, so both meet the same noise."""

import asyncio
from dataclasses import replace
from statistics import mean, median

from tests.harness.loopback import Loopback
from tests.harness.party import Party
from tests.harness.process import BotProcess, until
from tools.benchmarks.load.figures import megabytes, spread
from tools.benchmarks.load.stopwatch import Stopwatch

REST = 0.06  # seconds after each click's work is done, so that no click pays for the one before
GIVE_UP = 5  # seconds, after which whatever has not come counts as never


async def latency(folder, clicks):
    laps, floor = [], []
    async with (
        Loopback(rate_limits=False) as discord,
        Loopback(rate_limits=False) as bare,
        BotProcess(discord, folder / "bot", card_emoji=True),
        BotProcess(bare, folder / "floor", program=("-m", "tools.benchmarks.load.floor")) as floor_bot,
    ):
        await until(lambda: len(discord.emoji) == 40)
        bare.emoji, bare_channel = discord.emoji, bare.channel()
        while len(laps) < clicks:
            party = await Party(discord, seed=len(laps)).deal()
            stopwatch = Stopwatch(party)
            while len(laps) < clicks and await party.sees(lambda party=party: party.on_turn or party.closing):
                await asyncio.sleep(REST)
                if party.closing:
                    break
                laps.append(stopwatch.move(party.on_turn))
                await until(lambda: laps[-1].is_complete or laps[-1].click.age > GIVE_UP)
                await asyncio.sleep(REST)
                if shown := laps[-1].click.shown:
                    floor.append(await _echo(bare, replace(shown, channel=bare_channel)))
        floor_size = megabytes(floor_bot)
    answers, hands = [lap.answer for lap in laps], [lap.hand for lap in laps if lap.hand is not None]
    print(f"floor: {spread(floor)}, {floor_size:.0f} MB")
    pictures = [len(file.data) for lap in laps if lap.click.shown for file in lap.click.shown.files]
    print(f"mean picture: {mean(pictures) / 1000:.0f} kB")
    print(f"click to answer: {spread(answers)}; {median(answers) / median(floor):.2f} times the floor")
    print(f"click to next hand: {spread(hands)}; {median(hands) / median(floor):.2f} times the floor")


async def _echo(bare, message):
    click = bare.click(message.viewer, message, str(sum(len(file.data) for file in message.files)))
    assert await click.answered()
    return click.answered_at - click.made_at
