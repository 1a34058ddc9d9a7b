"""How long the exact solver takes over whole deals: `uv run python -m tools.benchmarks.solver`.

One solver takes every deal, as in the worker. Its proofs do not help with a new deal, but its record of which cards to
try first does; --fresh gives each deal a new one.
"""

import argparse
import random
import statistics
import time

from bot.computer.kernels.solver import Solver
from bot.computer.states import actual
from bot.engine import PACK, Game


def solve_a_deal(solver: Solver, rng: random.Random) -> float:
    """Milliseconds of CPU."""
    game = Game.new().deal(tuple(rng.sample(PACK, len(PACK))))
    position = actual(game)[0]
    started = time.process_time()
    solver.points(position)
    return 1000 * (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--fresh", action="store_true")
    options = parser.parse_args()
    rng, solver = random.Random(options.seed), Solver()
    solve_a_deal(solver, rng)  # compiles
    times = [solve_a_deal(Solver() if options.fresh else solver, rng) for _ in range(options.deals)]
    print(
        f"{options.deals} deals: median {statistics.median(times):.0f} ms, mean {statistics.mean(times):.0f} ms, ",
        end="",
    )
    print(f"longest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
