"""The `tressette` program. Each command imports what it needs, so that the quick ones start quickly."""

from __future__ import annotations

import asyncio
import io
import json
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from bot.cli.reading import read_records
from bot.computer import Level, ReviewUnavailable, can_review, choose
from bot.engine import VARIANTS, InvalidRecord, Record, summary

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

RecordFile = Annotated[str, typer.Argument(metavar="FILE", help="A record, or one record a line; - is standard input.")]
EnvFile = Annotated[Path | None, typer.Option(metavar="FILE", help="Read the settings from this file, not from .env.")]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # names may hold what the terminal cannot show
    app(prog_name="tressette")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"tressette {version('tressette')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Tressette, the Italian partnership card game, for Discord."""


@app.command()
def run(env_file: EnvFile = None) -> None:
    """Start the bot."""
    from bot.core.settings import Settings
    from bot.hosting.logs import start_logging
    from bot.hosting.mistakes import NO_TOKEN, misplaced_token
    from bot.hosting.run import run as run_bot

    with _hosting_errors():
        file = _env_file(env_file)
        settings = Settings.load(file)
        if settings.token is None:
            _fail(misplaced_token(file) or NO_TOKEN)
        start_logging(settings.log_level, settings.token.get_secret_value())
        asyncio.run(run_bot(settings, settings.token.get_secret_value(), file))


@app.command()
def doctor(
    channel: Annotated[
        int | None, typer.Option(metavar="ID", min=1, help="Also post, edit and delete a table in this channel.")
    ] = None,
    env_file: EnvFile = None,
) -> None:
    """Check the installation, and say how to mend what is wrong. It is safe while the bot runs."""
    from bot.hosting.doctor import report
    from bot.hosting.logs import start_logging

    start_logging("error")
    if not asyncio.run(report(_env_file(env_file), channel)):
        raise typer.Exit(1)


@app.command()
def demo(
    game: Annotated[str, typer.Option(help=f"The first game: {', '.join(VARIANTS)}.")] = "tressette",
    just_added: Annotated[
        bool, typer.Option("--just-added", help="Begin with no table, in a server that has just added the bot.")
    ] = False,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The local port; by default a free one.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Play against the computer in a browser, with no Discord and no token."""
    if game not in VARIANTS:
        _fail(f"--game must be one of {', '.join(VARIANTS)}")
    if find_spec("simcord") is None:
        _fail('the demo is an optional extra; in the project\'s folder run `pip install ".[demo]"`')
    from bot.core.settings import Settings
    from bot.demo import demo as run_demo
    from bot.hosting.logs import start_logging

    start_logging("warning")
    with _hosting_errors(OSError):
        first_game = None if just_added else game
        asyncio.run(run_demo(game=first_game, port=port, browser=browser, search=Settings.load().search))


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to put the copy.")], env_file: EnvFile = None
) -> None:
    """Copy the database, even while the bot runs."""
    from bot.core.settings import Settings
    from bot.hosting.backup import backup as copy

    with _hosting_errors():
        database = Settings.load(_env_file(env_file)).database
        copy(database, file)
        print(f"Copied {database} to {file}")


@app.command()
def recount(env_file: EnvFile = None) -> None:
    """Work out every server's bottles, ratings and streaks again from its games. Stop the bot first."""
    from bot.core.settings import Settings
    from bot.hosting.logs import start_logging
    from bot.hosting.recount import recount as count_again

    start_logging("warning")
    with _hosting_errors():
        settings = Settings.load(_env_file(env_file))
        print(f"Games counted again in {settings.database}: {asyncio.run(count_again(settings))}")


@app.command()
def replay(
    file: RecordFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    commitment: Annotated[str | None, typer.Option(metavar="HASH", help="The shuffle hash from the lobby.")] = None,
) -> None:
    """Check every move of a game record, and print the game."""
    from bot.cli.printing import print_game

    with _record_errors():
        for record in read_records(file, check=lambda record: _check_commitment(record, commitment)):
            if as_json:
                print(json.dumps(summary(record.game)), flush=True)
            else:
                print_game(record, commitment_checked=commitment is not None)


@app.command()
def advise(
    file: RecordFile,
    level: Annotated[Level, typer.Option(case_sensitive=False, help="The computer player.")] = Level.EXPERT,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Make the answer repeatable.")] = None,
) -> None:
    """Print the computer's next move for each unfinished record."""
    with _record_errors():
        for record in read_records(file, check=_check_unfinished):
            view = record.game.view(record.game.turn)
            print(choose(view, level, secrets.randbits(32) if seed is None else seed), flush=True)


@app.command()
def review(
    file: RecordFile,
    seat: Annotated[int | None, typer.Option(min=0, max=4, help="Judge only this seat, counted from 0.")] = None,
) -> None:
    """Go over a game, and show where its points were lost."""
    from bot.cli.reviewing import print_review

    with _record_errors():
        for record in read_records(file, check=lambda record: _check_reviewable(record, seat)):
            print_review(record, range(record.game.seats) if seat is None else [seat])


def _env_file(named: Path | None) -> Path:
    from bot.core.settings import ENV_FILE

    if named and not os.path.isfile(named):  # noqa: PTH113 - it never raises
        _fail(f"--env-file: there is no file at {named}")
    return named or ENV_FILE


def _check_reviewable(record: Record, seat: int | None) -> None:
    if not can_review(record.game):
        raise InvalidRecord("deals: none is finished, so there is nothing to review")
    if seat is not None and seat >= record.game.seats:
        raise InvalidRecord(f"--seat: this game has seats 0 to {record.game.seats - 1}")


def _check_commitment(record: Record, commitment: str | None) -> None:
    if commitment is None:
        return
    if record.shuffle is None:
        raise InvalidRecord("shuffle: missing, so there is nothing to check the hash against")
    if record.places is None:
        raise InvalidRecord("draw: missing, so the seats and the dealer cannot be checked")
    if record.shuffle.commitment != commitment.strip(" `").lower():
        raise InvalidRecord(f"shuffle: the secret's hash is {record.shuffle.commitment}, not the one given")


def _check_unfinished(record: Record) -> None:
    if record.game.turn is None:
        why = "the game is over" if record.game.result else "the next deal has no pack yet"
        raise InvalidRecord(f"deals: {why}, so it is nobody's turn")


@contextmanager
def _record_errors() -> Iterator[None]:
    try:
        yield
    except (InvalidRecord, ReviewUnavailable) as error:
        _fail(str(error))


@contextmanager
def _hosting_errors(*others: type[Exception]) -> Iterator[None]:
    from bot.core.settings import SettingsError
    from data.database import StorageError

    expected: tuple[type[Exception], ...] = (SettingsError, StorageError, *others)
    try:
        with suppress(KeyboardInterrupt):
            yield
    except expected as error:
        _fail(str(error))


def _fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(1)
