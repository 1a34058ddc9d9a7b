"""Reaching Discord and logging in, with each way in which that fails said in one line."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.request import proxy_bypass

import aiohttp
import discord
import yarl
from discord.ext import commands

from bot.core.settings import PROXY, Settings, SettingsError
from bot.hosting.mistakes import why_rejected
from data.database import StorageError

log = logging.getLogger(__name__)

_WEB_PAGE = (
    "a web page came back in place of Discord's answer{status}, so a firewall, a proxy or Discord's own protection"
    " is blocking this machine; wait an hour, or try another network"
)


def route_to_discord(settings: Settings) -> str | None:
    """Point discord.py at the API, and return the proxy to reach it through, if any."""
    if settings.discord_api:
        discord.http.Route.BASE = str(settings.discord_api).rstrip("/")
    api = yarl.URL(discord.http.Route.BASE)
    proxy = settings.https_proxy and settings.https_proxy.get_secret_value()
    if not proxy or api.scheme != "https" or proxy_bypass(api.host or ""):
        return None
    with suppress(ValueError):
        url = yarl.URL(proxy if "://" in proxy else f"http://{proxy}")
        if url.scheme in ("http", "https") and url.host:
            return str(url)
    raise SettingsError(f"{PROXY}: expected the address of an HTTP proxy, such as http://127.0.0.1:3128")


async def log_in(bot: discord.Client, token: str, env_file: Path) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure:
        raise SettingsError(why_rejected(token, env_file)) from None
    except commands.ExtensionError as error:
        cause = error.__cause__ or error
        if isinstance(cause, StorageError):
            raise cause from None
        log.info("The extension %s failed to load", error.name, exc_info=cause)
        raise SettingsError(
            f"the bot's own part {error.name} cannot be loaded ({type(cause).__name__}: {_one_line(cause)});"
            " install the bot again, in an environment of its own"
        ) from None
    except TypeError:
        if bot.user is not None:
            raise
        # discord.py takes any page that comes with status 200 for the bot's account.
        raise SettingsError(_WEB_PAGE.format(status="")) from None


@asynccontextmanager
async def reaching_discord(seconds: float | None) -> AsyncIterator[None]:
    """Turn a failed request into a `SettingsError`. discord.py would wait five minutes for one that hangs."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except (OSError, aiohttp.ClientError, discord.DiscordException) as error:
        raise SettingsError(_explain(error)) from None


def _explain(error: Exception) -> str:
    match error:
        case aiohttp.ClientHttpProxyError():  # its own text would quote the proxy's password
            return f"the proxy in {PROXY} refused to connect to Discord: {error.status} {error.message}"
        case aiohttp.ClientProxyConnectionError():
            return f"cannot connect to the proxy in {PROXY}, at {error.host}:{error.port}"
        case discord.DiscordServerError():
            return f"Discord is failing, with HTTP status {error.status}; try again later"
        case discord.HTTPException() if error.text.lstrip().startswith("<"):
            return _WEB_PAGE.format(status=f" (HTTP status {error.status})")
        case discord.HTTPException():
            return f"Discord refused a request: {_one_line(error)}"
        case TimeoutError():
            return "cannot connect to Discord: no answer came in time"
    return f"cannot connect to Discord: {_one_line(error)}"


def _one_line(error: BaseException) -> str:
    return " ".join(str(error).split())[:200] or type(error).__name__
