"""Time reviews and hints, and count the mistakes found at each level: `uv run python -m tools.benchmarks.review`."""

import argparse
import random
import statistics
import time

from bot.computer import Level, choose, coach, review_deal
from bot.engine import PACK, VARIANTS, Game


def played_deal(name: str, levels: list[Level], rng: random.Random) -> Game:
    """A deal that was played out, and not thrown in."""
    while True:
        game = Game.new(name, len(levels)).deal(tuple(rng.sample(PACK, len(PACK))))
        while game.turn is not None:
            game = game.apply(choose(game.view(game.turn), levels[game.turn], rng.getrandbits(64)))
        if game.deals[0].is_played_out:
            return game


def hint_seconds(game: Game) -> float:
    """For the reason of the first move, which has the most to be compared with."""
    position, move = next(game.history(1))
    started = time.process_time()
    coach.justify(position.view(position.turn), move)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=5, help="of each game")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    costs: dict[Level, list[float]] = {level: [] for level in Level}
    coach.warm_up()
    for name, variant in VARIANTS.items():
        times, hints = [], []
        for _ in range(options.deals):
            levels = rng.sample([*Level, *Level], variant.seat_counts[0])
            game = played_deal(name, levels, rng)
            started = time.process_time()
            review = review_deal(game, 1)
            times.append(time.process_time() - started)
            hints.append(hint_seconds(game))
            for choice in review.choices:
                costs[levels[choice.seat]].append(choice.cost)
        print(
            f"{name}, {options.deals} deals: median {statistics.median(times):.1f} s of CPU, "
            f"longest {max(times):.1f} s; a hint's reason {statistics.median(hints):.2f} s"
        )
    for level, each in costs.items():
        print(f"{level}: {sum(map(bool, each))} mistakes in {len(each)} choices")


if __name__ == "__main__":
    main()
