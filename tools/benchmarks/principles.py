"""How often the expert keeps to each principle, in each game: `uv run python -m tools.benchmarks.principles`."""

import argparse
import random
from statistics import fmean

from bot.computer.findings import option_of, options_of
from bot.computer.players import search
from bot.engine import VARIANTS
from bot.learn.position import Position
from bot.learn.principles import PRINCIPLES
from tests.harness.matches import PLAYERS, play_deal


def trials(name: str, positions: int, deals: int, seed: int) -> dict[str, list[tuple[bool, float]]]:
    """For each principle, in each position: whether the expert kept to it, and the chance that any choice would."""
    rng, variant = random.Random(seed), VARIANTS[name]
    tried: dict[str, list[tuple[bool, float]]] = {key: [] for key, each in PRINCIPLES.items() if each.holds_in(variant)}
    for number in range(deals):
        if not (wanted := [PRINCIPLES[key] for key in tried if len(tried[key]) < positions]):
            break
        # The network alone plays the deals, which is quick. The expert is asked only where a principle applies.
        game = play_deal(name, [PLAYERS["policy"]] * variant.seat_counts[0], f"{seed} {number}")
        for before, _ in game.history(1):
            view = before.view(before.turn)
            position = Position(view)
            if advised := {each.key: advice for each in wanted if (advice := each.advice(position))}:
                chosen = option_of(search(view, rng.getrandbits(64)))
                for key, advice in advised.items():
                    tried[key].append((chosen in advice, len(advice) / len(options_of(view))))
    return tried


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=list(VARIANTS), default=list(VARIANTS))
    parser.add_argument("--positions", type=int, default=200, help="for each principle in each game")
    parser.add_argument("--deals", type=int, default=1000, help="in which they are sought, at most")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    for name in options.games:
        for key, tried in trials(name, options.positions, options.deals, options.seed).items():
            kept, chance = zip(*tried, strict=True) if tried else ((0,), (0,))
            figures = f"{fmean(kept):.0%} of {len(tried)}; at random {fmean(chance):.0%}"
            print(f"{name}, {PRINCIPLES[key].name}: {figures}", flush=True)


if __name__ == "__main__":
    main()
