"""The words of a hand: the score, one line on what to do now, and at most two notes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
from typing import NamedTuple

from bot.engine import Declaration, Move, Phase, Play, Signal, in_hand_order
from bot.engine.games.calabresella import POINTS_TO_MAKE
from bot.preferences.service import USUAL, Preferences
from bot.table import Motion, Scene
from bot.table.scene import Counted
from bot.text.translations import N_
from bot.text.words import bid_name, declaration_name, in_points, signal_name
from cogs.table.screens.story import background, deadline, handover, on_the_table, status, with_trick
from cogs.ui import explanations
from cogs.ui.blocks import Caption, lines
from cogs.ui.controls import move_name
from cogs.ui.fitting import SMALL_SIZE, line_count, packed_lines, small
from cogs.ui.narration import Narrator
from cogs.ui.phases import PHASES

MOST_NOTES = 2
MOST_LINES = 6  # of a phone's screen, the heading included
MOST_LINES_TO_BID = 8  # each bid is explained on a line of its own

HINT, UNDO = "hint", "takeback"  # the actions of their buttons
_COST_OF = {
    HINT: N_("With a hint, this game can earn no bottle."),
    UNDO: N_("With a move taken back, this game can earn no bottle."),
}
_REFUSED = {
    Motion.END: N_("Your request to end was refused"),
    Motion.HAND_OVER: N_("Your request for the computer was refused"),
    Motion.TAKE_SEAT: N_("The table has refused you a seat."),
}


@dataclass(frozen=True, slots=True)
class Chosen:
    """What the reader's last tap has done to their hand alone. It lasts until the table changes."""

    signal: Signal | None = None
    page: int = 0  # of the row under the cards
    asks: str | None = None  # whether they mean to use `HINT` or `UNDO`
    advice: Move | None = None


NOTHING_CHOSEN = Chosen()


@dataclass(frozen=True, slots=True)
class Extras:
    """What a hand shows beside the game itself, and what is known of its reader."""

    chosen: Chosen = NOTHING_CHOSEN
    notice: str | None = None
    warning: str | None = None  # why the table's public messages do not appear
    preferences: Preferences = USUAL
    met: Mapping[str, int] = field(default_factory=dict)  # how often they have had each explanation


class Note(NamedTuple):
    """Something to tell if there is room."""

    wordings: Sequence[str | None]  # the fullest first
    is_on_the_table: bool = False  # so a reader with no picture has been told already
    topic: str | None = None  # of an explanation


@dataclass(frozen=True, slots=True)
class HandWords:
    """Chooses what to say, and how briefly."""

    scene: Scene
    narrator: Narrator
    extras: Extras

    @property
    def is_away(self) -> bool:
        return self.scene.chairs[self.scene.seat or 0].computer

    @property
    def is_asked(self) -> bool:
        return bool(self.narrator.view.legal_moves) and not self.is_away

    @property
    def _own_cards(self) -> int:
        """How many the reader's seat has played in this deal."""
        view = self.narrator.view
        return view.trick_number - 1 + any(seat == view.seat for seat, _ in view.trick.plays())

    def told(self) -> tuple[str, Caption]:
        """What stands above the picture, and what below."""
        narrator, (heading, prompt, clock) = self.narrator, self._frame()
        is_over, line = narrator.view.phase is Phase.OVER, with_trick(prompt, narrator)
        notes, room = self._notes(heading, line, clock)
        in_full = lines(
            None if narrator.view.settlement else background(narrator),
            *small(narrator.last_trick()),
            on_the_table(narrator),
            None if is_over else prompt,
            *(text for text, note in notes if not note.is_on_the_table),
            clock,
        )
        if room < 0 and not narrator.spelled_out:  # a long hint or warning, for which the rest makes way
            short = narrator.trumps() or heading.partition("\n")[0]
            room, heading = room + line_count(heading) - 1, short
            if room < 0:
                room, line = room + line_count(line) - line_count(prompt), prompt if line_count(line) > 1 else line
            clock = clock if room >= 0 else ""
        return heading, Caption(lines(line, *(text for text, _ in notes), clock), in_full)

    def topic(self) -> str | None:
        """Of the explanation that the reader has in view."""
        if not any(self._explanation()):
            return None
        heading, prompt, clock = self._frame()
        notes, _ = self._notes(heading, with_trick(prompt, self.narrator), clock)
        return next((note.topic for _, note in notes if note.topic), None)

    def _frame(self) -> tuple[str, str, str]:
        clock = lines(*small(deadline(self.narrator.t, self.scene))) if self.is_asked else ""
        return self._heading(), self._prompt(), clock

    def _notes(self, *frame: str) -> tuple[list[tuple[str, Note]], int]:
        """Those that fit, as they are worded, and the lines left. The first is told even if it does not fit."""
        is_roomy, kept = self.narrator.spelled_out, list[tuple[str, Note]]()
        room = MOST_LINES_TO_BID if self.narrator.view.phase is Phase.BID else MOST_LINES
        room -= sum(map(line_count, frame))
        for note in chain(self._answers(), self._news(), self._explanation(), self._reminders()):
            wordings = [lines(*small(each)) for each in note.wordings if each]
            fitting = (each for each in wordings if is_roomy or line_count(each) <= room)
            if text := next(fitting, wordings[-1] if wordings and not kept else None):
                kept.append((text, note))
                room -= line_count(text)
                if not is_roomy and (len(kept) == MOST_NOTES or room <= 0):
                    break
        return kept, room

    def _heading(self) -> str:
        narrator, t, view, taken = self.narrator, self.narrator.t, self.narrator.view, self.scene.taken
        sides = narrator.sides_in_order()
        totals = [f"{narrator.side_name(side)}\N{NO-BREAK SPACE}**{view.score[side]}**" for side in sides]
        is_counting = taken is not None and view.phase is Phase.PLAY
        if view.variant.points_are_bad:
            # Too many to share a line, so the others are in small print, each with the points that they have taken.
            if taken is not None and is_counting:
                extra = (f"\N{NO-BREAK SPACE}(+{in_points(taken[side])})" if taken[side] else "" for side in sides)
                totals = [total + more for total, more in zip(totals, extra, strict=True)]
            others = packed_lines([*totals[1:], narrator.progress()], size=SMALL_SIZE)
            return lines(f"{totals[0]} · {t('points are bad')}", *small(*others))
        so_far = " – ".join(in_points(taken[side]) for side in sides) if taken is not None and is_counting else None
        details = [narrator.progress(), so_far and t("Taken: {points}", points=so_far)]
        if view.variant.is_for_stakes:
            details[1] = self._contract()
        elif trumps := narrator.trumps():
            details[:1] = [trumps, narrator.progress(brief=True)]
        return lines(*packed_lines(totals), *small(" · ".join(filter(None, details))))

    def _contract(self) -> str | None:
        """How the one who plays alone is doing."""
        narrator, t, view, taken = self.narrator, self.narrator.t, self.narrator.view, self.scene.taken
        if view.auction is None or view.auction.soloist is None or view.phase is not Phase.PLAY:
            return None
        soloist = view.auction.soloist
        if taken is None:
            return f"{narrator.who(soloist)}: {bid_name(t, view.auction.contract)}"
        points = in_points(taken[soloist])
        return t("{name}: {points} of {needed}", name=narrator.who(soloist), points=points, needed=POINTS_TO_MAKE)

    def _prompt(self) -> str:
        narrator, t, view, chosen = self.narrator, self.narrator.t, self.narrator.view, self.extras.chosen
        if view.phase is Phase.OVER:
            return narrator.gains() or narrator.reason() or ""
        if self.is_away and not self.scene.is_paused:
            return "🤖 " + t("The computer plays for you")
        if not self.is_asked:
            return status(self.scene, narrator) or ""
        if chosen.advice:
            return f"💡 **{t('Hint')}:** {self._move(chosen.advice)}"
        if chosen.signal:
            return f"👉 **{t('Lead a card with {signal}', signal=signal_name(t, chosen.signal))}**"
        return f"👉 **{PHASES[view.phase].prompt(narrator)}**"

    def _answers(self) -> Iterator[Note]:
        """What concerns the reader alone, and must not be missed."""
        scene, t, extras = self.scene, self.narrator.t, self.extras
        if extras.chosen.asks:
            yield Note([f"🍷 **{t(_COST_OF[extras.chosen.asks])}**"])
        if extras.notice:
            yield Note([extras.notice if extras.chosen.advice else f"💡 {extras.notice}"])
        if extras.warning:
            yield Note([f"⚠️ {extras.warning}"])
        if scene.timed_out:
            yield Note(["⏰ " + t("The computer played {move} for you", move=self._move(scene.timed_out))])
        if scene.was_refused:
            yield Note([f"🚫 {t(_REFUSED[scene.was_refused])}"])
        if self.narrator.view.combinations:
            yield self._combinations()

    def _news(self) -> Iterator[Note]:
        """What has happened since the reader last played."""
        scene, narrator, t, view = self.scene, self.narrator, self.narrator.t, self.narrator.view
        if view.phase is Phase.OVER:
            yield Note([narrator.last_trick()], is_on_the_table=True)
            yield Note([narrator.set_aside()], is_on_the_table=True)
            yield Note([narrator.reason() if view.tricks else None], is_on_the_table=True)
            return
        if view.declarations and self._own_cards == 1:
            yield self._declarations(view.declarations)
        yield Note([narrator.knock()])
        for change in reversed(scene.handovers):
            if change.seat != view.seat and self._own_cards <= change.cards + 1:
                yield Note([handover(t, scene, change)])
        if scene.previous and (settlement := scene.previous.settlement):
            previous = replace(narrator, view=scene.previous)
            declared = tuple(sum(e.points for e in scene.previous.declarations if e.seat in s) for s in view.sides)
            counted = Counted(settlement.points if settlement.counts else None, declared)
            yield Note([previous.deal_line(scene.previous.deals_played + 1, counted)])
        if not view.trick.cards:
            yield Note([narrator.last_trick()], is_on_the_table=True)

    def _explanation(self) -> Iterator[Note]:
        """The most useful one that has not retired."""
        narrator, t, view, extras = self.narrator, self.narrator.t, self.narrator.view, self.extras
        if not (self.is_asked and extras.preferences.explanations) or extras.chosen.advice:
            return
        signal, heard = extras.chosen.signal, view.trick.signal
        useful = chain(
            [explanations.signal_chosen(t, signal)] if signal else (),
            explanations.signal_heard(t, heard, narrator.names[view.trick.leader]) if heard else (),
            () if signal else PHASES[view.phase].explain(t, view),
        )
        if due := next((each for each in useful if extras.met.get(each.topic, 0) < each.times), None):
            yield Note([due.text], topic=due.topic)

    def _reminders(self) -> Iterator[Note]:
        """What the picture does not show, and is worth knowing for a while."""
        narrator, t, view = self.narrator, self.narrator.t, self.narrator.view
        if view.phase is Phase.OVER:
            return
        if view.discards:
            yield Note([t("You discarded {cards}", cards=narrator.cards(view.discards))])
        yield from (Note([told]) for told in narrator.late_plays(self.scene.late_cards))
        others = [each for each in view.declarations if each.seat != view.seat]
        played = {card for trick in view.tricks for card in trick.cards}
        if self._own_cards > 1 and (standing := [each for each in others if not played.issuperset(each.cards)]):
            yield self._declarations(standing)

    def _declarations(self, declared: Sequence[Declaration]) -> Note:
        narrator, t = self.narrator, self.narrator.t
        by_player = [(narrator.player(seat, 1), list(own)) for seat, own in groupby(declared, lambda each: each.seat)]
        named = (
            f"📣 {who}: " + "; ".join(f"{declaration_name(t, e)} **+{e.points}**" for e in own)
            for who, own in by_player
        )
        totals = (f"{who} **+{sum(each.points for each in own)}**" for who, own in by_player)
        return Note([lines(*named), "📣 " + " · ".join(totals)], is_on_the_table=True)

    def _combinations(self) -> Note:
        narrator, t, held = self.narrator, self.narrator.t, self.narrator.view.combinations
        points = sum(each.points for each in held)
        cards = in_hand_order({card for each in held for card in each.cards})
        if held[0].is_maraffa and not narrator.view.trick.cards:
            return Note([t("📣 Maraffa! Lead {card} for +{points}", card=narrator.cards(cards[-1:]), points=points)])
        told = (
            N_("🤫 You will not declare {cards}")
            if narrator.view.silent
            else N_("📣 You will declare {cards} +{points}")
        )
        return Note([t(told, cards=narrator.cards(cards), points=points)])

    def _move(self, move: Move) -> str:
        t = self.narrator.t
        if not isinstance(move, Play):
            return move_name(t, move)
        return self.narrator.cards([move.card]) + (f", {signal_name(t, move.signal)}" if move.signal else "")
