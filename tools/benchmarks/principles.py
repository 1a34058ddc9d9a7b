"""How often the expert keeps to each principle: `uv run python -m tools.benchmarks.principles`."""

import argparse
import random
from collections import defaultdict
from statistics import fmean

from bot.computer.findings import option_of, options_of
from bot.computer.players import search
from bot.engine import VARIANTS
from bot.learn.position import Position
from bot.learn.principles import PRINCIPLES
from tests.harness.matches import PLAYERS, play_deal


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=200, help="for each principle")
    parser.add_argument("--deals", type=int, default=1500, help="in which they are sought, at most")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    tried = defaultdict(list)  # whether the expert kept to it, and the chance that a random choice would
    for name, variant in VARIANTS.items():
        # A principle is measured in the first game that it holds in.
        own = [each for key, each in PRINCIPLES.items() if each.holds_in(variant) and key not in tried]
        for number in range(options.deals):
            if not (wanted := [each for each in own if len(tried[each.key]) < options.positions]):
                break
            # The network alone plays the deals, which is quick. The expert is asked only where a principle applies.
            game = play_deal(name, [PLAYERS["policy"]] * variant.seat_counts[0], f"{options.seed} {number}")
            for before, _ in game.history(1):
                view = before.view(before.turn)
                if advised := {each.key: advice for each in wanted if (advice := each.advice(Position(view)))}:
                    chosen = option_of(search(view, rng.getrandbits(64)))
                    for key, advice in advised.items():
                        tried[key].append((chosen in advice, len(advice) / len(options_of(view))))
        for principle in own:
            kept, chance = zip(*tried[principle.key], strict=True)
            print(f"{principle.name} ({name}): {fmean(kept):.0%} of {len(kept)}; at random {fmean(chance):.0%}")


if __name__ == "__main__":
    main()
