"""`tressette doctor` checks an installation. It changes nothing, so it is safe beside a running bot."""

from __future__ import annotations

from collections.abc import AsyncIterator
from pathlib import Path

from bot.core.settings import Settings, SettingsError
from bot.hosting.doctor import machine, online
from bot.hosting.doctor.finding import Finding, Verdict, fault


async def report(env_file: Path, channel_id: int | None = None) -> bool:
    """Print each finding as soon as it is known, and say whether all is well."""
    faults = 0
    async for finding in _findings(env_file, channel_id):
        print(finding, flush=True)
        faults += finding.verdict is Verdict.FAULT
    print(f"\nFaults to mend: {faults}." if faults else "\nNo faults.")
    return not faults


async def _findings(env_file: Path, channel_id: int | None) -> AsyncIterator[Finding]:
    try:
        settings = Settings.load(env_file)
    except SettingsError as error:
        yield fault("Settings", error)
        return
    for finding in (*machine.env_file(env_file), *machine.database(settings.database), machine.disk(settings.database)):
        yield finding
    async for finding in online.findings(settings, env_file, channel_id):
        yield finding
    yield await machine.search_worker(settings)
