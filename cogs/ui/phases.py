"""One row a phase: what a player is asked, what the others read, what it means, and how it is answered."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.engine import Call, Card, Discard, Give, Move, Phase, Play, Signal, Suit, View
from bot.engine.games.calabresella import MONTE_SIZE
from bot.text.translations import N_, Language
from cogs.ui import controls, explanations
from cogs.ui.blocks import Row, Select
from cogs.ui.explanations import Explanation
from cogs.ui.narration import Narrator
from cogs.ui.text import Faces

# Whole phrases, because Croatian declines the suit.
_FOLLOW = {
    Suit.DENARI: N_("Follow coins"),
    Suit.COPPE: N_("Follow cups"),
    Suit.SPADE: N_("Follow swords"),
    Suit.BASTONI: N_("Follow batons"),
}


@dataclass(frozen=True, slots=True)
class PhaseRow:
    """All that a screen needs to know of a phase."""

    prompt: Callable[[Narrator], str]
    waiting: str
    explain: Callable[[Language, View], Iterable[Explanation]]
    card_move: Callable[[Card], Move] = Play  # what choosing a card means
    choices: Callable[[Language, Faces, str, View], Iterable[Row | Select]] = lambda *_: ()  # other than the cards


def _play_prompt(narrator: Narrator) -> str:
    t, view, led = narrator.t, narrator.view, narrator.view.trick.led
    if led is None:
        return t("Your lead")
    return t(_FOLLOW[led]) if any(card.suit == led for card in view.hand) else t("Play any card")


def _give_prompt(narrator: Narrator) -> str:
    auction = narrator.view.auction
    assert auction is not None
    assert auction.called_from is not None
    return narrator.t("Give {name} a card", name=narrator.names[auction.called_from])


def _discard_prompt(narrator: Narrator) -> str:
    t, view = narrator.t, narrator.view
    if view.variant.is_for_stakes:
        return t("Discard {number} of {total}", number=view.discard_count + 1, total=MONTE_SIZE)
    return t("Discard a card")


PHASES = {
    Phase.BID: PhaseRow(
        prompt=lambda narrator: narrator.t("Bid to play alone, or pass"),
        waiting=N_("{name} to bid"),
        explain=explanations.bidding,
        choices=controls.bid_rows,
    ),
    Phase.CALL: PhaseRow(
        prompt=lambda narrator: narrator.t("Call a card that you lack"),
        waiting=N_("{name} to call a card"),
        explain=explanations.calling,
        card_move=Call,
        choices=controls.call_selects,
    ),
    Phase.GIVE: PhaseRow(
        prompt=_give_prompt,
        waiting=N_("{name} to give a card back"),
        explain=explanations.giving,
        card_move=Give,
    ),
    Phase.DISCARD: PhaseRow(
        prompt=_discard_prompt,
        waiting=N_("{name} to discard"),
        explain=explanations.discarding,
        card_move=Discard,
    ),
    Phase.TRUMPS: PhaseRow(
        prompt=lambda narrator: narrator.t("Name trumps"),
        waiting=N_("{name} to name trumps"),
        explain=explanations.naming_trumps,
        choices=controls.trumps_rows,
    ),
    Phase.PLAY: PhaseRow(
        prompt=_play_prompt,
        waiting=N_("{name} to play"),
        explain=explanations.playing,
    ),
}


def move_with(view: View, card: Card, signal: Signal | None = None) -> Move:
    """What choosing a card means just now."""
    return Play(card, signal) if signal or view.turn is None else PHASES[view.phase].card_move(card)


def waiting(narrator: Narrator) -> str | None:
    """Whom the table is waiting for, and to do what."""
    view = narrator.view
    if view.turn is None:
        return None
    return narrator.t(PHASES[view.phase].waiting, name=f"**{narrator.names[view.turn]}**")
