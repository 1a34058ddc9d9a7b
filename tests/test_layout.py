"""Imports run one way, and the manual's links lead somewhere."""

import ast
import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def imports(package):
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


def test_the_engine_needs_only_the_standard_library():
    outside = {name.partition(".")[0] for name in imports("bot/engine") if not name.startswith("bot.engine")}
    assert outside <= sys.stdlib_module_names - {"asyncio", "datetime", "io", "os", "random", "secrets", "time"}


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("data", ("bot", "cogs", "discord")),
        ("bot/computer", ("bot.table", "bot.cellar", "cogs", "data", "discord")),
        ("bot/table", ("bot.cellar", "cogs", "discord")),
        ("bot/cellar", ("cogs", "discord")),
        ("bot", ("tests", "tools")),
    ],
)
def test_a_package_imports_nothing_above_it(package, forbidden):
    assert [name for name in imports(package) if f"{name}.".startswith(tuple(f"{each}." for each in forbidden))] == []


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_every_link_in_the_manual_leads_to_a_file(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
