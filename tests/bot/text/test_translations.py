"""A missing or mismatched translation fails here. `make translations` adds new messages to the catalogues."""

import re

import pytest

from bot.text.translations import language
from bot.text.words import bottles
from tools.translations import TRANSLATED, read, source_messages


def fixed_parts(text):
    """What a translation must keep: its placeholders, commands, bold marks and line breaks."""
    return sorted(re.findall(r"\{\w+\}|`/?tressette[^`]*`|\*\*|\n", text))


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_catalogue_has_exactly_the_messages_of_the_source(code):
    assert {message.id for message in read(code) if message.id} == {message for message, _ in source_messages()}


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated_and_keeps_its_placeholders(code):
    catalogue = read(code)
    for message in (message for message in catalogue if message.id):
        source, forms = (message.id[1], message.string) if message.pluralizable else (message.id, [message.string])
        assert len(forms) == (catalogue.num_plurals if message.pluralizable else 1), source
        assert all(forms), source
        assert not message.fuzzy, source
        assert all(fixed_parts(form) == fixed_parts(source) for form in forms), source


def test_plurals_follow_each_languages_own_rule():
    assert [bottles(language("hr"), n) for n in (1, 2, 5, 22)] == ["1 boca", "2 boce", "5 boca", "22 boce"]
    assert [bottles(language("it"), n) for n in (0, 1)] == ["0 bottiglie", "1 bottiglia"]
    assert bottles(language("ja"), 2) == "2 bottles"
