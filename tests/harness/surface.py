"""What users rely on: the commands, buttons, flags and settings.

`python -m tests.harness.surface` prints it, for the fixture of a release.
"""

import ast
import json
from importlib import import_module
from pathlib import Path

import typer.main

ROOT = Path(__file__).parents[2]


def buttons():
    """Each action of a `custom_id`, with the parts that its handler takes."""
    found = {}
    for path in (ROOT / "cogs").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            for mark in getattr(node, "decorator_list", ()):
                if isinstance(mark, ast.Call) and getattr(mark.func, "id", "") == "click":
                    parts, optional = node.args.args[2:], len(node.args.defaults)
                    kinds = [ast.unparse(part.annotation) for part in parts]
                    module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
                    action = eval(ast.unparse(mark.args[0]), vars(module))  # a string, or a constant's name
                    found[action] = [kind + "=" * (at >= len(kinds) - optional) for at, kind in enumerate(kinds)]
    return found


def flags():
    from bot.cli import app

    commands = typer.main.get_command(app).commands
    return sorted(f"{name} {flag}" for name, each in commands.items() for option in each.params for flag in option.opts)


def slash_options(commands, prefix=""):
    """Every command, option and choice, from the commands as Discord is sent them."""
    for each in commands:
        path = f"{prefix}{each['name']}"
        yield f"{path} ({each.get('type', 1)}{', required' if each.get('required') else ''})"
        yield from (f"{path} = {choice['value']}" for choice in each.get("choices", ()))
        yield from slash_options(each.get("options", ()), f"{path} ")


def surface():
    from bot.core.settings import Settings

    return {"buttons": buttons(), "flags": flags(), "settings": sorted(Settings.model_fields)}


if __name__ == "__main__":
    print(json.dumps(surface(), indent=0, sort_keys=True))
