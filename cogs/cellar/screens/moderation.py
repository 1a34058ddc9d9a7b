"""What managers are asked to confirm, and their log."""

from __future__ import annotations

from collections.abc import Iterator

from discord import ButtonStyle

from bot.cellar import MAX_REASON_LENGTH, Deed, Log, can_undo
from bot.translations import Language
from bot.words import bottles, game_name
from cogs.cellar.screens.history import game_summary
from cogs.cellar.screens.parts import named, page_note, pager
from cogs.ui.blocks import GREY, Block, Button, Screen, custom_id, lines, rows
from cogs.ui.settings import setting_line
from cogs.ui.text import escaped, timestamp
from data.cellar.actions import Action
from data.cellar.games import Played


def void_question(t: Language, action: Action, played: Played) -> Screen:
    warning = t("Its bottles are taken back, and ratings are recounted as if it had not been played.")
    return _question(t, action, lines("### " + t("Void this game?"), game_summary(t, played)), warning)


def adjust_question(t: Language, action: Action) -> Screen:
    note = t("This changes the ranked bottles of season {number}, and no rating.", number=action.season)
    return _question(t, action, lines("### " + t("Change these bottles?"), _change(t, action)), note)


def season_question(t: Language, action: Action) -> Screen:
    warning = t(
        "Its champions are announced here and enter the hall of fame. Nothing is erased, but it cannot be reopened."
    )
    return _question(t, action, "### " + t("Close season {number}?", number=action.season), warning)


def undo_question(t: Language, action: Action) -> Screen:
    buttons = [
        Button(t("Undo"), custom_id("undo", action.id), ButtonStyle.danger),
        Button(t("Cancel"), custom_id("log", 0)),
    ]
    return Screen.of(lines("### " + t("Undo this?"), _entry(t, action)), *rows(buttons), colour=GREY)


def done_screen(t: Language, action: Action) -> Screen:
    return Screen.of(*_entry_blocks(t, action), *rows([Button(t("Show the log"), custom_id("log", 0))]), colour=GREY)


def log_screen(t: Language, log: Log) -> Screen:
    return Screen.of(
        "## " + t("Moderation log"),
        *(block for action in log.actions for block in _entry_blocks(t, action)),
        page_note(t, log.page, log.pages) if log.actions else t("No manager has changed anything yet."),
        *rows(pager(t, log.page, log.pages, lambda page: custom_id("log", page))),
        colour=GREY,
    )


def _question(t: Language, action: Action, question: str, consequence: str) -> Screen:
    buttons = [
        Button(t("Confirm"), custom_id("confirm", action.id), ButtonStyle.danger),
        Button(t("Cancel"), custom_id("withdraw", action.id)),
    ]
    return Screen.of(lines(question, _reason(action)), consequence, *rows(buttons), colour=GREY)


def _entry_blocks(t: Language, action: Action) -> Iterator[Block]:
    yield _entry(t, action)
    if can_undo(action):
        yield from rows([Button(t("Undo"), custom_id("askundo", action.id))])


def _entry(t: Language, action: Action) -> str:
    when = timestamp(action.done_at or 0, "f")
    done = t("Done by {name}, {when}", name=named(t, action.actor.name), when=when) if action.actor else when
    if action.undone_by is None or action.undone_at is None:
        return lines(f"**{_change(t, action)}**", *_settings(t, action), _reason(action), f"-# {done}")
    undone = t("Undone by {name}, {when}", name=named(t, action.undone_by.name), when=timestamp(action.undone_at, "f"))
    return lines(f"~~{_change(t, action)}~~", _reason(action), f"-# {done}", f"-# {undone}")


def _change(t: Language, action: Action) -> str:
    request = action.request
    if request.deed == Deed.SEASON:
        return t("Season {number} closed", number=action.season)
    if request.deed == Deed.SETTINGS:
        return t("Settings changed")
    if action.target and request.bottles and request.kind:
        change = ("+" if request.bottles > 0 else "−") + bottles(t, abs(request.bottles))
        return f"{named(t, action.target.name)} · {change} · {game_name(t, request.kind)}"
    return t("Game {id} voided", id=escaped(action.game_id, 100))


def _settings(t: Language, action: Action) -> list[str]:
    changed = action.request.details if action.request.deed == Deed.SETTINGS else None
    return [setting_line(t, key, value) for key, value in (changed or {}).items()]


def _reason(action: Action) -> str | None:
    reason = action.request.reason
    return f"“{escaped(reason, MAX_REASON_LENGTH)}”" if reason else None
