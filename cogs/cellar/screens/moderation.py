"""What managers are asked to confirm, and their log."""

from __future__ import annotations

from collections.abc import Iterator

from bot.cellar import MAX_REASON_LENGTH, Action, Deed, Log, Played, can_undo
from bot.cellar.honours import Ruling, Title
from bot.text.translations import N_, Language
from bot.text.words import bottles, game_name
from cogs.cellar.screens.history import game_summary
from cogs.cellar.screens.parts import named, title_name
from cogs.ui.blocks import GREY, Block, Button, Screen, custom_id, lines, rows
from cogs.ui.confirming import confirmation
from cogs.ui.paging import page_note, pager
from cogs.ui.settings import setting_line
from cogs.ui.text import escaped, timestamp

_RULINGS = {
    Ruling.REMOVE: N_("Entrant removed"),
    Ruling.REPLACE: N_("Entrant replaced"),
    Ruling.WALKOVER: N_("Walkover awarded"),
    Ruling.EXTEND: N_("Deadline extended"),
    Ruling.SKIP: N_("Week skipped"),
    Ruling.MOVE: N_("Time changed"),
    Ruling.STOP: N_("Series stopped"),
    Ruling.CANCEL: N_("Tournament cancelled"),
}


def void_question(t: Language, action: Action, played: Played) -> Screen:
    warning = t("Its bottles are taken back, and ratings are recounted as if it had not been played.")
    return _question(t, action, lines("### " + t("Void this game?"), game_summary(t, played)), warning)


def void_evening_question(t: Language, action: Action) -> Screen:
    warning = t("Its points, its prizes and its title are taken back.")
    return _question(t, action, lines("### " + t("Void this evening?"), _details(t, action)), warning)


def adjust_question(t: Language, action: Action) -> Screen:
    note = t("This changes the ranked bottles of season {number}, and no rating.", number=action.season)
    return _question(t, action, lines("### " + t("Change these bottles?"), _change(t, action)), note)


def season_question(t: Language, action: Action) -> Screen:
    warning = t(
        "Its champions are announced here and enter the hall of fame. Nothing is erased, but it cannot be reopened."
    )
    return _question(t, action, "### " + t("Close season {number}?", number=action.season), warning)


def undo_question(t: Language, action: Action) -> Screen:
    question = lines("### " + t("Undo this?"), _entry(t, action))
    return confirmation(t, question, yes=Button(t("Undo"), custom_id("undo", action.id)), back=custom_id("log", 0))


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
    yes, back = custom_id("confirm", action.id), custom_id("withdraw", action.id)
    return confirmation(t, lines(question, _reason(action)), consequence, yes=yes, back=back)


def _entry_blocks(t: Language, action: Action) -> Iterator[Block]:
    yield _entry(t, action)
    if can_undo(action):
        label = t("Void the prize") if action.request.deed == Deed.PRIZE else t("Undo")
        yield from rows([Button(label, custom_id("askundo", action.id))])


def _entry(t: Language, action: Action) -> str:
    when = timestamp(action.done_at or 0, "f")
    done = t("Done by {name}, {when}", name=named(t, action.actor.name), when=when) if action.actor else when
    if action.undone_by is None or action.undone_at is None:
        return lines(f"**{_change(t, action)}**", _details(t, action), _reason(action), f"-# {done}")
    undone = t("Undone by {name}, {when}", name=named(t, action.undone_by.name), when=timestamp(action.undone_at, "f"))
    return lines(f"~~{_change(t, action)}~~", _details(t, action), _reason(action), f"-# {done}", f"-# {undone}")


def _change(t: Language, action: Action) -> str:
    request, details = action.request, action.request.details or {}
    who = named(t, action.target.name) if action.target else None
    match request.deed:
        case Deed.VOID:
            return t("Game {id} voided", id=escaped(action.game_id, 100))
        case Deed.VOID_EVENING:
            return t("Evening voided")
        case Deed.SEASON:
            return t("Season {number} closed", number=action.season)
        case Deed.SEASON_END if details["ends_at"]:
            return t(
                "Season {number} will close on {when}", number=action.season, when=timestamp(details["ends_at"], "f")
            )
        case Deed.SEASON_END:
            return t("Season {number} has no end date", number=action.season)
        case Deed.SETTINGS:
            return t("Settings changed")
        case Deed.RULING:
            return " · ".join(
                filter(None, (t(_RULINGS[details["ruling"]]), who, None if action.actor else t("by vote")))
            )
    assert request.bottles is not None
    assert request.kind is not None
    change = ("+" if request.bottles > 0 else "−") + bottles(t, abs(request.bottles))
    return f"{who} · {change} · {game_name(t, request.kind)}"


def _details(t: Language, action: Action) -> str:
    details = action.request.details or {}
    if action.request.deed == Deed.SETTINGS:
        return lines(*(setting_line(t, key, value) for key, value in details.items()))
    if action.request.deed in (Deed.PRIZE, Deed.RULING, Deed.VOID_EVENING):
        return "🏆 " + title_name(t, Title._make(details[key] for key in Title._fields))
    return ""


def _reason(action: Action) -> str | None:
    reason = action.request.reason
    return f"“{escaped(reason, MAX_REASON_LENGTH)}”" if reason else None
