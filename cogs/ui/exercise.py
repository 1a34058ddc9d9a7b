"""A position that asks "What would you play?", and its answer. Lessons, puzzles and reviews all show it so."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from discord import ButtonStyle

from bot.computer.findings import Line, Option, options_of
from bot.engine import Card, Phase, Rank, Signal, Suit, View, in_hand_order
from bot.engine.cards import thirds_of
from bot.learn.coaching import breach_sentence, option_name, reason_sentence
from bot.learn.exercises import Exercise
from bot.learn.position import voids
from bot.learn.principles import Principle
from bot.pictures.table import tableau_picture
from bot.pictures.tableau import Tableau, has_partners
from bot.text.translations import N_, Language
from bot.text.words import computer_label, in_points, rank_name, signal_name, suit_name, told_apart
from cogs.ui import auction
from cogs.ui.blocks import Art, Block, Button, Caption, Row, lines
from cogs.ui.controls import card_button
from cogs.ui.fitting import SMALL_SIZE, packed_lines, packed_rows, small
from cogs.ui.narration import Narrator
from cogs.ui.text import SUIT_EMOJI, Faces, escaped, face

_QUESTIONS = {
    Phase.PLAY: N_("What would you play?"),
    Phase.TRUMPS: N_("Which suit would you name as trumps?"),
    Phase.BID: N_("What would you bid?"),
    Phase.CALL: N_("Which card would you call?"),
    Phase.GIVE: N_("Which card would you give back?"),
    Phase.DISCARD: N_("What would you discard?"),
}
# By whether the exercise is a proved puzzle, or a mistake from a game.
_LOSS = {
    True: N_("{move} loses {points} points on average."),
    False: N_("In the game: {move}, which loses {points} points on average."),
}
_BASIS = {
    True: N_("With best play, as the cards lay, the deal gives:"),
    False: N_("With one way that the cards might lie, the deal gives:"),
}


@dataclass(frozen=True, slots=True)
class Cast:
    """Who sits where, and how the reader reads."""

    t: Language
    faces: Faces
    people: tuple[str | None, ...]  # by seat; None is a computer
    spelled_out: bool  # for a reader who has chosen text only

    @property
    def labels(self) -> tuple[str, ...]:
        """For pictures and lists."""
        apart = enumerate(told_apart(self.t, self.people))
        return tuple(computer_label(self.t, seat) if self.people[seat] is None else name for seat, name in apart)

    @property
    def names(self) -> tuple[str, ...]:
        """For text."""
        apart = zip(told_apart(self.t, self.people), self.people, strict=True)
        return tuple(escaped(name) + (" 🤖" if person is None else "") for name, person in apart)

    def narrator(self, view: View) -> Narrator:
        return Narrator(self.t, self.faces, view, self.names, self.spelled_out)

    def tableau(self, view: View) -> Tableau:
        """On lead the table is cleared, so that the trick before is not taken for the one in question."""
        tableau = replace(Tableau.from_seat(self.t, view, self.labels), declarations=())
        is_on_lead = view.tricks and not view.trick.cards
        return replace(tableau, plays=(), winner=None, speeches=(), awaits_card=True) if is_on_lead else tableau

    def button(self, option: Option, name: str, *, enabled: bool = True) -> Button:
        if not isinstance(option, Card):
            return Button(option_name(self.t, option), name, ButtonStyle.primary)
        return card_button(self.t, self.faces, option, name, enabled=enabled, spelled_out=self.spelled_out)

    def option(self, option: Option, signal: Signal | None = None) -> str:
        shown = f"{face(self.faces, option)} " if isinstance(option, Card) and not self.spelled_out else ""
        return shown + option_name(self.t, option, signal)


def position(cast: Cast, view: View) -> list[Block | None]:
    """The table, and all else that an answer can depend on."""
    t, narrator = cast.t, cast.narrator(view)
    if view.phase is Phase.PLAY:
        where = " · ".join(filter(None, (t("Trick {number}", number=view.trick_number), taken(narrator))))
    else:
        where = t("Hand: {cards}", cards=narrator.cards(view.hand))
    evidence = lines(
        narrator.trumps(),
        *small(
            where,
            auction.bids(narrator) if view.phase is Phase.BID else auction.contract(narrator),
            auction.exchange(narrator) if view.auction and _is_exchange_news(view) else None,
            t("Set aside: {cards}", cards=narrator.cards(view.discards)) if view.discards else None,
            *(_suit_count(cast, view, suit) for suit in Suit if view.tricks),
            *_other_hands(narrator),
        ),
    )
    in_full = lines(narrator.every_player(), *small(narrator.stock()), evidence)
    return [Art.of(tableau_picture, t, cast.tableau(view)), Caption(evidence, in_full)]


def taken(narrator: Narrator) -> str | None:
    """The points in each side's tricks. No score stands above them here to say which side is which."""
    view = narrator.view
    thirds = [sum(thirds_of(each.cards) for each in view.tricks if each.winner in side) for side in view.sides]
    if not view.tricks or not has_partners(view):
        return narrator.taken(thirds if view.tricks else None)
    sides = (f"{narrator.side_name(side)} {in_points(thirds[side])}" for side in narrator.sides_in_order())
    return narrator.t("Taken: {points}", points=" · ".join(sides))


def choices(cast: Cast, exercise: Exercise, id_of: Callable[[Option], str]) -> list[str | Row]:
    """The question, with a button for each answer. The cards that cannot be played are there, but not lit."""
    t, view = cast.t, exercise.view
    options = options_of(view)
    shown: Iterable[Option] = view.hand if view.phase is Phase.PLAY else options
    if view.phase is Phase.CALL:  # all twenty-eight would not fit
        told = {*exercise.right, *exercise.losses}
        shown = (each for each in options if each in told or (isinstance(each, Card) and each.rank >= Rank.ACE))
    return [
        f"👉 **{t(_QUESTIONS[view.phase])}**",
        *packed_rows(cast.button(each, id_of(each), enabled=each in options) for each in shown),
    ]


def outcome(cast: Cast, view: View, *options: Option | None) -> list[Block | None]:
    """The position again, with only these cards standing out of the hand."""
    raised = frozenset(option for option in options if isinstance(option, Card))
    picture = Art.of(tableau_picture, cast.t, replace(cast.tableau(view), playable=raised))
    return [picture, cast.narrator(view).trumps()]


def mark(t: Language, exercise: Exercise, chosen: Option) -> str:
    return t("Right!") if chosen in exercise.right else t("Not the best")


def third_choice(cast: Cast, exercise: Exercise, chosen: Option | None) -> str | None:
    """Of an answer to a mistake that is neither the card of the game nor the coach's."""
    if chosen is None or chosen == exercise.right[0] or chosen in exercise.losses:
        return None
    told = N_("{move} is about as good.") if chosen in exercise.right else N_("You chose: {move}")
    return cast.t(told, move=cast.option(chosen))


def explanation(
    cast: Cast, exercise: Exercise, right: Option, wrong: Option | None, signal: Signal | None = None
) -> list[str | None]:
    """Why a right answer is right and a wrong one wrong: in figures, by the principle, and in tricks played out."""
    t, principle, loss = cast.t, exercise.principle, None if wrong is None else exercise.losses.get(wrong)
    told = [
        f"✅ **{cast.option(right, signal)}**",
        *small(reason_sentence(t, exercise.reason) if exercise.reason else None),
    ]
    if wrong is not None and loss is not None:
        told.append("❌ " + t(_LOSS[exercise.is_proved], move=cast.option(wrong), points=t.decimal(loss)))
        told += small(breach_sentence(t, principle, wrong) if principle else None)
    compared = [each for each in (right, wrong) if each is not None and each in exercise.lines]
    if principle and not exercise.is_proved:
        compared = []
    played_out = (_played_out(cast, exercise.view, each, exercise.lines[each]) for each in compared)
    return [
        lines(*told),
        teaching(t, principle) if principle else None,
        lines(f"-# {t(_BASIS[exercise.is_proved])}", *played_out) if compared else None,
    ]


def teaching(t: Language, principle: Principle) -> str:
    return lines(f"💡 **{t(principle.name)}**", t(principle.lesson))


def _played_out(cast: Cast, view: View, option: Option, line: Line) -> str:
    t, narrator = cast.t, cast.narrator(view)
    is_cut_short = line.tricks and (view.stock_size or len(view.hand) > len(line.tricks))
    result = t.plural("{count} point", "{count} points", abs(line.points))
    return lines(
        f"**{option_name(t, option)}**: {'−' * (line.points < 0)}{result}",
        *small(*map(narrator.finished_trick, line.tricks), "…" if is_cut_short else None),
    )


def _suit_count(cast: Cast, view: View, suit: Suit) -> str:
    t = cast.t

    def ranks(cards: Iterable[Card]) -> str:
        held = [card.rank for card in in_hand_order(cards) if card.suit == suit]
        return " ".join(rank_name(t, rank) if cast.spelled_out else rank.code for rank in held)

    gone, out = ranks(card for trick in view.tricks for card in trick.cards), ranks(view.unseen)
    told = (gone and t("gone {cards}", cards=gone), out and t("still out **{cards}**", cards=out))
    name = f"{suit_name(t, suit).capitalize()}:" if cast.spelled_out else SUIT_EMOJI[suit]
    return f"{name} " + " · ".join(filter(None, told))


def _other_hands(narrator: Narrator) -> Iterator[str]:
    """What the play has shown of them."""
    t, view = narrator.t, narrator.view
    for seat, suits in voids(view).items():
        yield t("{name} has failed to follow: {suits}", name=narrator.names[seat], suits=_suits(t, suits))
    shown = [(each.seat, card) for each in view.declarations for card in each.cards]
    shown += view.drawn if view.stock_size else ()
    for seat in range(view.seats):
        if held := in_hand_order({card for holder, card in shown if holder == seat and card in view.unseen}):
            yield t("{name} holds {cards}", name=narrator.names[seat], cards=narrator.cards(held))
    still_out = {card.suit for card in view.unseen}
    telling = (each for each in view.tricks if each.leader != view.seat and each.led in still_out)
    said = ((each, each.signal, each.cards[0].suit) for each in telling if each.signal)
    signals = (
        f"💬 {narrator.names[trick.leader]}: {signal_name(t, word)}, {suit_name(t, suit)}" for trick, word, suit in said
    )
    yield from packed_lines(dict.fromkeys(signals), " ", SMALL_SIZE)


def _is_exchange_news(view: View) -> bool:
    """Whether the exchange is still going on, or has shown a card that is still out."""
    assert view.auction is not None
    shown = {view.auction.called, view.auction.given, *view.auction.monte}
    return view.phase is not Phase.PLAY or not shown.isdisjoint(view.unseen)


def _suits(t: Language, suits: Iterable[Suit]) -> str:
    return ", ".join(suit_name(t, suit) for suit in suits)
