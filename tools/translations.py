"""Bring the gettext catalogues up to date with the source: `python -m tools.translations`."""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from bot.text.translations import LANGUAGES

ROOT = Path(__file__).parents[1]
TRANSLATED = [code for code in LANGUAGES if code != "en"]
_TEXT_ARGUMENTS = {"t": 1, "N_": 1, "plural": 2}

MessageId = str | tuple[str, ...]


def source_messages() -> Iterator[tuple[MessageId, str]]:
    """Each marked message with its file. Babel's own extractor misses those inside f-strings on Python 3.11."""
    for path in sorted(path for package in ("bot", "cogs") for path in (ROOT / package).rglob("*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            arguments = call.args[: _TEXT_ARGUMENTS.get(name, 0)]
            texts = tuple(str(each.value) for each in arguments if isinstance(each, ast.Constant))
            if texts:
                yield (texts[0] if len(texts) == 1 else texts), path.relative_to(ROOT).as_posix()


def path_of(code: str) -> Path:
    return ROOT / "data" / "translations" / f"{code}.po"


def read(code: str) -> Catalog:
    if not path_of(code).exists():
        comment = f"# {LANGUAGES[code]}. docs/translating.md says how to correct it."
        return Catalog(code, header_comment=comment, project="tressette", fuzzy=False)
    with path_of(code).open("rb") as file:
        return read_po(file, code)


def write(code: str, catalogue: Catalog) -> None:
    with path_of(code).open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    template = Catalog()
    for message, file in source_messages():
        template.add(message, locations=[(file, 0)])
    for code in TRANSLATED:
        catalogue = read(code)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        write(code, catalogue)
        missing = sum(not all(each.string if each.pluralizable else [each.string]) for each in catalogue if each.id)
        print(f"{path_of(code).relative_to(ROOT)}: {missing} to translate")


if __name__ == "__main__":
    main()
