"""The private panel: enough to play by, without scrolling."""

from __future__ import annotations

from dataclasses import dataclass

from discord import ButtonStyle

from bot.engine import CallOut, Phase, Signal, View
from bot.pictures import hand_picture
from bot.preferences import USUAL, Preferences
from bot.table import Scene
from bot.translations import N_, Language
from bot.words import declaration_name, suit_name
from cogs.game.screens.table import deadline, status
from cogs.ui.blocks import BAIZE, GOLD, GREY, Art, Button, Screen, custom_id, lines, rows
from cogs.ui.controls import move_controls
from cogs.ui.narration import SIGNAL_MEANINGS, Narrator
from cogs.ui.text import Faces, seat_names, short_cards

_ASKS = {
    Phase.BID: N_("Your turn: bid, or pass"),
    Phase.CALL: N_("Your turn: call a card that you lack"),
    Phase.GIVE: N_("Your turn: give a card back"),
    Phase.DISCARD: N_("Your turn: discard a card, face down"),
    Phase.PLAY: N_("Your turn: lead any card"),
}


@dataclass(frozen=True, slots=True)
class Extras:
    """What a panel shows beside the game itself."""

    signal: Signal | None = None
    notice: str | None = None
    warning: str | None = None
    preferences: Preferences = USUAL


def hand_screen(t: Language, faces: Faces, scene: Scene, user_id: int, extras: Extras) -> Screen:
    view = scene.view
    refresh = Button(t("Refresh"), custom_id("refresh", scene.id))
    warning = extras.warning and f"⚠️ {extras.warning}"
    if scene.ending and view:
        final_score = Narrator(t, faces, view, seat_names(t, scene.chairs)).score() if warning else None
        return Screen.of(lines(warning, t("The game is over."), final_score), colour=GREY)
    if scene.ending:
        return Screen.of(t("The lobby has closed."), colour=GREY)
    if view is None or scene.seat is None:
        return Screen.of(lines(warning, _without_cards(t, scene, user_id)), *rows([refresh]), colour=GREY)
    narrator = Narrator(t, faces, view, seat_names(t, scene.chairs))
    is_away = scene.chairs[scene.seat].computer
    is_asked = bool(view.legal_moves) and not is_away
    return Screen.of(
        lines(warning, _score(t, narrator, scene.seat), _background(t, faces, narrator)),
        lines(
            narrator.this_trick(),
            narrator.gains(),
            "🤖 " + t("The computer is playing for you.") if is_away else None,
            _ask(t, view, extras.signal) + deadline(t, scene) if is_asked else status(t, scene, narrator),
            extras.notice and f"💡 {extras.notice}",
        ),
        Art.of(hand_picture, t, view.hand) if view.hand else None,
        _combinations(t, view),
        *move_controls(t, faces, scene.id, view, extras.signal),
        *rows([*_other_buttons(t, scene, view, is_away=is_away), refresh]),
        colour=GOLD if is_asked else BAIZE,
    )


def _without_cards(t: Language, scene: Scene, user_id: int) -> str:
    if scene.seat is not None:
        return t("You are seated. Your cards will appear here when somebody presses **Start**.")
    if any(question.by.id == user_id for question in scene.questions):
        return t("You have asked for a seat. Your cards will appear here when the table agrees.")
    return t("You are not seated at this table.")


def _score(t: Language, narrator: Narrator, seat: int) -> str:
    view = narrator.view
    own = view.side_of(seat)
    partners = [narrator.names[other] for other in view.sides[own] if other != seat]
    if not partners:
        totals = (f"{t('You') if s == seat else narrator.names[s]} **{total}**" for s, total in enumerate(view.score))
        return " · ".join(total.replace(" ", "\N{NO-BREAK SPACE}") for total in totals)
    ours = t("You and {partner}", partner=partners[0])
    return f"{narrator.mark(seat)}{ours} **{view.score[own]}** – **{view.score[1 - own]}** {narrator.mark(1 - own)}"


def _background(t: Language, faces: Faces, narrator: Narrator) -> str:
    """The small print: what has happened so far."""
    discards = narrator.view.discards
    told = lines(
        narrator.progress(),
        narrator.auction(),
        t("You discarded {cards}", cards=short_cards(faces, discards)) if discards else None,
        *narrator.declarations(),
        narrator.last_trick(),
        narrator.stock(),
    )
    return lines(*(f"-# {line}" for line in told.splitlines()))


def _ask(t: Language, view: View, signal: Signal | None) -> str:
    if signal:
        ask = t("Lead a card with {signal}: {meaning}", signal=signal.capitalize(), meaning=t(SIGNAL_MEANINGS[signal]))
    elif view.trick.led is None:
        ask = t(_ASKS[view.phase])
    elif any(card.suit == view.trick.led for card in view.hand):
        ask = t("Your turn: follow {suit}", suit=suit_name(t, view.trick.led))
    else:
        ask = t("Your turn: you cannot follow, so play any card")
    return f"👉 **{ask}**"


def _combinations(t: Language, view: View) -> str | None:
    if not view.combinations:
        return None
    held = "; ".join(f"{declaration_name(t, each)} (+{each.points})" for each in view.combinations)
    if view.silent:
        return "🤫 " + t("You will keep quiet about: {combinations}", combinations=held)
    return "📣 " + t("After this trick you will declare: {combinations}", combinations=held)


def _other_buttons(t: Language, scene: Scene, view: View, *, is_away: bool) -> list[Button]:
    buttons = []
    if is_away:
        buttons.append(Button(t("I am back"), custom_id("back", scene.id), ButtonStyle.success))
    if view.combinations:
        label, style = (t("Declare: off"), ButtonStyle.secondary)
        if not view.silent:
            label, style = (t("Declare: on"), ButtonStyle.success)
        buttons.append(Button(label, custom_id("declare", scene.id, view.deal, view.silent), style))
    if CallOut() in view.legal_moves:
        name = custom_id("move", scene.id, view.deal, view.trick_number, CallOut())
        buttons.append(Button(t("Call out"), name, ButtonStyle.danger))
    if scene.people == 1 and view.legal_moves:
        buttons.append(Button(t("Hint"), custom_id("hint", scene.id)))
    return buttons
