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


def names_session(*annotated):
    return any(getattr(node, "id", None) == "Session" for each in annotated if each for node in ast.walk(each))


def reaching_past_the_services(found):
    """Where these nodes name a session or the database, or anything of `bot.table` that takes or gives a session."""
    functions = [node for _, node in nodes("bot/table") if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    public = [each for each in functions if each.name[0] != "_"]
    unimportable = {"Session", "Storage", "lobby", "seats", "turns", "timing"}
    unimportable |= {each.name for each in public if names_session(each.args, each.returns)}
    private = {"session", "act", "suggestion", "hold_clock", "release_clock", "database", "storage"}
    for path, node in found:
        names = {alias.name for alias in node.names} if isinstance(node, ast.ImportFrom) else set()
        if (
            getattr(node, "attr", None) in private
            or (names & unimportable and node.module.startswith("bot.table"))
            or (names - {"StorageError"} and node.module.startswith("data.database"))
        ):
            yield f"{path}:{node.lineno}"


def test_no_cog_holds_a_session_or_touches_the_database():
    """A session holds every hand. Cogs give commands and read scenes."""
    assert list(reaching_past_the_services(nodes("cogs"))) == []


def test_a_table_hands_nobody_a_session_by_any_other_name():
    classes = [node for _, node in nodes("bot/table") if isinstance(node, ast.ClassDef)]
    classes = [node for node in classes if node.name in ("Runner", "Table", "Tables")]
    methods = [each for node in classes for each in node.body if hasattr(each, "returns") and each.name[0] != "_"]
    assert len(classes) == 3
    assert [each.name for each in methods if names_session(each.args, each.returns)] == []


@pytest.mark.parametrize(
    "line",
    [
        "from bot.table import Person, Session",
        "from bot.table.lobby import invite",
        "from bot.table import lobby",
        "table.session.game",
        "self.app.database.read",
        "from data.database import Database",
    ],
)
def test_a_cog_that_did_would_be_found(line):
    assert list(reaching_past_the_services(("a cog", node) for node in ast.walk(ast.parse(line)))) == ["a cog:1"]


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
