"""A year of a club of twelve on the simulated Discord, with every total compared with a recount.

`python -m tools.benchmarks.year [SEED]`
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.harness.club import open_club
from tests.harness.event import Event
from tests.harness.monkey.monkey import StillClock
from tests.harness.year import Year


async def run(seed: int) -> list[str]:
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder) / "tressette.db", seed, StillClock) as club:
            await club.room.deny("attach_files")  # pictures would take most of the time
            year = Year(Event(club), seed=seed)
            await year.run()
            complaints: list[str] = await year.complaints()
    print(", ".join(f"{what}: {count}" for what, count in sorted(year.done.items())))
    print(*complaints, f"{len(complaints)} differences from the recount", sep="\n")
    return complaints


if __name__ == "__main__":
    sys.exit(bool(asyncio.run(run(int(sys.argv[1]) if sys.argv[1:] else 1))))
