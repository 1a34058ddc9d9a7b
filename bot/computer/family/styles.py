"""The weights behind the rules of thumb, which `python -m tools.benchmarks.family_tuning` learns by self-play."""

import json
from pathlib import Path

FILE = Path(__file__).with_name("styles.json")
WEIGHTS: dict[str, list[dict[str, float]]] = json.loads(FILE.read_text(encoding="utf-8"))
