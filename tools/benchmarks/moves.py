"""The CPU time of the computers' moves in every game: `uv run python -m tools.benchmarks.moves`."""

from __future__ import annotations

import argparse
import statistics
import time
from functools import partial

from bot.computer.expert import warm_up
from bot.engine import VARIANTS, Game, Move
from tests.harness.matches import PLAYERS, play_deal


def timed(player: str, times: list[float], game: Game, seed: int) -> Move:
    """A move, whose milliseconds are noted if there was more than one card or bid to choose from."""
    started = time.process_time()
    move = PLAYERS[player](game, seed)
    if len({getattr(each, "card", each) for each in game.legal_moves()}) > 1:
        times.append(1000 * (time.process_time() - started))
    return move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=4, help="of each game, with one level in every seat")
    options = parser.parse_args()
    warm_up()
    for name, seats in ((name, seats) for name, variant in VARIANTS.items() for seats in sorted(variant.seat_counts)):
        print(f"{name:<13}{seats}", end="")
        for player in ("expert", "policy", "medium"):
            times: list[float] = []
            for number in range(options.deals):
                play_deal(name, [partial(timed, player, times)] * seats, f"moves {number}")
            print(f"   {player}: mean {statistics.fmean(times):5.1f} ms, longest {max(times):4.0f}", end="", flush=True)
        print()


if __name__ == "__main__":
    main()
