"""Delivery under drawn schedules of taps and faults, in virtual time. docs/architecture.md says what is held.

uv run python -m tools.simulate 0 10000        # the seeds from one number up to another
uv run python -m tools.simulate 17 --account   # one seed: every request and message of its shrunk failure
"""

from tests.harness.simulation import clock  # noqa: F401, I001 (before anything notes the real clocks)

import argparse
import gc
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.harness.simulation.run import Run, Stale
from tests.harness.simulation.schedule import ACTIONS, FAULTS, Schedule

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("first", type=int, help="seed")
parser.add_argument("end", type=int, nargs="?", help="the seed after the last; by default only the first is run")
parser.add_argument(
    "--only", nargs="+", choices=[*ACTIONS, *FAULTS], metavar="ACTION_OR_FAULT", help="draw no others, but play on"
)
parser.add_argument("--account", action="store_true", help="print all that happens in a failure, once it is shrunk")
parser.add_argument("--all", action="store_true", help="go on after a failure, and shrink none")
options = parser.parse_args()


def fault_of(schedule, tell=None):
    """Its kind and then its details, or nothing."""
    try:
        stages[Run(schedule, Path(folder), tell).play()] += 1
    except Stale as stale:
        return stale.args
    return ()


def describe(schedule, fault):
    schedule = schedule.shrunk(lambda simpler: fault_of(simpler)[:1] == fault[:1])
    print(schedule, *fault_of(schedule, print if options.account else None), sep="\n")


seeds, faults, stages = range(options.first, options.end or options.first + 1), Counter(), Counter()
in_memory = Path("/dev/shm")
with tempfile.TemporaryDirectory(prefix="tressette-", dir=in_memory if in_memory.is_dir() else None) as folder:
    fault_of(Schedule(0, "alone", 1, "due", "none", 0, ()))  # makes the empty database, and registers the commands
    stages.clear()
    gc.freeze()
    for seed in seeds:
        if fault := fault_of(schedule := Schedule.draw(seed, options.only)):
            faults[fault[0]] += 1
            print(f"seed {seed}, {schedule.place}: {fault[0]}", flush=True)
            if not options.all:
                describe(schedule, fault)
                sys.exit(1)
        if (seed + 1) % 250 == 0:
            print(f"up to {seed + 1}", file=sys.stderr, flush=True)
print(f"{len(seeds)} schedules in {time.process_time():.0f} s of CPU: {dict(faults) or 'no fault'}")
print("judged", ", ".join(f"{stage}: {count}" for stage, count in stages.most_common()))
sys.exit(bool(faults))
