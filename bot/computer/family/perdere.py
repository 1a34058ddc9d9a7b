"""Rules of thumb for Tressette a perdere: duck, shed what would win later, and mind the last trick and all eleven."""

from __future__ import annotations

from typing import NamedTuple

from bot.computer.family.masks import ACES, above, below, card_of, lowest, masters, number_of, size, suit_of, thirds
from bot.computer.family.position import (
    BEST,
    MAY_HOLD,
    NOBODY,
    PLAYED,
    SEATS,
    STAKE,
    TAKEN,
    TURN,
    Position,
    hand_on_turn,
    playable,
    position_of,
    unseen,
)
from bot.computer.family.styles import WEIGHTS
from bot.engine import Discard, Move, Phase, Play, View
from bot.engine.cards import THIRDS_IN_A_POINT


class Style(NamedTuple):
    """What each consideration is worth, against one third lying in the trick. Tuning began from these defaults."""

    # The cost of winning this trick
    own_thirds: float = 1.0
    for_each_follower: float = 0.5
    for_each_void: float = 1.0
    short_suit: float = 1.0
    ace_to_come: float = 1.0
    lead: float = 0.0
    late_lead: float = 4.0
    no_way_out: float = 2.0
    short_of_a_point: float = 0.0
    stopping_a_sweep: float = 3.0
    # The gain of being rid of the card
    danger: float = 2.0
    late_danger: float = 6.0
    bare_danger: float = 1.0
    rank: float = 0.05
    figure: float = 0.3
    ace: float = 1.5
    shortening: float = 0.5
    way_out: float = 0.5
    needed_guard: float = 0.5
    dead_suit: float = 0.0
    stopper: float = 1.0
    # Leading the suit
    from_length: float = 0.0
    into_length: float = 0.0
    under_high_cards: float = 0.0
    # Going for all eleven
    sweep_by_masters: float = 1.0
    sweep_by_points: float = 0.3


class Sight(NamedTuple):
    """What the seat on turn can tell. A rule of thumb gets this and nothing else, even in a guessed deal."""

    hand: int
    out: int  # cards that other seats may hold
    waiting: int  # cards that the seats yet to play may hold
    voids: int  # cards of the suits that one of those seats lacks
    ways_out: int  # cards in hand that are sure to lose a trick
    followers: int
    best: int  # NOBODY on lead
    stake: int
    taken: int
    most_by_another: int  # thirds
    sweep_threat: float  # from 0 to 1: how far the only seat with a point has come towards all eleven


STYLES = tuple(Style(**weights) for weights in WEIGHTS["perdere"])  # for three, four and five seats


def move(view: View) -> Move:
    position = position_of(view)
    if view.phase is Phase.DISCARD:
        sight = _sight(position)
        return Discard(max(view.hand, key=lambda card: _relief(sight, number_of(card), STYLES[0])))
    return Play(card_of(best_card(position, STYLES)))


def best_card(position: Position, styles: tuple[Style, ...]) -> int:
    cards = playable(position)
    choice, most = lowest(cards), -1e9
    if size(cards) == 1:
        return choice
    sight, style = _sight(position), styles[position[SEATS] - 3]
    is_sweeping = _can_sweep(sight, style)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        chance = _chance_to_win(sight, card)
        if is_sweeping:
            merit = chance * (20 + card % 10) - (1 - chance) * (card % 10 + thirds(card))
        else:
            merit = _relief(sight, card, style) - chance * _cost_of_winning(sight, card, style)
            merit += _worth_as_lead(sight, card, style) if sight.best == NOBODY else 0.0
        if merit > most:
            choice, most = card, merit
    return choice


def _sight(position: Position) -> Sight:
    seat, seats, hand, hidden = position[TURN], position[SEATS], hand_on_turn(position), unseen(position)
    followers = seats - 1 - position[PLAYED]
    out = waiting = voids = scorers = most = 0
    for step in range(1, seats):
        other = (seat + step) % seats
        out |= position[MAY_HOLD + other] & hidden
        if step <= followers:
            waiting |= position[MAY_HOLD + other] & hidden
            voids |= ~position[MAY_HOLD + other]
        taken = position[TAKEN + other]
        scorers += taken >= THIRDS_IN_A_POINT
        most = max(most, taken)
    ways_out = 0
    for four in range(0, 40, 10):
        theirs = out & suit_of(four)
        ways_out |= hand & below(lowest(theirs)) if theirs else 0
    threat = most / 24 if scorers == 1 and position[TAKEN + seat] < THIRDS_IN_A_POINT else 0.0
    best = position[BEST] if position[PLAYED] else NOBODY
    return Sight(
        hand, out, waiting, voids, ways_out, followers, best, position[STAKE], position[TAKEN + seat], most, threat
    )


def _can_sweep(sight: Sight, style: Style) -> bool:
    """Whether to go for all eleven: nobody else has a point yet, and the hand should win the rest."""
    if sight.most_by_another >= THIRDS_IN_A_POINT:
        return False
    winners = size(masters(sight.hand, sight.out)) / size(sight.hand)
    return winners == 1 or style.sweep_by_masters * winners + style.sweep_by_points * sight.taken / 12 >= 1


def _chance_to_win(sight: Sight, card: int) -> float:
    if sight.best != NOBODY and not above(sight.best) >> card & 1:
        return 0.0
    higher, lower = size(sight.waiting & above(card)), size(sight.waiting & below(card))
    # Those who follow will duck if they can, so what counts is how many lower cards they have to do it with.
    return lower / (lower + 0.7 * min(higher, sight.followers) * sight.followers) if higher else 1.0


def _cost_of_winning(sight: Sight, card: int, style: Style) -> float:
    theirs, cards_left = sight.waiting & suit_of(card), size(sight.hand)
    cost = sight.stake + style.own_thirds * thirds(card) + style.for_each_follower * sight.followers
    cost += style.for_each_void * (sight.voids >> card & 1) + style.short_suit * sight.followers / (1 + size(theirs))
    cost += style.ace_to_come * (theirs & ACES & below(card) != 0)
    cost += style.lead + style.late_lead / cards_left
    cost += style.no_way_out * (not sight.ways_out & ~(1 << card)) / cards_left
    after = sight.taken + sight.stake + thirds(card)
    cost -= style.short_of_a_point * (after // THIRDS_IN_A_POINT == sight.taken // THIRDS_IN_A_POINT)
    return cost - style.stopping_a_sweep * sight.sweep_threat * (sight.stake + thirds(card) + sight.taken)


def _relief(sight: Sight, card: int, style: Style) -> float:
    """What is gained by no longer holding the card. Near the end, a high card is likely to take the last trick."""
    held, out = sight.hand & suit_of(card), sight.out & suit_of(card)
    relief = style.rank * (card % 10) + style.ace * (thirds(card) == 3) + style.figure * (thirds(card) == 1)
    if not out:
        return relief + style.dead_suit
    danger = size(out & below(card)) / size(out)
    weight = style.danger + style.late_danger / size(sight.hand) + style.bare_danger * (not held & sight.ways_out)
    relief += danger * (weight - style.stopper * sight.sweep_threat * danger) + style.shortening / size(held)
    relief -= style.way_out * (sight.ways_out == 1 << card)
    return relief - style.needed_guard * (not held & below(card) and held & above(card) != 0)


def _worth_as_lead(sight: Sight, card: int, style: Style) -> float:
    held, out = sight.hand & suit_of(card), sight.out & suit_of(card)
    high_cards = size(masters(held, out) & above(card))
    return style.from_length * size(held) + style.into_length * size(out) + style.under_high_cards * high_cards
