"""The words of a hand: the score, one line on what to do now, and at most two notes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
from math import ceil
from typing import NamedTuple

from bot.engine import Declaration, Move, Phase, Play, Signal, in_hand_order
from bot.engine.games.calabresella import POINTS_TO_MAKE
from bot.pictures.table import hand_proportion
from bot.preferences.service import USUAL, Preferences
from bot.table import Motion, Scene
from bot.table.scene import Counted
from bot.table.spots import SPOTS_IN_A_ROW
from bot.text.translations import N_
from bot.text.words import bid_name, declaration_name, in_points, signal_name
from cogs.table.screens.story import background, deadline, handover, on_the_table, status, with_trick
from cogs.ui import auction, explanations, fitting
from cogs.ui.blocks import Caption, lines
from cogs.ui.controls import move_name
from cogs.ui.fitting import LINE_HEIGHT, SMALL_SIZE, packed_lines, small, text_height
from cogs.ui.narration import Narrator
from cogs.ui.phases import PHASES

MOST_NOTES = 2
TALLEST_HAND = 620  # pixels, so that a phone shows it whole
SIX_LINES = 6 * LINE_HEIGHT  # the most for a hand of four; seven take more, even if five of them are small
_SENTENCE_END = re.compile(r"(?<=\.) ")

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


class Frame(NamedTuple):
    """What stands around the notes."""

    heading: str
    line: str
    clock: str

    @property
    def height(self) -> int:
        return sum(map(text_height, self))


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
        narrator, prompt = self.narrator, self._prompt()
        frame, notes = self._laid_out(prompt)
        in_full = lines(
            None if narrator.view.settlement else background(narrator),
            *small(narrator.last_trick()),
            on_the_table(narrator),
            None if narrator.view.phase is Phase.OVER and not self.extras.chosen.asks else prompt,
            *(text for text, note in notes if not note.is_on_the_table),
            frame.clock,
        )
        return frame.heading, Caption(lines(frame.line, *(text for text, _ in notes), frame.clock), in_full)

    def topic(self) -> str | None:
        """Of the explanation that the reader has in view."""
        if not any(self._explanation()):
            return None
        _, notes = self._laid_out(self._prompt())
        return next((note.topic for _, note in notes if note.topic), None)

    def _laid_out(self, prompt: str) -> tuple[Frame, list[tuple[str, Note]]]:
        """The frame, and the notes that fit as they are worded. It makes way for the first answer or piece of news."""
        frames, is_asking = self._frames(prompt), self.extras.chosen.asks is not None
        first, then = [self._answers(), self._news()], [self._explanation(), self._reminders()]
        if self.narrator.view.phase is Phase.BID:  # nobody can guess what a bid means
            first.insert(1, then.pop(0))
        pressing = [] if is_asking else list(_worded(chain(*first)))
        others = () if is_asking else _worded(chain(*then))
        if self.narrator.spelled_out:
            return next(frames), [(wordings[0], note) for wordings, note in chain(pressing, others)]
        room = min(self._room(), SIX_LINES) if self.narrator.view.seats == 4 else self._room()
        needed = text_height(pressing[0][0][-1]) if pressing else 0
        for frame in frames:
            if frame.height + needed <= room:
                break
        room, kept = max(room - frame.height, needed), list[tuple[str, Note]]()
        for wordings, note in chain(pressing, others):
            if text := next((each for each in wordings if text_height(each) <= room), None):
                kept.append((text, note))
                room -= text_height(text)
                if len(kept) == MOST_NOTES:
                    break
        return frame, kept

    def _frames(self, prompt: str) -> Iterator[Frame]:
        """The fullest first."""
        narrator, chosen, heading = self.narrator, self.extras.chosen, self._heading()
        clock = lines(*small(deadline(narrator.t, self.scene))) if self.is_asked else ""
        # After a hint, the trick's cards would read as part of it.
        line = prompt if chosen.advice or chosen.asks else with_trick(prompt, narrator)
        yield Frame(heading, line, clock)
        line = prompt if "\n" in line else line
        yield Frame(heading, line, clock)
        heading = narrator.trumps() or heading.partition("\n")[0]
        yield Frame(heading, line, clock)
        yield Frame(heading, line, "")

    def _room(self) -> int:
        """The pixels that the picture and the buttons leave for words."""
        scene, narrator, view = self.scene, self.narrator, self.narrator.view
        rows = ceil(len(scene.spots) / SPOTS_IN_A_ROW) * (view.phase is not Phase.OVER) + 1
        controls = rows * fitting.ROW_HEIGHT
        if self.extras.chosen.asks:
            controls += fitting.ROW_HEIGHT
        elif view.legal_moves:
            controls += fitting.controls_height(PHASES[view.phase].choices(narrator.t, narrator.faces, scene.id, view))
        picture = ceil(fitting.PICTURE_WIDTH * hand_proportion(view.seats))
        return TALLEST_HAND - fitting.FRAME_HEIGHT - picture - controls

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
            details[:1] = [trumps, narrator.progress(brief=not narrator.spelled_out)]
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
        if chosen.asks:
            return f"🍷 **{t(_COST_OF[chosen.asks])}**"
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
        if extras.notice:
            yield Note([self._cut_to_fit(extras.notice) if extras.chosen.advice else f"💡 {extras.notice}"])
        if extras.warning:
            yield Note([f"⚠️ {extras.warning}"])
        if scene.timed_out:
            yield Note(["⏰ " + t("The computer played {move} for you", move=self._move(scene.timed_out))])
        if scene.was_refused:
            yield Note([f"🚫 {t(_REFUSED[scene.was_refused])}"])
        if self.narrator.view.combinations:
            yield self._combinations()

    def _cut_to_fit(self, reasons: str) -> str:
        """A hint may take all the room but two lines, and beyond that loses its last sentences."""
        sentences, room = _SENTENCE_END.split(reasons), self._room() - 2 * LINE_HEIGHT
        while sentences[1:] and not self.narrator.spelled_out and text_height(*small(" ".join(sentences))) > room:
            sentences.pop()
        return " ".join(sentences)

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
        if self._own_cards == 0:
            yield from self._before_the_play()
        if not view.trick.cards:
            yield Note([narrator.last_trick()], is_on_the_table=True)

    def _before_the_play(self) -> Iterator[Note]:
        """What somebody else has settled for the whole deal."""
        narrator, view = self.narrator, self.narrator.view
        if view.trumps is not None and view.trick.leader != view.seat:
            yield Note([narrator.t("{name} has named trumps", name=narrator.names[view.trick.leader])])
        if view.auction and view.auction.soloist != view.seat and view.phase is not Phase.BID:
            exchange = auction.exchange(narrator)
            yield Note([lines(auction.who_is_alone(narrator), exchange), exchange], is_on_the_table=True)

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
            yield Note([due.text, due.briefly], topic=due.topic)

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


def _worded(notes: Iterable[Note]) -> Iterator[tuple[list[str], Note]]:
    """Those that have something to say, with their wordings in small print."""
    for note in notes:
        if wordings := [lines(*small(each)) for each in note.wordings if each]:
            yield wordings, note
