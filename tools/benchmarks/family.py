"""How strong the computer players are in the games for two, three and five, and how long they think.

Each pack is played once with the challenger in each seat, and the other level in all the rest. The figure is the
challenger's score in a deal less the mean of the others' (the reverse in a perdere), so equal players make 0.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable

from bot.computer.family import rules_of_thumb, search
from bot.engine import PACK, Cards, Game, Move, View

Player = Callable[[View, random.Random], Move]

PLAYERS: dict[str, Player] = {
    "random": lambda view, rng: rng.choice(view.legal_moves),
    "easy": rules_of_thumb.easy,
    "medium": rules_of_thumb.medium,
    "expert": lambda view, rng: search.expert(view, rng.getrandbits(64)),
}
# The game, its seats, and the packs that a match is given.
TABLES = [("due", 2, 60), ("perdere", 3, 100), ("perdere", 4, 150), ("perdere", 5, 200), ("calabresella", 3, 150)]
MATCHES = ["easy:random", "medium:random", "medium:easy", "expert:medium"]
BETTER_LOW = {"perdere"}


def play_deal(name: str, players: list[Player], pack: Cards, rng: random.Random) -> Game:
    game = Game.new(name, len(players)).deal(pack)
    while game.turn is not None:
        game = game.apply(players[game.turn](game.view(game.turn), rng))
    return game


def timed(player: Player, times: list[float]) -> Player:
    def move(view: View, rng: random.Random) -> Move:
        started = time.thread_time()
        chosen = player(view, rng)
        if len(view.legal_moves) > 1:
            times.append(time.thread_time() - started)
        return chosen

    return move


def margin(name: str, seats: int, challenger: Player, others: Player, seed: str) -> float:
    """The challenger's mean margin in one pack."""
    rng = random.Random(seed)
    pack = tuple(rng.sample(PACK, len(PACK)))
    margins = []
    for seat in range(seats):
        game = play_deal(name, [challenger if each == seat else others for each in range(seats)], pack, rng)
        settlement = game.deals[-1].settlement
        assert settlement is not None
        margins.append(settlement.points[seat] - (sum(settlement.points) - settlement.points[seat]) / (seats - 1))
    return statistics.fmean(margins) * (-1 if name in BETTER_LOW else 1)


def report_match(name: str, seats: int, packs: int, match: str, seed: str) -> None:
    challenger, others = (PLAYERS[level] for level in match.split(":"))
    times: list[float] = []
    margins = [margin(name, seats, timed(challenger, times), others, f"{seed} {pack}") for pack in range(packs)]
    mean, error = statistics.fmean(margins), statistics.stdev(margins) / packs**0.5
    print(
        f"{name:<13}{seats} seats  {match:<14}{packs:>5} packs  {mean:+.2f} ± {error:.2f}  "
        f"CPU a move: mean {1000 * statistics.fmean(times):.2f} ms, most {1000 * max(times):.1f} ms",
        flush=True,
    )


def report_bidding(level: str, packs: int, seed: str) -> None:
    """What three players of one level bid at Calabresella, and how often they make it."""
    made: dict[str, list[bool]] = {}
    for number in range(packs):
        rng = random.Random(f"{seed} {number}")
        deal = play_deal("calabresella", [PLAYERS[level]] * 3, tuple(rng.sample(PACK, len(PACK))), rng).deals[-1]
        assert deal.auction is not None
        assert deal.settlement is not None
        made.setdefault(str(deal.auction.contract), []).append(deal.settlement.points[deal.auction.soloist or 0] > 0)
    thrown_in = len(made.pop("pass", []))
    bids = [f"{bid} {len(deals)} (made {sum(deals)})" for bid, deals in sorted(made.items())]
    print(f"bidding by {level} in {packs} deals: thrown in {thrown_in}, {', '.join(bids)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="*", choices=sorted({name for name, _, _ in TABLES}), help="default: all")
    parser.add_argument("--matches", nargs="*", default=MATCHES, metavar="CHALLENGER:OTHERS")
    parser.add_argument("--bidding", nargs="*", default=["medium", "expert"], choices=list(PLAYERS))
    parser.add_argument("--packs", type=int, help="for every match, in place of each game's own number")
    parser.add_argument("--seed", default="published", help="use another while you tune")
    options = parser.parse_args()
    search.warm_up()
    for name, seats, packs in TABLES:
        for match in options.matches if name in (options.games or [name]) else []:
            report_match(name, seats, options.packs or packs, match, options.seed)
    for level in options.bidding:
        report_bidding(level, options.packs or 60, options.seed)


if __name__ == "__main__":
    main()
