"""Checks request bodies against a file of JSON Schemas, if the environment variable DISCORD_SCHEMAS names one.

The file is cut from Discord's OpenAPI description. It has `bodies`, a schema for each "post /channels/{id}/messages"
or the like, and the `components` that those refer to. Both simulated Discords check with it:

    DISCORD_SCHEMAS=bodies.json uv run pytest tests/cogs tests/wire
"""

import json
import os
import re
from functools import cache
from pathlib import Path

_TELLING = ("type", "style", "flags")  # whose values, and not only their types, make a shape
_passed = set()


def problems(method, path, body):
    """What is wrong with a body. Validation is slow, so a shape that has passed once is not checked again."""
    file = os.environ.get("DISCORD_SCHEMAS")
    for route, pattern, validator in _validators(file) if file and body else ():
        if pattern.fullmatch(f"{method.lower()} {path}") and (shape := (file, route, _shape(body))) not in _passed:
            if errors := list(validator.iter_errors(_with_ids_as_text(body))):
                return [f"{route}: {_describe(errors)}"]
            _passed.add(shape)
    return []


@cache
def _validators(file):
    from jsonschema import Draft202012Validator

    schemas = json.loads(Path(file).read_bytes())
    shared = {"components": schemas.get("components", {})}
    return [
        (route, re.compile(re.sub(r"\{\w+}", "[^/@]+", route)), Draft202012Validator(schema | shared))
        for route, schema in schemas["bodies"].items()
    ]


def _shape(value, key=None):
    if isinstance(value, dict):
        return frozenset((name, _shape(each, name)) for name, each in value.items())
    if isinstance(value, list | tuple):
        return len(value), frozenset(map(_shape, value))
    if isinstance(value, str):
        return str, len(value).bit_length()
    return value if key in _TELLING else type(value)


def _with_ids_as_text(value, parent=None):
    """discord.py sends some ids as numbers, which Discord takes although its schemas do not."""
    if isinstance(value, dict):
        inner = parent if parent == "attachments" else None
        return {key: _with_ids_as_text(each, inner if key == "id" else key) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_with_ids_as_text(each, parent) for each in value]
    return str(value) if type(value) is int and (value > 1 << 54 or parent == "attachments") else value


def _describe(errors):
    """Among the alternatives of a union, the one that was meant is the one whose fault lies deepest."""
    leaves = []
    while errors:
        error = errors.pop()
        errors += error.context
        leaves.append(error)
    deepest = max(leaves, key=lambda each: (len(each.absolute_path), "type" not in list(each.absolute_path)[-1:]))
    return f"{deepest.json_path}: {deepest.message[:300]}"
