"""The languages that the bot speaks, read from gettext catalogues."""

from __future__ import annotations

import gettext
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from io import BytesIO

from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from bot.text.decks import DECKS, FIRST_DECK

LANGUAGES = {"en": "English", "it": "Italiano", "hr": "Hrvatski"}
HOME_DECKS = {"hr": "triestine"}  # what a language's speakers play with, where that is not the first deck
CATALOGUES = files("data") / "translations"


def N_(message: str) -> str:  # noqa: N802
    """Mark a message for extraction where its language is not known yet."""
    return message


class Language:
    """The words and the deck that a reader knows.

    Call it to translate: `t("Deal {number}", number=2)`. The extractor finds it by the name `t`.
    """

    def __init__(self, code: str, catalogue: gettext.NullTranslations, deck: str = FIRST_DECK) -> None:
        self.code = code
        self.deck = deck
        self._catalogue = catalogue

    def __call__(self, message: str, /, **values: object) -> str:
        return self._catalogue.gettext(message).format(**values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """Translate a message that depends on `{count}`."""
        return self._catalogue.ngettext(one, many, abs(count)).format(count=count, **values)

    def decimal(self, number: float) -> str:
        """To one place, with the language's own decimal mark."""
        return format_decimal(number, "0.0", locale=self.code)

    def listing(self, items: Iterable[str]) -> str:
        """Join as in "Anna, Bruno and Carla"."""
        return format_list(list(items), locale="en_GB" if self.code == "en" else self.code)


def language_code(locale: object) -> str:
    """The code of the language for a Discord locale such as `en-US`, or English's."""
    code = str(locale).partition("-")[0]
    return code if code in LANGUAGES else "en"


def language(locale: object = "en", deck: str | None = None) -> Language:
    """The deck follows the language, unless one has been chosen and is still shipped."""
    code = language_code(locale)
    return _language(code, deck if deck in DECKS else HOME_DECKS.get(code, FIRST_DECK))


@cache
def _language(code: str, deck: str) -> Language:
    return Language(code, _catalogue(code), deck)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    source = CATALOGUES / f"{code}.po"
    if not source.is_file():
        return gettext.NullTranslations()
    compiled = BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file, locale=code))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
