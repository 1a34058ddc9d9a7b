"""Settings, from the environment and from a `.env` file in the working folder."""

from __future__ import annotations

import os
import re
from io import StringIO
from pathlib import Path
from typing import Literal

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import AnyHttpUrl, Field, SecretStr, ValidationError, WebsocketUrl, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.encodings import encoding_of

PREFIX = "TRESSETTE_"
MAX_ENV_BYTES = 64 * 1024
_QUOTES = "\"'“”‘’"
_QUOTED_VALUE = re.compile(r"""=[ \t]*(["']).*?\1""")


class SettingsError(Exception):
    """A setting that cannot be used, in one line that never quotes the token."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, populate_by_name=True, frozen=True)

    token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database: Path = Field(default_factory=lambda: user_data_path("tressette", appauthor=False) / "tressette.db")
    pace: float = Field(1.5, ge=0, le=10)
    search: bool = True
    card_emoji: bool = True
    rate_limit: int = Field(50, ge=0)
    log_level: Literal["info", "warning", "error"] = "info"
    health_host: str = "127.0.0.1"
    health_port: int | None = Field(None, ge=1, le=65535)
    discord_api: AnyHttpUrl | None = None
    discord_gateway: WebsocketUrl | None = None

    @field_validator("*", mode="before")
    @classmethod
    def _without_stray_marks(cls, value: object) -> object:
        """Docker and systemd pass on quotes and spaces that a shell would strip."""
        return value.strip().strip(_QUOTES).strip() if isinstance(value, str) else value

    @field_validator("token")
    @classmethod
    def _fits_a_header(cls, token: SecretStr | None) -> SecretStr | None:
        text = token.get_secret_value().removeprefix("Bot ") if token else ""
        if not (text.isascii() and text.isprintable()) or " " in text:
            raise ValueError("it holds a space or another character that no token has")
        return SecretStr(text) if text else None

    @field_validator("database")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        if not str(path).isprintable():
            raise ValueError("it holds a control character")
        return path.expanduser()

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_any_case(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value

    @classmethod
    def load(cls, env_file: Path = Path(".env")) -> Settings:
        """Read the environment, and `env_file` for whatever the environment leaves unset."""
        fields = {variable(name): name for name in cls.model_fields}
        from_file = _read_env_file(env_file)
        if unknown := [key for key in from_file if key.startswith(PREFIX) and key not in fields]:
            raise SettingsError(f"{env_file}: {unknown[0]} is not a setting; see .env.example")
        values = {fields[key]: value for key, value in from_file.items() if key in fields and not os.environ.get(key)}
        try:
            return cls(**values)  # type: ignore[arg-type]
        except ValidationError as error:
            first = error.errors()[0]
            reason = first["msg"].removeprefix("Value error, ")
            raise SettingsError(f"{variable(str(first['loc'][0]))}: {reason}") from None


def variable(field: str) -> str:
    return "DISCORD_TOKEN" if field in ("token", "DISCORD_TOKEN") else PREFIX + field.upper()


def _read_env_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_ENV_BYTES + 1)
        text = raw.decode(encoding_of(raw))
    except OSError as error:
        raise SettingsError(f"{path}: {error.strerror}") from None
    except UnicodeError:
        text = raw.decode("cp1252", errors="replace")  # Notepad's "ANSI"
    if len(raw) > MAX_ENV_BYTES:
        raise SettingsError(f"{path}: larger than {MAX_ENV_BYTES // 1024} KiB")
    # In quotes, dotenv would read the backslashes of a Windows path as escapes.
    text = _QUOTED_VALUE.sub(lambda quoted: quoted[0].replace("\\", "\\\\"), text)
    values = {}
    for line in parse_stream(StringIO(text, newline=None)):
        if line.error or (line.key and line.value is None):
            blank_lines = line.original.string.removesuffix(line.original.string.lstrip()).count("\n")
            raise SettingsError(f"{path}, line {line.original.line + blank_lines}: expected NAME=value")
        if line.key and line.value and line.value.strip():
            values[line.key.upper()] = line.value
    return values
