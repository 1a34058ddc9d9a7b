"""How strong the four-player computers are: `uv run python -m tools.benchmarks.strength expert baseline --pairs 1000`.

Each pack is played twice with the sides swapped. Only card points count, out of 11, so equal players make 5.5.
Declarations are heard but not counted, and special wins are off. With --games, whole games are played instead, by the
default rules.
"""

from __future__ import annotations

import argparse
import random
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from bot.computer import Level, choose
from bot.computer.expert import expert, warm_up
from bot.engine import PACK, Card, Game, Move, Play, Rules, View
from tools.benchmarks import baseline

PUBLISHED_SEED = 2026  # tune on any other


def _baseline(view: View, _seed: int) -> Move:
    played = [(seat, str(card)) for trick in (*view.tricks, view.trick) for seat, card in trick.plays()]
    return Play(Card.parse(baseline.choose(view.seat, [str(card) for card in view.hand], played)))


PLAYERS: dict[str, Callable[[View, int], Move]] = {
    "baseline": _baseline,
    "easy": lambda view, seed: choose(view, Level.EASY, seed),
    "medium": lambda view, seed: choose(view, Level.MEDIUM, seed),
    "expert": expert,
    "policy": partial(expert, effort=0),  # the expert's network, with no search
    "hurried": partial(expert, effort=0.1),  # the expert under the heaviest load
    "heedless": partial(expert, infers=False),  # the expert with inference and signals off
}


def play_pair(ours: str, theirs: str, whole_games: bool, seed: str) -> tuple[float, list[float]]:
    """Our mean points, or share of games, from both sides of the same packs; and the CPU time of our real choices."""
    total, times = 0.0, []
    for side in (0, 1):
        packs, luck = random.Random(seed), random.Random(f"{seed} {side}")
        game = Game.new(dealer=packs.randrange(4), rules=Rules(special_wins=whole_games))
        while not game.result and (whole_games or not game.deals):
            game = game.deal(tuple(packs.sample(PACK, len(PACK))))
            while game.turn is not None:
                view, is_ours, started = game.view(game.turn), game.turn % 2 == side, time.process_time()
                move = PLAYERS[ours if is_ours else theirs](view, luck.getrandbits(64))
                if is_ours and len(view.trick.playable(view.hand)) > 1:
                    times.append(time.process_time() - started)
                game = game.apply(move)
        total += side in game.result.winners if whole_games else game.deals[0].settlement.points[side]
    return total / 2, times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours", choices=PLAYERS)
    parser.add_argument("theirs", choices=PLAYERS)
    parser.add_argument("--pairs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=PUBLISHED_SEED)
    parser.add_argument("--games", action="store_true")
    parser.add_argument("--jobs", type=int, default=1, help="processes; the result does not depend on it")
    options = parser.parse_args()
    seeds = [f"{options.seed} {pair}" for pair in range(options.pairs)]
    with ProcessPoolExecutor(options.jobs, initializer=warm_up) as pool:
        pairs = list(pool.map(partial(play_pair, options.ours, options.theirs, options.games), seeds))
    results, times = [result for result, _ in pairs], [1000 * each for _, times in pairs for each in times]
    error = statistics.stdev(results) / len(results) ** 0.5
    unit = "of the games" if options.games else "of 11 points"
    print(f"{options.ours} against {options.theirs}, {options.pairs} pairs: ", end="")
    print(f"{statistics.mean(results):.3f} ± {error:.3f} {unit}")
    print(f"CPU for a real choice: mean {statistics.mean(times):.1f} ms, longest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
