"""The stored totals always equal totals recounted from the games."""

import asyncio
import random
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from itertools import combinations, permutations

import pytest

from bot.cellar import recount
from bot.text.refusal import Refusal
from tests.harness.games import RECORDS, replayed
from tests.harness.outcomes import ANNA, BRUNO, CARLA, DAY, MANAGER, PEOPLE, SERVER, Vault, outcome, store

GAMES = [replayed(path.stem) for path in sorted(RECORDS.glob("*.json")) if "refuse" not in path.stem]


class Ledger:
    """Everything that has happened, in plain lists, and each total counted from scratch."""

    def __init__(self):
        self.season = 1
        self.games = {}  # id: (outcome, season)
        self.voids = {}  # action: game id
        self.adjustments = {}  # action: (user id, bottles, kind, season, moment)
        self.erased = set()

    @property
    def standing(self):
        return [each for game_id, each in self.games.items() if game_id not in self.voids.values()]

    @property
    def counted(self):
        return [each for each in self.standing if not each[0].setup.rules.deals]

    def tallies(self):
        gains = [((user,), bottles, True, *when) for user, bottles, *when in self.adjustments.values()]
        for closed, season in self.counted:
            game, winners = closed.record.game, [each for each in closed.participants if each.won]
            pairs = [pair for pair in combinations(winners, 2) if side(game, pair[0]) == side(game, pair[1])]
            for owners in (*((each,) for each in winners), *pairs):
                users = tuple(each.user_id for each in owners)
                gains.append((users, game.result.bottles, closed.ranked, game.variant.name, season, closed.ended_at))
        tallies = Counter()
        for users, bottles, ranked, kind, season, moment in gains:
            if len(users) == 2 or users[0] not in self.erased:
                for period in ("all", str(season), f"{datetime.fromtimestamp(moment, UTC):%Y-%m}"):
                    for which in ("all", kind):
                        tallies[frozenset(users), period, which, ranked] += bottles
        return tallies

    def careers(self):
        careers = Counter()
        for closed, _ in self.counted:
            game = closed.record.game
            deals = [deal for deal in game.deals if deal.is_played_out]
            for each in closed.participants if game.result or deals else ():
                key = each.user_id, game.variant.name
                careers[*key, {True: "won", False: "lost", None: "unfinished"}[each.won]] += 1
                careers[*key, "deals"] += len(deals)
                careers[*key, "points"] += sum(deal.settlement.points[side(game, each)] for deal in deals)
                careers[*key, "declarations"] += sum(
                    said.seat == each.seat for deal in game.deals for said in deal.declarations
                )
                if each.won and game.result.win != "game":
                    careers[*key, game.result.win.value] += 1
        return careers

    def meetings(self):
        meetings = Counter()
        for closed, _ in self.counted:
            game = closed.record.game
            for one, other in permutations(closed.participants if game.result else (), 2):
                key = one.user_id, other.user_id
                if side(game, one) == side(game, other):
                    meetings[*key, "together"] += 1
                    meetings[*key, "won_together"] += one.won and other.won
                elif one.won != other.won:
                    meetings[*key, "beat" if one.won else "lost_to"] += 1
        return meetings


def side(game, participant):
    return next(index for index, seats in enumerate(game.sides) if participant.seat in seats)


def nonzero(counts):
    return {key: count for key, count in counts.items() if count}


async def assert_totals_agree(vault, ledger, users):
    read = vault.database.read
    users |= dict(await read("SELECT id, user_id FROM members WHERE user_id IS NOT NULL"))
    tallies = {}
    for *owners, period, kind, bottles, casual in await read(
        "SELECT member, partner, period, kind, bottles, casual FROM tallies"
    ):
        assert bottles or casual
        key = frozenset(users[owner] for owner in owners if owner), period, kind
        tallies |= {(*key, True): bottles, (*key, False): casual}
    assert nonzero(tallies) == nonzero(ledger.tallies())
    columns = "won lost unfinished deals points declarations cappotto stramazzo cappottone".split()  # noqa: SIM905
    careers = {
        (users[member], kind, column): count
        for member, kind, *counts in await read(f"SELECT member, kind, {', '.join(columns)} FROM careers")
        for column, count in zip(columns, counts, strict=True)
    }
    assert nonzero(careers) == nonzero(ledger.careers())
    meetings = {
        (users[member], users[other], column): count
        for member, other, *counts in await read("SELECT * FROM meetings")
        for column, count in zip(("together", "won_together", "beat", "lost_to"), counts, strict=True)
    }
    assert nonzero(meetings) == nonzero(ledger.meetings())


async def assert_form_is_as_if_never_played(vault, standing):
    """Ratings and streaks equal those of a fresh cellar that was given only the games that stand."""
    fresh = Vault(vault.path.with_name("fresh.db"))
    await fresh.open()
    try:
        for closed in standing:
            await store(fresh.database, fresh.cellar, closed)
        sql = "SELECT id, seat, streak, mu, sigma FROM results JOIN games ON game = number WHERE NOT games.voided"
        assert set(await vault.database.read(sql)) == set(await fresh.database.read(sql))
    finally:
        await fresh.database.close()


async def something_happens(rng, vault, ledger):
    people = [person for person in PEOPLE[:-1] if person.id not in ledger.erased]
    deed = rng.choices(["game", "void", "adjust", "undo", "season", "erase"], [24, 5, 4, 4, 1, 2])[0]
    if deed == "void" and ledger.standing:
        game_id = rng.choice(ledger.standing)[0].game_id
        ledger.voids[(await vault.void(game_id)).id] = game_id
    elif deed == "adjust":
        person, bottles, kind = rng.choice(people), rng.choice([-1, 1, 3]), rng.choice(["due", "tressette"])
        with suppress(Refusal):
            action = await vault.adjust(person, bottles, kind=kind)
            ledger.adjustments[action.id] = (person.id, bottles, kind, ledger.season, vault.now)
    elif deed == "undo" and (done := [*ledger.voids, *ledger.adjustments]):
        action = await vault.moderation.undo(SERVER, MANAGER, rng.choice(done))
        (ledger.voids if action.game_id else ledger.adjustments).pop(action.id)
    elif deed == "season":
        await vault.close_season()
        ledger.season += 1
    elif deed == "erase" and len(people) > 5:
        ledger.erased.add(erased := rng.choice(people).id)
        await vault.cellar.erase(erased)
    else:
        game = rng.choice(GAMES)
        seated = rng.sample([*people, None, None], game.seats)
        closed = outcome(f"g{len(ledger.games)}", game, seated, at=vault.now, left=[rng.randrange(12)])
        await store(vault.database, vault.cellar, closed)
        ledger.games[closed.game_id] = closed, ledger.season


@pytest.mark.parametrize("seed", range(2))
async def test_totals_equal_a_recount_through_voids_erasures_seasons_and_a_rebuild(vault, seed, monkeypatch):
    monkeypatch.setattr(recount, "GAMES_A_STEP", 7)
    rng, ledger, users = random.Random(seed), Ledger(), {}
    for _ in range(90):
        vault.now += DAY
        await something_happens(rng, vault, ledger)
        await assert_totals_agree(vault, ledger, users)
        if rng.random() < 0.3:
            await recount.step(vault.database, SERVER)
    assert ledger.erased
    assert ledger.voids
    await vault.moderation.recount()
    await assert_form_is_as_if_never_played(vault, [closed for closed, _ in ledger.standing])

    form = await vault.database.read("SELECT streak, mu, sigma FROM results WHERE NOT voided")
    for damage in (
        "UPDATE tallies SET bottles = 99",
        "DELETE FROM careers",
        "UPDATE meetings SET beat = 9",
        "UPDATE results SET streak = 9, mu = mu + 1, voided = 0",
    ):
        await vault.database.write(damage)
    assert await vault.cellar.rebuild() == len(ledger.games)
    await assert_totals_agree(vault, ledger, users)
    assert await vault.database.read("SELECT streak, mu, sigma FROM results WHERE NOT voided") == form


async def test_a_recount_survives_being_killed_and_games_and_voids_that_arrive_meanwhile(vault, monkeypatch):
    monkeypatch.setattr(recount, "GAMES_A_STEP", 2)
    rng = random.Random(4)
    games = [outcome(f"g{n}", replayed("family-due"), rng.sample([ANNA, BRUNO, CARLA], 2)) for n in range(30)]
    for closed in games[:20]:
        await store(vault.database, vault.cellar, closed)
    await vault.void("g3")
    recounting = asyncio.create_task(vault.moderation.recount())
    await store(vault.database, vault.cellar, games[20])
    await vault.void("g0")
    await store(vault.database, vault.cellar, games[21])
    recounting.cancel()
    await asyncio.gather(recounting, return_exceptions=True)
    await vault.restart()
    assert (await vault.stats(ANNA)).is_recounting

    async def play_on():
        for closed in games[22:]:
            await store(vault.database, vault.cellar, closed)

    await asyncio.gather(vault.moderation.recount(), play_on())
    assert not (await vault.stats(ANNA)).is_recounting
    await assert_form_is_as_if_never_played(vault, [each for each in games if each.game_id not in ("g0", "g3")])
