"""The limits on a message's components, few of which discord.py checks before sending."""

import re

from tests.harness.loopback.errors import require

ROW, BUTTON, SELECT, SECTION, TEXT, THUMBNAIL, GALLERY, FILE, SEPARATOR, CONTAINER = 1, 2, 3, 9, 10, 11, 12, 13, 14, 17

_SELECTS = {SELECT, 5, 6, 7, 8}  # the others list members, roles, both, and channels
_IN_CONTAINER = {ROW, SECTION, TEXT, GALLERY, FILE, SEPARATOR}
_CHILDREN = {CONTAINER: _IN_CONTAINER, ROW: {BUTTON, *_SELECTS}, SECTION: {TEXT}}
_CUSTOM_EMOJI = re.compile(r"<a?:\w+:(\d+)>")


def walk(components):
    found = []
    for component in components:
        found.append(component)
        if "components" in component:
            found += walk(component["components"])
        if "accessory" in component:
            found.append(component["accessory"])
    return found


def media_of(everything):
    holders = [each for each in everything if each["type"] in (GALLERY, FILE, THUMBNAIL)]
    return [item.get("media") or item["file"] for each in holders for item in each.get("items", [each])]


def check(components, emoji_ids):
    """Refuse what Discord would refuse of a Components V2 message."""
    everything = walk(components)
    require(all(each["type"] in {*_IN_CONTAINER, CONTAINER} for each in components), "not allowed at the top level")
    require(len(everything) <= 40, "more than 40 components")
    text = [each["content"] for each in everything if each["type"] == TEXT]
    require(all(text) and sum(map(len, text)) <= 4000, "text must be 1 to 4000 characters in all")
    require(set(_CUSTOM_EMOJI.findall("".join(text))) <= emoji_ids, "the text names an emoji that does not exist")
    names = [each["custom_id"] for each in everything if "custom_id" in each]
    require(len(names) == len(set(names)), "a custom_id is repeated")
    require(all(0 < len(name) <= 100 for name in names), "a custom_id must be 1 to 100 characters")
    for each in everything:
        _check_one(each)
        for holder in (each, *each.get("options", ())):
            emoji_id = (holder.get("emoji") or {}).get("id")
            require(emoji_id is None or str(emoji_id) in emoji_ids, "invalid emoji")


def check_form(form):
    labels = [each.get("label", "") for each in form["components"]]
    require(0 < len(labels) <= 5, "a form has 1 to 5 parts")
    require(max(map(len, [form["title"], *labels])) <= 45, "a form's title and labels are at most 45 characters")
    require(0 < len(form["custom_id"]) <= 100, "a custom_id must be 1 to 100 characters")


def _check_one(component):
    kind = component["type"]
    children = [child["type"] for child in component.get("components", ())]
    if kind in _CHILDREN:
        require(children and set(children) <= _CHILDREN[kind], f"a component of type {kind} cannot hold {children}")
    if kind == ROW:
        require(len(children) <= (1 if _SELECTS & set(children) else 5), "a row holds 5 buttons or one select")
    elif kind == BUTTON:
        require(component.get("label") or component.get("emoji"), "a button needs a label or an emoji")
        require(len(component.get("label") or "") <= 80, "a label is at most 80 characters")
    elif kind == SELECT:
        options = component["options"]
        require(0 < len(options) <= 25, "a select has 1 to 25 options")
        texts = [option.get(key) or "" for option in options for key in ("label", "value", "description")]
        require(max(map(len, texts)) <= 100, "an option's text is at most 100 characters")
        require(len(component.get("placeholder") or "") <= 150, "a placeholder is at most 150 characters")
    elif kind == GALLERY:
        require(0 < len(component["items"]) <= 10, "a gallery has 1 to 10 items")
        require(all(len(item.get("description") or "") <= 1024 for item in component["items"]), "alt text too long")
