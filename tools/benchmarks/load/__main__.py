"""Speed and size, against the loopback Discord. docs/performance.md says what each measure is.

uv run python -m tools.benchmarks.load [latency] [crowd] [solo] [restart] [memory]
"""

import argparse
import asyncio
import gc
import tempfile
from pathlib import Path

from tools.benchmarks.load.checkouts import checkout, run_its_own
from tools.benchmarks.load.crowd import crowd, restart, solo
from tools.benchmarks.load.latency import latency
from tools.benchmarks.load.memory import memory

MEASURES = {
    "latency": lambda folder, options: latency(folder, options.taps, options.other),
    "crowd": lambda folder, options: crowd(folder, options.tables, options.seconds),
    "solo": lambda folder, options: solo(folder, options.tables, options.seconds),
    "restart": lambda folder, options: restart(folder, options.stored),
    "memory": lambda folder, options: memory(folder, options.games),
}

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("measures", nargs="*", metavar="MEASURE", help=f"any of {', '.join(MEASURES)}; by default all")
parser.add_argument("--taps", type=int, default=120, help="for latency")
parser.add_argument("--against", metavar="COMMIT", help="also measure a git revision, or the checkout in a folder")
parser.add_argument("--tables", type=int, default=400, help="for crowd and solo")
parser.add_argument("--seconds", type=int, default=30, help="for crowd and solo")
parser.add_argument("--stored", type=int, default=2500, help="open tables, for restart")
parser.add_argument("--games", type=int, default=1000, help="for memory")
options = parser.parse_args()
if unknown := set(options.measures) - set(MEASURES):
    parser.error(f"no such measure: {', '.join(unknown)}")

# This process holds the stopwatch, so its own pauses for garbage collection would be charged to the bot.
gc.disable()
with tempfile.TemporaryDirectory(prefix="tressette-load-") as folder:
    options.other = options.against and checkout(options.against, Path(folder, "checkout"))
    for name in options.measures or MEASURES:
        gc.collect()
        print(f"== {name}", flush=True)
        asyncio.run(MEASURES[name](Path(tempfile.mkdtemp(dir=folder)), options))
        if options.other and name != "latency":
            print(f"== the same at {options.against}", flush=True)
            sizes = (f"--{size}={getattr(options, size)}" for size in ("tables", "seconds", "stored", "games"))
            run_its_own(options.other, name, *sizes)
