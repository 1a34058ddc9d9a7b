"""What other programs rely on: the exported names with their members and arguments, the commands and the buttons.

`python -m tests.harness.surface` prints it, for the fixture of a release.
"""

import ast
import inspect
import json
import pkgutil
from enum import Enum
from importlib import import_module
from pathlib import Path

import typer.main


def parameters(function):
    """Each parameter's name; `*` before one that must be named, and `=` after one that may be left out."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in found
        if each.name != "self" and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def attributes(cls):
    """The public attributes that a class of ours declares, or that its constructor sets."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith(("bot.", "data."))]
    names = {name for base in ours for name in (*vars(base), *vars(base).get("__annotations__", ()))}
    for base in ours:
        for node in ast.walk(ast.parse(inspect.getsource(base))):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self":
                names.add(node.attr)
    return sorted(name for name in names if not name.startswith("_"))


def exports():
    found = {}
    packages = [each.name for each in pkgutil.iter_modules(import_module("bot").__path__, "bot.") if each.ispkg]
    for package in map(import_module, packages):
        for name in getattr(package, "__all__", ()):
            thing, path = getattr(package, name), f"{package.__name__}.{name}"
            is_enum = inspect.isclass(thing) and issubclass(thing, Enum)
            found[path] = (
                parameters(thing) if (inspect.isclass(thing) and not is_enum) or inspect.isfunction(thing) else None
            )
            for member in attributes(thing) if inspect.isclass(thing) else ():
                value = getattr(thing, member, None)
                found[f"{path}.{member}"] = parameters(value) if inspect.isroutine(value) else None
    return found


def buttons():
    """Each action of a `custom_id`, with the parts that its handler takes."""
    found = {}
    for path in Path(import_module("cogs").__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            for mark in getattr(node, "decorator_list", ()):
                if isinstance(mark, ast.Call) and getattr(mark.func, "id", "") == "click":
                    parts, optional = node.args.args[2:], len(node.args.defaults)
                    kinds = [ast.unparse(part.annotation) for part in parts]
                    found[mark.args[0].value] = [
                        kind + "=" * (at >= len(kinds) - optional) for at, kind in enumerate(kinds)
                    ]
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
    from bot.settings import Settings

    return {"exports": exports(), "buttons": buttons(), "flags": flags(), "settings": sorted(Settings.model_fields)}


if __name__ == "__main__":
    print(json.dumps(surface(), indent=0, sort_keys=True))
