"""Many tables at once, under Discord's rate limits."""

import asyncio
import time
from collections import Counter
from random import Random

from tests.harness import audit
from tests.harness.loopback import Loopback
from tests.harness.party import Party
from tests.harness.process import BotProcess, until
from tools.benchmarks.load.figures import cpu_seconds, megabytes, spread
from tools.benchmarks.load.seeding import seed_tables
from tools.benchmarks.load.stopwatch import Stopwatch

MOVE_SECONDS = 5
WARM_UP, DRAIN = 10, 30  # seconds of play before the clock starts; the longest wait for messages after it stops
ARRIVALS_A_SECOND = 60


async def crowd(folder, tables, seconds):
    async with Loopback() as discord:
        bot = BotProcess(discord, folder, pace=1.5, card_emoji=True)
        parties = await seed_tables(discord, bot.database, tables)
        async with bot:
            await _take_seats(parties)
            await until(lambda: len(discord.emoji) == 40)
            watches = []
            begins = time.monotonic() + WARM_UP
            playing = asyncio.gather(*(_keep_playing(party, begins + seconds, watches) for party in parties))
            await asyncio.sleep(WARM_UP)
            discord.requests.clear()
            cpu, own_cpu, sizes = cpu_seconds(bot), time.process_time(), []
            while time.monotonic() < begins + seconds:
                await asyncio.sleep(min(1, begins + seconds - time.monotonic()))
                sizes.append(megabytes(bot))
            cpu, own_cpu, requests = cpu_seconds(bot) - cpu, time.process_time() - own_cpu, discord.requests.copy()
            await playing
            laps = [lap for watch in watches for lap in watch.laps if lap.click.made_at >= begins]
            while time.monotonic() < begins + seconds + DRAIN and not all(lap.is_complete for lap in laps):  # noqa: ASYNC110
                await asyncio.sleep(0.5)
            lost = sum(_moves_missing(bot, watch.party) for watch in watches)
    print(f"{tables} tables, {len(laps) / seconds:.1f} moves a second; answered moves not stored: {lost}")
    print(f"click to answer: {spread([lap.answer for lap in laps])}")
    print(f"click to next hand: {spread([lap.hand for lap in laps if lap.hand is not None])}")
    print(f"click to table: {spread([lap.table for lap in laps])}")
    _describe_requests(requests, len(laps))
    _describe_pictures(laps)
    print(f"memory at its highest: {max(sizes):.0f} MB")
    print(f"CPU: {cpu / seconds:.0%} of a core, {1000 * cpu / len(laps):.1f} ms a move; server {own_cpu / seconds:.0%}")


async def restart(folder, tables):
    """From launch, somebody presses My hand ten times a second, each at another table, until all are redrawn."""
    async with Loopback() as discord:
        bot = BotProcess(discord, folder, pace=1.5, card_emoji=True, search=True)
        parties = await seed_tables(discord, bot.database, tables)
        launched, clicks, random = time.monotonic(), [], Random(1)
        await bot.launch()
        try:
            stale = list(parties)
            while stale and time.monotonic() < launched + tables / 5 + 60:
                party = random.choice(parties)
                clicks.append(party.press(random.choice(party.users), party.table, "hand"))
                await asyncio.sleep(0.1)
                if len(clicks) % 10 == 0:
                    stale = [party for party in stale if not party.table.text]
            seconds, size = time.monotonic() - launched, megabytes(bot)
            await clicks[-1].answered()
        finally:
            await bot.terminate()
    first = next(number for number, click in enumerate(clicks) if click.answer)
    print(f"{tables} open tables: first click answered {clicks[first].answered_at - launched:.1f} s after launch")
    waits = [click.answered_at - click.made_at if click.answer else float("inf") for click in clicks[first:]]
    print(f"click to answer from then on: {spread(waits)}")
    print(f"{tables - len(stale)} tables redrawn in {seconds:.0f} s; {size:.0f} MB")
    print(f"busiest second: {discord.limits.peak} requests with the bot's token; 429s: {discord.count(status=429)}")


async def _take_seats(parties):
    async def ask_for_hand(party, user, delay):
        await asyncio.sleep(delay)
        while user not in party.panels:
            await party.press(user, party.table, "hand").answered()

    people = [(party, user) for party in parties for user in party.users]
    await asyncio.gather(*(ask_for_hand(*each, number / ARRIVALS_A_SECOND) for number, each in enumerate(people)))


async def _keep_playing(party, ends, watches):
    """A move on every beat, or as soon after as the hand allows. A finished game is followed by another."""
    beat = time.monotonic() + party.random.uniform(0, MOVE_SECONDS)
    watches.append(watch := Stopwatch(party))
    while beat < ends:
        await asyncio.sleep(beat - time.monotonic())
        await party.sees(lambda party=party: party.on_turn or party.closing, ends - time.monotonic())
        if party.closing:
            party = Party(
                party.discord, party.users, channel=party.discord.channel(party.channel.guild_id), clock="normal"
            )
            watches.append(watch := Stopwatch(await party.start()))
        elif party.on_turn:
            await watch.move(party.on_turn).click.answered()
        beat = max(beat + MOVE_SECONDS, time.monotonic())


def _moves_missing(bot, party):
    if party.closing:
        return len(audit.lost_moves(party))
    sql = "SELECT entry FROM moves JOIN tables ON id = table_id WHERE channel_id = ?"
    answered = Counter(click.data["custom_id"].split(":")[4] for click in party.accepted)
    return (answered - Counter(entry for (entry,) in bot.query(sql, party.channel.id))).total()


def _describe_requests(requests, moves):
    limited = sum(count for (_, status), count in requests.items() if status == 429)
    print(f"requests: {requests.total()}, of which 429: {limited} ({limited / requests.total():.2%})")
    hands, tables = requests["edit_by_token", 200] / moves, requests["edit", 200] / moves
    print(f"redraws a move: {hands:.2f} of 3 other hands, {tables:.2f} of 1 table")


def _describe_pictures(laps):
    answers = [lap.click.shown for lap in laps if lap.click.shown]
    with_cards = [hand for hand in answers if any(each["custom_id"].startswith("play") for each in hand.controls)]
    print(f"answers sent without their picture: {sum(not hand.files for hand in with_cards) / len(with_cards):.1%}")
