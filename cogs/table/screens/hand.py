"""The private panel: the whole game from one seat, enough to play by without scrolling."""

from __future__ import annotations

from dataclasses import dataclass

from discord import ButtonStyle

from bot.engine import CallOut, Signal, View
from bot.pictures.table import tableau_picture
from bot.pictures.tableau import Tableau
from bot.preferences.service import USUAL, Preferences
from bot.table import Motion, Scene
from bot.text.translations import Language
from cogs.table.screens.closing import outcome
from cogs.table.screens.story import Story
from cogs.ui.blocks import BAIZE, GOLD, GREY, Art, Button, Row, Screen, Select, custom_id, lines, rows
from cogs.ui.controls import auction_controls, card_rows, signal_buttons
from cogs.ui.narration import Narrator
from cogs.ui.text import Faces, seat_labels, timestamp


@dataclass(frozen=True, slots=True)
class Extras:
    """What a panel shows beside the game itself, and its reader's preferences."""

    signal: Signal | None = None
    notice: str | None = None
    warning: str | None = None  # why the table's public messages do not appear
    preferences: Preferences = USUAL


def hand_screen(t: Language, faces: Faces, scene: Scene, user_id: int, extras: Extras) -> Screen:
    view = scene.view
    warning = extras.warning and f"⚠️ {extras.warning}"
    if scene.ending and view:
        narrator = Narrator.brief(t, faces, view, scene.chairs, spelled_out=not extras.preferences.pictures)
        ending = lines(narrator.last_trick(), narrator.count()) if view.result else None
        return Screen.of(lines(warning, t("The game is over."), ending), outcome(t, scene), colour=GREY)
    if scene.ending:
        return Screen.of(t("The lobby has closed."), colour=GREY)
    if view is None or scene.seat is None:
        return Screen.of(lines(warning, _without_cards(t, scene, user_id)), *rows([_refresh(t, scene)]), colour=GREY)
    story = Story(
        scene,
        Narrator.brief(t, faces, view, scene.chairs, spelled_out=not extras.preferences.pictures),
        extras.preferences.explanations,
    )
    tableau = Tableau.from_seat(t, view, seat_labels(t, scene.chairs))
    return Screen.of(
        lines(warning, story.heading()),
        Art.of(tableau_picture, t, tableau) if extras.preferences.pictures else None,
        story.body(extras.signal, extras.notice),
        *_controls(t, faces, scene, view, extras),
        colour=GOLD if story.is_asked else BAIZE,
    )


def _without_cards(t: Language, scene: Scene, user_id: int) -> str:
    if scene.seat is not None:
        kept = t("Your seat is kept until {when}.", when=timestamp(scene.deadline or 0, "t"))
        seated = t("Your cards will appear here when somebody presses **Start**.")
        return lines(seated, f"-# {kept}" if scene.deadline else None)
    if any(question.by.id == user_id for question in scene.questions):
        return t("You have asked for a seat. Your cards will appear here when the table agrees.")
    if scene.was_refused is Motion.TAKE_SEAT:
        return t("The table has refused you a seat.")
    return t("You are not seated at this table.")


def _controls(t: Language, faces: Faces, scene: Scene, view: View, extras: Extras) -> list[Row | Select]:
    """Whatever is ever of use at this table keeps its place, lit or not, so that nothing moves under a thumb."""
    assert scene.seat is not None
    has_hints = scene.may_hint or (scene.occasion.allows_hints and scene.people == 1 and not scene.ranked)
    hint = Button(t("Hint"), custom_id("hint", scene.id), disabled=not scene.may_hint)
    undo = Button(t("Undo"), custom_id("takeback", scene.id), disabled=not scene.may_undo)
    back = Button(t("I am back"), custom_id("back", scene.id), ButtonStyle.success)
    out = custom_id("move", scene.id, view.deal, view.trick_number, CallOut())
    call_out = Button(t("Call out"), out, ButtonStyle.danger, disabled=CallOut() not in view.legal_moves)
    tools = [
        hint if has_hints else None,
        undo if scene.occasion.allows_undo else None,
        _declare(t, scene, view),
        call_out if view.rules.call_out else None,
        back if scene.chairs[scene.seat].computer else None,
    ]
    signals = signal_buttons(t, scene.id, view, extras.signal)
    foot = [*signals, _refresh(t, scene)] if signals else []
    tools += [] if signals else [_refresh(t, scene)]
    return [
        *card_rows(t, faces, scene.id, view, extras.signal, *tools, spelled_out=not extras.preferences.pictures),
        *rows(foot),
        *auction_controls(t, faces, scene.id, view),
    ]


def _declare(t: Language, scene: Scene, view: View) -> Button | None:
    if not (view.combinations or view.silent or any(each.seat == view.seat for each in view.declarations)):
        return None
    label, style = (
        (t("Declare: off"), ButtonStyle.secondary) if view.silent else (t("Declare: on"), ButtonStyle.success)
    )
    return Button(label, custom_id("declare", scene.id, view.deal, view.silent), style, disabled=not view.combinations)


def _refresh(t: Language, scene: Scene) -> Button:
    return Button(t("Refresh"), custom_id("refresh", scene.id))
