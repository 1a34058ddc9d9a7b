"""Application commands: which Discord accepts, where it offers them, and what a client sends for one."""

import re
from collections import defaultdict

from tests.harness.loopback.errors import require
from tests.harness.loopback.places import IN_SERVER, Role
from tests.harness.loopback.shapes import User

SLASH, MEMBERS_MENU, ENTRY_POINT = 1, 2, 4


def check_command(command, integration_types):
    require(set(command.get("integration_types") or ()) <= set(integration_types), "that install is not enabled")
    if command.get("type", SLASH) in (SLASH, ENTRY_POINT):
        _check_words(command)
        require(_length(command) <= 8000, "a command's names, descriptions and values are at most 8000 characters")
    else:
        require(all(0 < len(name) <= 32 for name in _versions(command, "name")), f"name {command['name']}")
        require(not command.get("description") and not command.get("options"), "a menu's command has only a name")


def is_offered(command, user, context, installs):
    needs_manager = context == IN_SERVER and command.get("default_member_permissions") is not None
    return (
        context in (command.get("contexts") or [context])
        and bool(installs.keys() & set(command.get("integration_types") or [0]))
        and (user.is_manager or not needs_manager)
    )


def command_data(commands, guild, words, options):
    """What a client sends for `/words options`, which must be among the commands that it is offered."""
    resolved = defaultdict(dict)
    if any(each["name"] == words and each["type"] == MEMBERS_MENU for each in commands):
        target = _sent(options["target"], guild, resolved)
        menu = {"id": _named(commands, words)["id"], "name": words, "type": MEMBERS_MENU}
        return menu | {"target_id": target, "resolved": resolved}
    name, *subcommands = words.split()
    top = declared = _named(commands, name)
    for subcommand in subcommands:
        declared = _named(declared["options"], subcommand)
    given = []
    for key, value in options.items():
        option = _named(declared.get("options", ()), key)
        choices = [choice["value"] for choice in option.get("choices", ())]
        require(not choices or value in choices, f"{key} is one of {choices}")
        given.append({"name": key, "type": option["type"], "value": _sent(value, guild, resolved)})
    for depth, subcommand in enumerate(reversed(subcommands)):
        given = [{"name": subcommand, "type": 2 if depth else 1, "options": given}]
    return {"id": top["id"], "name": name, "type": SLASH, "options": given, "resolved": resolved}


def _sent(value, guild, resolved):
    """A user, role or channel is sent as its id, and described in `resolved`."""
    if not hasattr(value, "json"):
        return value
    kind = {User: "users", Role: "roles"}.get(type(value), "channels")
    resolved[kind][str(value.id)] = value.json() | ({"permissions": "0"} if kind == "channels" else {})
    if kind == "users" and guild:
        resolved["members"][str(value.id)] = guild.member(value) | {"permissions": str(guild.permissions_of(value))}
    return str(value.id)


def _check_words(command):
    names = _versions(command, "name")
    require(all(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower() for name in names), f"name {names}")
    for text in _versions(command, "description"):
        require(0 < len(text) <= 100, f"description {text!r}")
    options, choices = command.get("options") or (), command.get("choices") or ()
    require(len(options) <= 25 and len(choices) <= 25, "more than 25 options or choices")
    for choice in choices:
        require(all(0 < len(label) <= 100 for label in _versions(choice, "name")), f"choice {choice['name']}")
    for option in options:
        _check_words(option)


def _length(part):
    """Of a text in several languages, Discord counts the longest."""
    own = sum(max(len(str(each)) for each in _versions(part, key)) for key in ("name", "description", "value"))
    return own + sum(map(_length, [*(part.get("options") or ()), *(part.get("choices") or ())]))


def _versions(part, key):
    return [part.get(key, ""), *(part.get(f"{key}_localizations") or {}).values()]


def _named(declared, name):
    found = [each for each in declared if each["name"] == name]
    require(found, f"no command or option called {name} is offered here")
    return found[0]
