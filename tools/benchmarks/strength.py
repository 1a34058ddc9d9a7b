"""How strong the computers are: `uv run python -m tools.benchmarks.strength due 2 expert 12f43a1 --packs 200`.

A player is a level, `policy`, `baseline`, `random`, or a commit, whose expert (or `COMMIT:LEVEL`) is asked through its
own `tressette advise`. Each pack is played once with ours on each side, and theirs in every other seat. The lead is our
score in a deal less the mean of the others' (the reverse where points are bad), so equal players make 0. Declarations
are heard but not counted, and special wins are off.
"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial
from pathlib import Path
from zipfile import ZipFile

from bot.computer import Level, choose
from bot.engine import VARIANTS, Game, Move, Record, parse_move
from tests.harness.matches import PLAYERS, Player, lead_in_pack
from tools.benchmarks import baseline

PUBLISHED_SEED = 2027  # tune on any other
EXPERTS_SEED = 1  # for every move of ours and of a commit's, so that two experts who think alike play alike
REPORT_EVERY = 50  # packs


@contextmanager
def player(name: str) -> Iterator[Player]:
    if name == "expert":
        thought = lru_cache(maxsize=200)(partial(choose, level=Level.EXPERT, seed=EXPERTS_SEED))
        yield lambda game, _seed: thought(game.view(game.turn))
        return
    if name in PLAYERS or name == "baseline":
        yield PLAYERS.get(name, _baseline)
        return
    commit, _, level = name.partition(":")
    # Always the same folder, so that the commit finds the code that it compiled last time.
    source = Path(__file__).parents[2] / ".cache" / "commits" / commit
    if not source.exists():
        with tempfile.TemporaryFile() as archive:
            subprocess.run(["git", "archive", "--format=zip", commit], stdout=archive, check=True)
            ZipFile(archive).extractall(source)
    command = [sys.executable, "-c", "from bot.cli import main; main()", "advise", "-"]
    command += ["--seed", str(EXPERTS_SEED), "--level", level or "expert"]
    with subprocess.Popen(command, cwd=source, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        @lru_cache(maxsize=200)  # the deals of one pack often begin alike
        def advice(record: str) -> Move:
            assert process.stdout
            print(record, file=process.stdin, flush=True)
            return parse_move(process.stdout.readline())

        yield lambda game, _seed: advice(Record(game).dumps()) if game.legal_moves()[1:] else game.legal_moves()[0]


def _baseline(game: Game, _seed: int) -> Move:
    view = game.view(game.turn)
    played = [(seat, str(card)) for trick in (*view.tricks, view.trick) for seat, card in trick.plays()]
    return parse_move(baseline.choose(view.turn or 0, [str(card) for card in view.hand], played))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=VARIANTS)
    parser.add_argument("seats", type=int)
    parser.add_argument("ours")
    parser.add_argument("theirs")
    parser.add_argument("--alone", action="store_true", help="ours takes one seat, with theirs as its partner")
    parser.add_argument("--deals", type=int, default=1, help="in each game, for players who learn from deal to deal")
    parser.add_argument("--in-place-of", help="a player who takes ours' part in the same games; the gain is given too")
    parser.add_argument("--packs", type=int, default=200, help="or with --deals, sets of that many packs")
    parser.add_argument("--seed", type=int, default=PUBLISHED_SEED)
    options = parser.parse_args()
    names = {"lead": options.ours} | ({"gain": options.in_place_of} if options.in_place_of else {})
    figures: dict[str, list[float]] = {figure: [] for figure in names}
    with ExitStack() as stack:
        theirs, *players = (stack.enter_context(player(name)) for name in (options.theirs, *names.values()))
        match = partial(lead_in_pack, options.game, options.seats, alone=options.alone, deals=options.deals)
        for number in range(1, options.packs + 1):
            lead, *others = (match(ours, theirs, f"{options.seed} {number}") for ours in players)
            for values, value in zip(figures.values(), (lead, *(lead - other for other in others)), strict=True):
                values.append(value)
            if number > 1 and (number % REPORT_EVERY == 0 or number == options.packs):
                print(f"{number:>5} packs: " + ", ".join(map(_mean, figures, figures.values())), flush=True)


def _mean(name: str, values: list[float]) -> str:
    return f"a {name} of {statistics.fmean(values):+.3f} ± {statistics.stdev(values) / len(values) ** 0.5:.3f}"


if __name__ == "__main__":
    main()
