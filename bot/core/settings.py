"""Settings, from the environment and from a `.env` file in the working folder."""

from __future__ import annotations

import json
import os
from io import StringIO
from pathlib import Path
from typing import Literal

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import AnyHttpUrl, Field, SecretStr, ValidationError, WebsocketUrl, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

PREFIX = "TRESSETTE_"
TOKEN, PROXY = "DISCORD_TOKEN", "HTTPS_PROXY"
ENV_FILE = Path(".env")
MAX_ENV_BYTES = 64 * 1024
QUOTES = "\"'“”‘’"
UNREADABLE = "\N{REPLACEMENT CHARACTER}"
_BACKSLASH = "\udc5c"  # in no file; it stands in while dotenv parses, which would take a Windows path for escapes


class SettingsError(Exception):
    """A setting that cannot be used, in one line that never quotes the token."""


class Settings(BaseSettings):
    """Everything that a host can set. `.env.example` says what each means."""

    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, populate_by_name=True, frozen=True)

    token: SecretStr | None = Field(None, validation_alias=TOKEN)
    database: Path = Field(default_factory=lambda: user_data_path("tressette", appauthor=False) / "tressette.db")
    pace: float = Field(1.5, ge=0, le=10)
    search: bool = True
    card_emoji: bool = True
    rate_limit: int = Field(50, ge=0)
    log_level: Literal["info", "warning", "error"] = "info"
    health_host: str = "127.0.0.1"
    health_port: int | None = Field(None, ge=1, le=65535)
    https_proxy: SecretStr | None = Field(None, validation_alias=PROXY)  # it may hold a password
    discord_api: AnyHttpUrl | None = None
    discord_gateway: WebsocketUrl | None = None

    @field_validator("*", mode="before")
    @classmethod
    def _without_stray_marks(cls, value: object) -> object:
        """Docker and systemd pass on quotes and spaces that a shell would strip."""
        return value.strip().strip(QUOTES).strip() if isinstance(value, str) else value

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
        try:
            os.fsencode(path)
            return path.expanduser()
        except UnicodeError:
            raise ValueError("this system's locale cannot write it; set LANG=C.UTF-8") from None
        except RuntimeError:
            raise ValueError(f"{path.parts[0]} is nobody's home folder") from None

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_any_case(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value

    @classmethod
    def load(cls, env_file: Path = ENV_FILE) -> Settings:
        """Read the environment, and `env_file` for whatever the environment leaves unset."""
        fields = {variable(name): name for name in cls.model_fields}
        from_file = read_env_file(env_file)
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
    """The environment variable for a field, which an error may name by its alias."""
    return {"token": TOKEN, TOKEN: TOKEN, "https_proxy": PROXY}.get(field, PREFIX + field.upper())


def read_env_file(path: Path) -> dict[str, str]:
    """The variables that have a value. pydantic-settings would pass over a mistyped line, and expand `${…}`."""
    values = {}
    for line in parse_stream(StringIO(_text_of(path).replace("\\", _BACKSLASH), newline=None)):
        written = line.original.string
        number = line.original.line + written.removesuffix(written.lstrip()).count("\n")
        if line.error or (line.key and line.value is None):
            raise SettingsError(f"{path}, line {number}: expected NAME=value")
        if UNREADABLE in f"{line.key}{line.value}":
            raise SettingsError(f"{path}, line {number}: a character cannot be read; save the file as UTF-8")
        if line.key and line.value and line.value.strip():
            values[line.key.upper()] = line.value.replace(_BACKSLASH, "\\")
    return values


def _text_of(path: Path) -> str:
    try:
        if not path.is_file():
            return ""
        if path.stat().st_size > MAX_ENV_BYTES:
            raise SettingsError(f"{path}: larger than {MAX_ENV_BYTES // 1024} KiB")
        raw = path.read_bytes()
    except OSError as error:
        raise SettingsError(f"{path}: {error.strerror}") from None
    return raw.decode(json.detect_encoding(raw), errors="replace")  # UTF-8, or the UTF-16 of Windows PowerShell
