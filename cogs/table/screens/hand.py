"""A person's hand: the whole game from one seat, enough to play by without scrolling."""

from __future__ import annotations

from collections.abc import Iterator

from discord import ButtonStyle

from bot.engine import CallOut, Card, Phase, Play, View
from bot.table import Motion, Scene
from bot.table.place import Kind
from bot.text.translations import Language
from cogs.table.screens.closing import outcome
from cogs.table.screens.notes import HINT, UNDO, Chosen, Extras, HandWords
from cogs.table.screens.story import table_art
from cogs.ui.blocks import BAIZE, GOLD, GREY, Art, Block, Button, Caption, Row, Screen, custom_id, lines, rows
from cogs.ui.confirming import confirmation
from cogs.ui.controls import card_button, card_rows, move_id, signal_buttons
from cogs.ui.fitting import BUTTON_GAP, BUTTON_ROOM, NARROWEST_BUTTON, packed_rows, small
from cogs.ui.narration import Narrator
from cogs.ui.phases import PHASES, move_with
from cogs.ui.text import Faces, timestamp


def hand_screen(t: Language, faces: Faces, scene: Scene, user_id: int, extras: Extras) -> Screen:
    view, spelled_out = scene.view, not extras.preferences.pictures
    warning = extras.warning and f"⚠️ {extras.warning}"
    if scene.ending and view is None:
        return Screen.of(t("The lobby has closed."), colour=GREY)
    if view is None or (scene.seat is None and scene.ending is None):
        cut = Button(t("Cut"), custom_id("cut", scene.id)) if view is None and scene.seat is not None else None
        told = lines(warning, _without_cards(t, scene, user_id))
        return Screen.of(told, *rows([cut, _refresh(t, scene)]), colour=GREY)
    narrator = Narrator.of(t, faces, scene, spelled_out=spelled_out)
    picture = table_art(t, scene)
    if scene.ending:
        last_trick = lines(*small(narrator.last_trick()))
        count = Caption(last_trick, lines(last_trick, narrator.count()))
        ending = (picture, count) if view.settlement else ()
        screen = Screen.of(outcome(t, scene), *ending, warning, colour=GREY)
    else:
        words = HandWords(scene, narrator, extras)
        heading, caption = words.told()
        controls = _controls(t, faces, scene, view, extras.chosen, spelled_out=spelled_out)
        screen = Screen.of(heading, picture, caption, *controls, colour=GOLD if words.is_asked else BAIZE)
    return screen.without(Art) if spelled_out else screen


def _without_cards(t: Language, scene: Scene, user_id: int) -> str:
    if scene.seat is not None:
        kept = t("Your seat is kept until {when}.", when=timestamp(scene.deadline or 0, "t"))
        seated = t("Your cards will appear here when somebody presses **Start**.")
        return lines(seated, f"-# {kept}" if scene.deadline else None)
    if any(question.by.id == user_id for question in scene.questions):
        return t("You have asked for a seat. Your cards will appear here when the table agrees.")
    if scene.was_refused is Motion.TAKE_SEAT:
        return t("The table has refused you a seat.")
    if scene.occasion.kind is Kind.TOURNAMENT:
        return t("You have left this tournament, or a ruling has taken you out of it. Its channel has the news.")
    return t("You are not seated at this table.")


def _controls(
    t: Language, faces: Faces, scene: Scene, view: View, chosen: Chosen, *, spelled_out: bool
) -> Iterator[Block]:
    """A chat grows upwards, so whatever comes and goes stands above the cards, and there is always one row below."""
    legal = set(view.legal_moves)

    def for_card(card: Card) -> Button:
        move = move_with(view, card, chosen.signal)
        name, is_legal = move_id(scene.id, view, move if move in legal else Play(card)), move in legal
        return card_button(
            t, faces, card, name, enabled=is_legal, spelled_out=spelled_out, advised=move == chosen.advice
        )

    if chosen.asks:
        yes = Button(
            t("Show the hint") if chosen.asks == HINT else t("Take it back"), custom_id(chosen.asks, scene.id, True)
        )
        yield from confirmation(t, yes=yes, back=custom_id("refresh", scene.id, 0)).blocks
    elif legal:
        yield from PHASES[view.phase].choices(t, faces, scene.id, view)
    passing, steady = list(_passing_tools(t, scene, view, chosen)), list(_steady_tools(t, scene, view))
    if spelled_out:  # a row that turns would be hard to follow by ear
        yield from packed_rows(passing)
    if view.phase is not Phase.OVER:
        yield from card_rows(scene.spots, for_card, spelled_out=spelled_out)
    yield from (
        rows([*steady, _refresh(t, scene)]) if spelled_out else [_one_row(t, scene, passing + steady, chosen.page)]
    )


def _passing_tools(t: Language, scene: Scene, view: View, chosen: Chosen) -> Iterator[Button]:
    """What is on offer just now, the most pressing first."""
    assert scene.seat is not None
    if scene.chairs[scene.seat].computer:
        yield Button(t("I am back"), custom_id("back", scene.id), ButtonStyle.success)
    if view.phase is Phase.OVER and scene.may_deal_on:
        yield Button(t("Next deal"), custom_id("dealon", scene.id, view.deal), ButtonStyle.primary)
    yield from signal_buttons(t, scene.id, view, chosen.signal)
    if view.combinations and view.variant.may_keep_silent:
        label = t("Declare: off") if view.silent else t("Declare: on")
        style = ButtonStyle.secondary if view.silent else ButtonStyle.success
        yield Button(label, custom_id("declare", scene.id, view.deal, view.silent), style)
    if view.offers_call_out:
        yield Button(t("Call out"), move_id(scene.id, view, CallOut()), ButtonStyle.danger)


def _steady_tools(t: Language, scene: Scene, view: View) -> Iterator[Button]:
    if view.phase is not Phase.OVER and scene.has_hints:
        yield Button(t("Hint"), custom_id(HINT, scene.id), disabled=not view.legal_moves)
    if scene.occasion.allows_undo:
        yield Button(t("Undo"), custom_id(UNDO, scene.id), disabled=not scene.may_undo)


def _one_row(t: Language, scene: Scene, tools: list[Button], page: int) -> Row:
    """As many as fit. The last button turns to the rest, and like any tap it wakes a hand that has gone still."""
    whole = packed_rows([*tools, _refresh(t, scene)])
    if len(whole) == 1:
        return whole[0]
    pages = packed_rows(tools, BUTTON_ROOM - BUTTON_GAP - NARROWEST_BUTTON)
    page %= len(pages)
    onward = Button("⋯" if len(pages) > 1 else "↻", custom_id("refresh", scene.id, page + 1))
    return Row((*pages[page].buttons, onward))


def _refresh(t: Language, scene: Scene) -> Button:
    return Button(t("Refresh"), custom_id("refresh", scene.id))
