"""How strong the computers are: `uv run python -m tools.benchmarks.strength due 2 expert 4c14e2a --packs 200`.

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
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from zipfile import ZipFile

from bot.engine import VARIANTS, Game, Move, Record, parse_move
from tests.harness.matches import PLAYERS, Player, lead_in_pack
from tools.benchmarks import baseline

PUBLISHED_SEED = 2027  # tune on any other
REPORT_EVERY = 50  # packs


@contextmanager
def player(name: str) -> Iterator[Player]:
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
    command = [sys.executable, "-c", "from bot.cli import main; main()", "advise", "-", "--seed", "1"]
    command += ["--level", level or "expert"]
    with subprocess.Popen(command, cwd=source, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        @lru_cache(maxsize=200)  # the deals of one pack often begin alike
        def advice(record: str) -> Move:
            assert process.stdout
            print(record, file=process.stdin, flush=True)
            return parse_move(process.stdout.readline())

        yield lambda game, _seed: advice(Record(game).dumps())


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
    parser.add_argument("--packs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=PUBLISHED_SEED)
    options = parser.parse_args()
    leads = []
    with player(options.ours) as ours, player(options.theirs) as theirs:
        for number in range(1, options.packs + 1):
            seed = f"{options.seed} {number}"
            leads.append(lead_in_pack(options.game, options.seats, ours, theirs, seed, alone=options.alone))
            if number > 1 and (number % REPORT_EVERY == 0 or number == options.packs):
                error = statistics.stdev(leads) / number**0.5
                print(f"{number:>5} packs: a lead of {statistics.fmean(leads):+.3f} ± {error:.3f}", flush=True)


if __name__ == "__main__":
    main()
