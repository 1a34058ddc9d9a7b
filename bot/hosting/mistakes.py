"""Why a token is missing or rejected: the slips that hosts make with `.env`, each named in a line."""

import os
import re
from contextlib import suppress
from pathlib import Path

from bot.core.settings import ENV_FILE, PREFIX, QUOTES, TOKEN, SettingsError, read_env_file

NO_TOKEN = f"{TOKEN} is not set; put it in .env or the environment, or try `tressette demo`"
_TOKEN_SHAPE = re.compile(r"[\w-]{10,}\.[\w-]{4,}\.[\w-]{10,}")


def misplaced_token(env_file: Path = ENV_FILE) -> str | None:
    """With no token set: where the host has put one instead, if they have."""
    values = read_env_file(env_file)
    if mistake := quoted_line(env_file):
        return mistake
    for name, value in values.items():
        if _TOKEN_SHAPE.fullmatch(value):
            return f"{env_file} has a token under the name {name}; change the name to {TOKEN}"
    for name, advice in ((".env.txt", "rename"), (".env.env", "rename"), ("env", "rename"), (".env.example", "copy")):
        with suppress(SettingsError):
            if TOKEN in read_env_file(env_file.with_name(name)):
                return f"the token is in {name}, but the bot reads only {env_file.name}; {advice} it to {env_file.name}"
    return None


def quoted_line(env_file: Path) -> str | None:
    """`echo "NAME=value"` in Windows's cmd writes the quotes too, and the line then sets nothing."""
    for written in read_env_file(env_file):
        name = written.lstrip(QUOTES)
        if name != written and name.startswith((TOKEN, PREFIX)):
            return f"{env_file}: the whole line for {name} is in quotes; take them away"
    return None


def shadows_file(token: str, env_file: Path) -> bool:
    """Whether the token comes from the environment, while the file has another."""
    return bool(os.environ.get(TOKEN)) and token not in read_env_file(env_file).get(TOKEN, token)


def why_rejected(token: str, env_file: Path) -> str:
    if shadows_file(token, env_file):
        return (
            f"Discord rejected the {TOKEN} in the environment, which wins over the different one in {env_file};"
            " unset it there"
        )
    if "." not in token:
        return f"{TOKEN} is not a bot's token, which has two dots in it; copy it from the application's Bot page"
    return f"Discord rejected {TOKEN}; reset it on the application's Bot page"
