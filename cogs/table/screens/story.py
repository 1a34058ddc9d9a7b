"""The words of a hand: the score, what has just happened, and what to do now."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from bot.engine import Cards, Declaration, Move, Phase, Play, Signal, in_hand_order
from bot.engine.games.calabresella import MONTE_SIZE
from bot.pictures.tableau import has_partners
from bot.table import Motion, Scene
from bot.text.translations import N_
from bot.text.words import declaration_name, signal_name, suit_name
from cogs.table.screens.table import deadline, status
from cogs.ui import explanations
from cogs.ui.auction import bids, contract, exchange
from cogs.ui.blocks import lines
from cogs.ui.controls import move_name
from cogs.ui.fitting import BLANK, SMALL, SMALL_SIZE, line_count, packed_lines, small
from cogs.ui.narration import Narrator

LARGE_LINES = 2  # above the one that says whose turn it is
SMALL_LINES = 4

_REFUSED = {
    Motion.END: N_("Your request to end was refused"),
    Motion.HAND_OVER: N_("Your request for the computer was refused"),
    Motion.TAKE_SEAT: N_("The table has refused you a seat."),
}


@dataclass(frozen=True, slots=True)
class Story:
    """Tells a seat its game in the same number of lines from turn to turn, so that the buttons below stay put."""

    scene: Scene
    narrator: Narrator
    explains: bool

    @property
    def is_away(self) -> bool:
        return self.scene.chairs[self.scene.seat or 0].computer

    @property
    def is_asked(self) -> bool:
        return bool(self.narrator.view.legal_moves) and not self.is_away

    def heading(self) -> str:
        narrator, t, view = self.narrator, self.narrator.t, self.narrator.view
        own, taken = view.side_of(view.seat or 0), narrator.taken(self.scene.taken)
        if has_partners(view):
            us, them = f"{t('Us')} **{view.score[own]}**", f"{t('Them')} **{view.score[1 - own]}**"
            background = " · ".join(filter(None, (narrator.progress(), taken)))
            return lines(f"{narrator.mark(own)}{us} · {narrator.mark(1 - own)}{them}", *small(background))
        totals = packed_lines(f"{narrator.who(seat)} **{view.score[seat]}**" for seat in narrator.sides_in_order())
        warning = f" · **{t('points are bad')}**" if view.variant.points_are_bad else ""
        return lines(*totals, *small(narrator.progress() + warning, contract(narrator), taken))

    def body(self, signal: Signal | None, notice: str | None) -> str:
        narrator, previous = self.narrator, self._previous()
        # With partners the sums behind the count are told only if there is room.
        events, sums = self._events(), small(*previous.sums()) if previous and has_partners(narrator.view) else []
        background = small(*self._background())
        foot = [self._prompt(signal), *small(*self._notes(signal, notice), deadline(narrator.t, self.scene))]
        reminders = explanations.reminders(narrator.t, narrator.view) if self.explains else []
        if narrator.spelled_out:  # there is room for everything, and blank lines would be read aloud
            return lines(*background, *events[:1], *sums, *events[1:], *foot, *small(*self._asides(), *reminders[:1]))
        events = _newest_large(events)
        room = LARGE_LINES + 1 + SMALL_LINES - _height([*background, *events, *foot])
        if _height([*sums, *small(*self._asides())]) > room:
            sums = []
        room -= _height(sums)
        if room > 0 and sum(not line.startswith(SMALL) for line in events) < LARGE_LINES:
            events, room = [*events, BLANK], room - 1
        for aside in small(*self._asides(), *reminders):
            if line_count(aside) <= room:
                foot.append(aside)
                room -= line_count(aside)
        return lines(*background, *events[:1], *sums, *events[1:], *foot, *[SMALL + BLANK] * room)

    def _previous(self) -> Narrator | None:
        return replace(self.narrator, view=self.scene.previous) if self.scene.previous else None

    def _events(self) -> list[str]:
        """What has happened since the reader last moved, beginning with the last trick."""
        narrator, t, view, previous = self.narrator, self.narrator.t, self.narrator.view, self._previous()
        told = [narrator.last_trick()]
        if previous:
            label = t("Deal {number}", number=previous.view.deals_played + 1) + ":"
            count = (
                [previous.gains(label), *small(previous.reason())] if has_partners(view) else [previous.count(label)]
            )
            told = [previous.last_trick(), *count]
        elif has_partners(view) and not view.tricks:
            partner = ((view.seat or 0) + 2) % view.seats
            told = [narrator.mark(partner) + t("Your partner is {name}", name=narrator.names[partner])]
        told += small(narrator.stock())
        if not view.tricks:
            told += small(bids(narrator), exchange(narrator))
        now = narrator.this_trick()
        if view.phase is Phase.PLAY and not now:
            now = t("Trick {number}", number=view.trick_number)
        return lines(*told, now).splitlines()

    def _background(self) -> list[str | None]:
        """Cards that are known for the rest of the deal."""
        narrator, t, view = self.narrator, self.narrator.t, self.narrator.view
        by_seat = (list(own) for _, own in groupby(view.declarations, lambda each: each.seat))
        declared = [f"📣 {narrator.who(own[0].seat)} {narrator.cards(_cards_in(own))}" for own in by_seat]
        in_words = [f"📣 {narrator.who(e.seat)}: {declaration_name(t, e)} +{e.points}" for e in view.declarations]
        is_brief = len(in_words) == 1 and line_count(SMALL + in_words[0]) == 1
        return [
            *(in_words if narrator.spelled_out or is_brief else packed_lines(declared, " ", SMALL_SIZE)),
            exchange(narrator) if view.tricks else None,
            t("You discarded {cards}", cards=narrator.cards(view.discards)) if view.discards else None,
        ]

    def _prompt(self, signal: Signal | None) -> str:
        narrator, t = self.narrator, self.narrator.t
        if self.is_asked:
            return f"👉 **{_ask(narrator, signal)}**"
        if self.is_away and not self.scene.is_paused:
            return "🤖 " + t("The computer is playing for you.")
        return status(t, self.scene, narrator) or BLANK

    def _notes(self, signal: Signal | None, notice: str | None) -> list[str | None]:
        """What the reader must not miss."""
        scene, t, view = self.scene, self.narrator.t, self.narrator.view
        notes = [
            notice and f"💡 {notice}",
            "⏰ " + t("The computer played {move} for you", move=self._move(scene.timed_out))
            if scene.timed_out
            else None,
            scene.was_refused and f"🚫 {t(_REFUSED[scene.was_refused])}",
        ]
        if self.explains and self.is_asked:
            notes += explanations.choice(t, view, signal)
        return notes

    def _combinations(self) -> str | None:
        t, view = self.narrator.t, self.narrator.view
        cards = _cards_in(view.combinations)
        told = N_("🤫 You will not declare {cards}") if view.silent else N_("📣 You will declare {cards} +{points}")
        points = sum(each.points for each in view.combinations)
        return t(told, cards=self.narrator.cards(cards), points=points) if cards else None

    def _move(self, move: Move) -> str:
        return self.narrator.cards([move.card]) if isinstance(move, Play) else move_name(self.narrator.t, move)

    def _asides(self) -> list[str]:
        """What is told if there is room, the most useful first."""
        narrator, view = self.narrator, self.narrator.view
        meaning = narrator.signal_meaning() if self.explains else None
        asides = [
            self._combinations(),
            meaning and f"💬 {meaning}",
            *narrator.late_plays(self.scene.late_cards),
            narrator.signal_given(view.tricks[-1]) if view.tricks and not view.trick.cards else None,
        ]
        return [aside for aside in asides if aside]


def _cards_in(declarations: Iterable[Declaration]) -> Cards:
    return in_hand_order({card for each in declarations for card in each.cards})


def _height(told: list[str]) -> int:
    return sum(map(line_count, told))


def _newest_large(events: list[str]) -> list[str]:
    """Put all in small print but the newest that fit a line."""
    fitting = [place for place, line in enumerate(events) if not line.startswith(SMALL) and line_count(line) == 1]
    return [line if place in fitting[-LARGE_LINES:] else small(line)[0] for place, line in enumerate(events)]


def _ask(narrator: Narrator, signal: Signal | None) -> str:
    t, view = narrator.t, narrator.view
    led, auction = view.trick.led, view.auction
    match view.phase:
        case Phase.BID:
            return t("Your turn: bid, or pass")
        case Phase.CALL:
            return t("Your turn: call a card that you lack")
        case Phase.GIVE if auction and auction.called_from is not None:
            return t("Your turn: give {name} a card", name=narrator.names[auction.called_from])
        case Phase.DISCARD if auction:
            return t("Your turn: discard {number} of {total}", number=view.discard_count + 1, total=MONTE_SIZE)
        case Phase.DISCARD:
            return t("Your turn: discard a card, face down")
    if signal:
        return t("Lead a card with {signal}", signal=signal_name(t, signal))
    if led is None:
        return t("Your turn: lead a card")
    if any(card.suit == led for card in view.hand):
        return t("Your turn: follow {led}", led=suit_name(t, led))
    return t("Your turn: play any card")
