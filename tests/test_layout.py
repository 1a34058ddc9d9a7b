"""House rules for the code that import-linter cannot hold, and the manual's links."""

import ast
import re
import sys
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


SOURCE = ("bot", "cogs", "data")


@cache
def nodes(package):
    paths = (ROOT / package).rglob("*.py")
    return [(path.relative_to(ROOT), node) for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]


def imports(package):
    for _, node in nodes(package):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_the_engine_needs_only_the_standard_library():
    outside = {name.partition(".")[0] for name in imports("bot/engine") if not name.startswith("bot.engine")}
    assert outside <= sys.stdlib_module_names - {"asyncio", "datetime", "io", "os", "random", "secrets", "time"}


def test_no_cog_reads_a_session_or_changes_one_itself():
    """A session holds every hand. Cogs give commands and read scenes."""
    private = {"session", "act", "suggestion", "hold_clock", "release_clock"}
    found = [f"{path}:{node.lineno}" for path, node in nodes("cogs") if getattr(node, "attr", None) in private]
    assert found == []


def test_every_public_class_has_a_docstring():
    classes = [(path, node) for each in SOURCE for path, node in nodes(each) if isinstance(node, ast.ClassDef)]
    assert [
        f"{path}: {each.name}" for path, each in classes if each.name[0] != "_" and not ast.get_docstring(each)
    ] == []


def test_tests_and_tools_share_only_the_harness():
    """A test may also import the tool that it tests."""
    shared = [name for package in ("tests", "tools") for name in imports(package) if name.startswith("tests.")]
    assert [name for name in shared if not name.startswith("tests.harness")] == []


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_every_link_in_the_manual_leads_to_a_file(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
