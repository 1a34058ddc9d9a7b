import os
import re
from pathlib import Path

import pytest

from bot.core.settings import Settings, SettingsError, variable

ROOT = Path(__file__).parents[3]


@pytest.fixture
def load(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.upper().startswith(("TRESSETTE_", "DISCORD_", "HTTPS_"))]:
        monkeypatch.delenv(name)

    def load(text, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        return Settings.load(tmp_path / ".env")

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "token", ["a.b-c", '"a.b-c"', "' a.b-c '", "  a.b-c  ", "“a.b-c”", "Bot a.b-c", "a.b-c # mine"]
)
def test_a_file_saved_by_notepad_works(load, encoding, token):
    settings = load(
        f" DISCORD_TOKEN = {token}\r\n\r\n# più\r\ntressette_pace=2\r\nTRESSETTE_DATABASE=C:\\città\\t.db", encoding
    )
    assert (settings.token.get_secret_value(), settings.pace, settings.database) == (
        "a.b-c",
        2,
        Path("C:\\città\\t.db"),
    )


@pytest.mark.parametrize(("encoding", "name"), [("cp1250", "Kovač"), ("cp1252", "Niccolò")])
def test_in_a_code_page_a_comment_is_harmless_and_a_value_is_refused_rather_than_guessed(load, encoding, name):
    assert load(f"# {name}\r\nTRESSETTE_PACE=2 # {name}", encoding).pace == 2
    with pytest.raises(SettingsError, match="line 3: a character cannot be read; save the file as UTF-8"):
        load(f"# {name}\r\n\r\nTRESSETTE_DATABASE=C:\\Users\\{name}\\t.db", encoding)


@pytest.mark.parametrize("quote", ["", "'", '"'])
@pytest.mark.parametrize("path", [r"C:\tressette\new.db", r"\\server\a folder\t.db"])
def test_a_windows_path_keeps_its_backslashes(load, quote, path):
    assert load(f"FOLDER={quote}C:\\{quote}\nTRESSETTE_DATABASE={quote}{path}{quote}").database == Path(path)


@pytest.mark.parametrize("path", ["/home/Šime/ñ€.db", "/srv/${HOME}/#1.db"])
def test_a_path_is_read_as_it_is_written(load, path):
    assert load(f"export TRESSETTE_DATABASE='{path}' # it's here").database == Path(path)


def test_the_environment_wins_over_the_file_unless_it_is_empty(load, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", '"outer"')
    monkeypatch.setenv("TRESSETTE_PACE", "")
    settings = load("DISCORD_TOKEN=inner\nTRESSETTE_PACE=3")
    assert (settings.token.get_secret_value(), settings.pace) == ("outer", 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("TRESSETTE_PACE=slow", "TRESSETTE_PACE: .*number"),
        ("TRESSETTE_PACE=nan", "TRESSETTE_PACE: "),
        ("TRESSETTE_PASE=1", "TRESSETTE_PASE is not a setting"),
        ("TRESSETTE_DISCORD_API=localhost", "TRESSETTE_DISCORD_API: "),
        ("TRESSETTE_DATABASE=~nosuchuser/x.db", "TRESSETTE_DATABASE: ~nosuchuser is nobody's home"),
        ("DISCORD_TOKEN=hush hush", "DISCORD_TOKEN: it holds a space"),
        ("\n\nhush", "line 3: expected NAME=value"),
        ('DISCORD_TOKEN="hush', "line 1: expected NAME=value"),
        ("#" * 70_000, "larger than 64 KiB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_setting_is_named_in_one_line_that_never_quotes_the_token(load, text, message):
    with pytest.raises(SettingsError, match=message) as refusal:
        load(text)
    assert "hush" not in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_the_example_lists_every_setting_and_works_as_it_is(load):
    example = (ROOT / ".env.example").read_text()
    assert set(re.findall(r"^#?([A-Z_]+)=", example, re.MULTILINE)) == set(map(variable, Settings.model_fields))
    settings = load(example)
    assert settings.token is None
    assert not settings.database.is_relative_to(ROOT)
    assert load(re.sub(r"^#(?=[A-Z])", "", example, flags=re.MULTILINE)).pace == settings.pace
