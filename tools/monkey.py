"""Lets members do anything in any order on a simulated Discord. Exits with 1 if a check fails.

uv run python -m tools.monkey [--seeds 20] [--first 1] [--steps 300]
"""

import argparse
import asyncio
import logging
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.harness.monkey import let_loose


def main(options):
    done, untried, failed = Counter(), set(), []
    for seed in range(options.first, options.first + options.seeds):
        with tempfile.TemporaryDirectory(prefix="tressette-monkey-") as folder:
            monkey = asyncio.run(let_loose(Path(folder, "tressette.db"), seed, options.steps))
        done += monkey.done
        untried |= monkey.untried
        print(f"seed {seed}: {len(monkey.trace)} actions, {len(monkey.complaints)} complaints", flush=True)
        if options.trace:
            print(*monkey.trace, *monkey.complaints, sep="\n")
        elif monkey.complaints:
            print(monkey.report)
        failed += [seed] if monkey.complaints else []
    print("tried:", ", ".join(f"{name} {count}" for name, count in done.most_common()))
    print("never tried:", ", ".join(sorted(untried - set(done))) or "nothing")
    print("seeds that failed:", failed or "none")
    return bool(failed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=20, help="how many runs")
    parser.add_argument("--first", type=int, default=1, help="the first run's seed")
    parser.add_argument("--steps", type=int, default=300, help="in each run")
    parser.add_argument("--trace", action="store_true", help="print every action")
    logging.getLogger().addHandler(logging.NullHandler())  # the monkey reports the errors itself
    sys.exit(main(parser.parse_args()))
