"""Train the policy for one game by self-play: `uv run python -m tools.training due 2`."""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bot.computer.kernels import network
from bot.computer.kernels.bits import encode
from bot.computer.kernels.features import WORKSPACE
from bot.computer.kernels.rows import aligned, new_matrix
from bot.computer.states import Array, opening
from bot.engine import PACK, VARIANTS, Game, View
from tools.training.critic import LAYOUT as CRITIC_LAYOUT
from tools.training.gradients import SCRATCH_ROWS, climb
from tools.training.learner import Learner
from tools.training.self_play import MOST_CHOICES, practise

BATCH = 128
REPORT_EVERY = 2_000  # batches
WARM_UP = 500  # batches in which the policy moves little, since the critic may know nothing yet
LAST_ENTROPY = 0.012
# A mixed table, so that the policy cannot count on everyone playing and listening as it does.
STYLE_SHARES = (0.7, 0.12, 0, 0.18)  # club, chatty, loose and plain; a loose player has no policy of its own
SILENT_TABLES, UNDECLARED_TABLES = 0.1, 0.2
CARDS = np.array([encode(card) for card in PACK])


def fresh_deals(view: View, rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    """Batches of shuffled deals at a table like that of `view`, and whether each has declarations."""
    start, sizes = opening(view)
    while True:
        states, packs = start.repeat(BATCH), rng.permuted(np.tile(CARDS, (BATCH, 1)), axis=1)
        *hands, aside = np.split(packs, np.cumsum(sizes), axis=1)
        states["hands"][:, : view.seats] = np.stack([(1 << hand).sum(axis=1) for hand in hands], axis=1)
        states["aside"], states["stock"][:, : aside.shape[1]] = (1 << aside).sum(axis=1), aside
        states["styles"] = rng.choice(len(STYLE_SHARES), states["styles"].shape, p=STYLE_SHARES)
        states["has_signals"] &= rng.random(BATCH) > SILENT_TABLES
        declares = (rng.random(BATCH) > UNDECLARED_TABLES) & view.rules.declarations
        states["has_maraffa"] &= declares
        yield states, declares


def train(
    view: View, policy: Learner, critic: Learner, deals: int, rate: float, entropy: float, rng: np.random.Generator
) -> Iterator[tuple[int, float]]:
    """Now and then, and at the end, yield the deals played and the critic's error. The rate and entropy fall evenly."""
    works, scratch = aligned(2 * MOST_CHOICES, WORKSPACE), new_matrix(SCRATCH_ROWS)
    steps, errors = deals // BATCH, []
    for step, (states, declares) in zip(range(1, steps + 1), fresh_deals(view, rng), strict=False):
        left, luck = 1 - (step - 1) / steps, rng.random((BATCH, MOST_CHOICES, 4))
        bonus = LAST_ENTROPY + (entropy - LAST_ENTROPY) * left
        errors.append(practise(states, declares, luck, policy[:2], critic[:2], works, scratch, bonus))
        climb(*policy, rate * left * min(1, step / WARM_UP) ** 2, step)
        climb(*critic, rate * left, step)
        if step % REPORT_EVERY == 0 or step == steps:
            yield step * BATCH, float(np.mean(errors[-100:]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=VARIANTS)
    parser.add_argument("seats", type=int)
    parser.add_argument("--deals", type=int, default=3_000_000)
    parser.add_argument("--rate", type=float, default=1.5e-3, help="the size of the first steps")
    parser.add_argument("--entropy", type=float, default=0.04, help="points paid at first for keeping options open")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="weights of any game, to go on from")
    parser.add_argument("--critic", type=Path, help="an .npz file in which to keep the critic, and to go on from")
    parser.add_argument("--output", type=Path, help="in place of the weights that the bot plays with")
    options = parser.parse_args()
    rng, view = np.random.default_rng(options.seed), Game.new(options.game, options.seats).deal(PACK).view(None)
    policy, critic = Learner.new(network.ROWS, rng), Learner.new(CRITIC_LAYOUT.rows, rng)
    if options.start:
        policy.start_from(network.LAYOUT, options.start)
    if options.critic and options.critic.exists():
        critic.start_from(CRITIC_LAYOUT, options.critic)
    output = options.output or network.weights_file(options.game, options.seats)
    for deals, error in train(view, policy, critic, options.deals, options.rate, options.entropy, rng):
        np.savez_compressed(output, **network.LAYOUT.split(policy.learnt()))
        if options.critic:
            np.savez(options.critic, **CRITIC_LAYOUT.split(critic.weights))
        print(f"{deals:>10,} deals  {time.process_time():5.0f} s of CPU  critic's error {error:.3f}", flush=True)


if __name__ == "__main__":
    main()
