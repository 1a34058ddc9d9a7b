"""Write one game's puzzles, or the second lesson, into `data/`. The same seed and networks give the same files."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.engine import VARIANTS
from bot.learn.principles import PRINCIPLES
from tools.puzzles.finding import THEMES, Fields, lesson_step, positions, puzzle

DATA = Path(__file__).parents[2] / "data"
# For each game, the deals to look through and the most puzzles on one theme.
PLAN = {"tressette": (4500, 100), "due": (400, 12), "calabresella": (800, 12), "marafone": (1200, 15)}
LESSON_DEALS = 2000


def puzzles(name: str, seed: int) -> Iterator[Fields]:
    """At most one from a deal, on the theme that has fewest so far."""
    deals, most = PLAN[name]
    found: Counter[str] = Counter()
    for number in range(deals):
        wanted = {theme for theme in THEMES if found[theme] < most}
        candidates = (puzzle(game, wanted) for game in positions(name, f"{seed} {number}", signals=False))
        if fields := min(filter(None, candidates), key=lambda each: found[each["theme"]], default=None):
            found[fields["theme"]] += 1
            yield fields
    print(f"{name}: {found.total()} puzzles from {deals} deals;", dict(found.most_common()), flush=True)


def lesson(seed: int) -> Iterator[Fields]:
    """For each principle, the first position that shows it clearly, in the first game that it holds in."""
    for key, principle in PRINCIPLES.items():
        name = next(name for name, variant in VARIANTS.items() if principle.holds_in(variant))
        deals = (positions(name, f"{seed} {key} {number}", signals=key not in THEMES) for number in range(LESSON_DEALS))
        yield next(filter(None, (lesson_step(game, principle) for deal in deals for game in deal)))


def write(path: Path, lines: Iterable[Fields]) -> None:
    path.write_text("".join(json.dumps(each, separators=(",", ":")) + "\n" for each in lines), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=[*PLAN, "lesson"])
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    path = DATA / "puzzles.jsonl"
    for part in options.parts:
        if part == "lesson":
            write(DATA / "lesson.jsonl", lesson(options.seed))
        else:
            kept = [each for each in map(json.loads, path.read_bytes().splitlines()) if each["game"] != part]
            write(path, [*kept, *puzzles(part, options.seed)])


if __name__ == "__main__":
    main()
