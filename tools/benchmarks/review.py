"""Time a review, and count the mistakes that it finds at each level: `uv run python -m tools.benchmarks.review`."""

import argparse
import random
import statistics
import time

from bot.computer import Level, choose, coach, review_deal
from bot.engine import PACK, Game


def played_deal(levels: list[Level], rng: random.Random) -> Game:
    game = Game.new().deal(tuple(rng.sample(PACK, len(PACK))))
    while game.turn is not None:
        game = game.apply(choose(game.view(game.turn), levels[game.turn], rng.getrandbits(64)))
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    rng, times = random.Random(options.seed), []
    costs: dict[Level, list[float]] = {level: [] for level in Level}
    coach.warm_up()
    for _ in range(options.deals):
        levels = rng.sample([*Level, Level.MEDIUM], 4)
        game = played_deal(levels, rng)
        started = time.process_time()
        review = review_deal(game, 1)
        times.append(time.process_time() - started)
        for choice in review.choices:
            costs[levels[choice.seat]].append(choice.cost)
    print(f"{options.deals} deals: median {statistics.median(times):.1f} s of CPU, longest {max(times):.1f} s")
    for level, each in costs.items():
        print(f"{level}: {sum(map(bool, each))} mistakes in {len(each)} choices")


if __name__ == "__main__":
    main()
