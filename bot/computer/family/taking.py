"""How to choose a card when points are wanted, as in the two-player game and Calabresella."""

from __future__ import annotations

from typing import NamedTuple

from bot.computer.family.masks import ACES, above, below, lowest, masters, size, suit_of, thirds
from bot.computer.family.position import (
    BEST,
    MAY_HOLD,
    MUST_HOLD,
    NOBODY,
    PLAYED,
    SEATS,
    SOLOIST,
    STAKE,
    STOCK,
    TURN,
    WINNER,
    Position,
    hand_on_turn,
    playable,
    unseen,
)


class Style(NamedTuple):
    """What each consideration is worth, against one third lying in the trick. Tuning began from these defaults."""

    # Winning this trick
    own_thirds: float = 1.0
    lead: float = 0.3
    late_lead: float = 2.0
    lead_for_each_master: float = 0.1
    ace_to_come: float = 1.0
    bare_ace: float = 2.0
    partners_help: float = 0.4
    # Keeping the card
    rank: float = 0.05
    figure: float = 0.0
    ace: float = 0.5
    master: float = 1.5
    runner: float = 1.0
    master_over_ace: float = 1.0
    last_master: float = 2.0
    spare_master: float = 0.0
    second_best: float = 0.7
    guard: float = 0.7
    guard_of_ace: float = 1.0
    long_card: float = 0.3
    length: float = 0.0
    # Leading the suit
    from_length: float = 0.2
    into_length: float = 0.0
    top_card: float = 0.0
    a_master: float = 0.0
    under_a_master: float = 0.0
    under_the_ace: float = 0.0
    to_set_up: float = 0.3
    to_clear: float = 1.0
    into_a_void: float = 0.0
    to_partners_void: float = 0.0
    through_the_soloist: float = 0.0


class Sight(NamedTuple):
    """What the seat on turn can tell. A rule of thumb gets this and nothing else, even in a guessed deal."""

    hand: int
    masters: int
    out: int  # cards that other seats may hold
    threats: int  # cards that a rival who is yet to play may hold
    certain: int  # those of them that the rival is known to hold
    helps: int  # cards that a partner who is yet to play may hold
    miss: float  # the chance that a threat which is not certain is somewhere else
    best: int  # NOBODY on lead
    stake: int
    partner_is_winning: bool
    soloist_is_next: bool


def best_card(position: Position, style: Style) -> int:
    cards = playable(position)
    choice, most = lowest(cards), -1e9
    if size(cards) == 1:
        return choice
    sight = _sight(position)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        merit = _gain(sight, card, style) - _worth_in_hand(sight, card, style)
        if sight.best == NOBODY:
            merit += _worth_as_lead(sight, card, style)
        if merit > most:
            choice, most = card, merit
    return choice


def _are_partners(position: Position, seat: int, other: int) -> bool:
    soloist: int = position[SOLOIST]
    return soloist != NOBODY and soloist != seat and soloist != other


def _sight(position: Position) -> Sight:
    seat, seats, hand, hidden = position[TURN], position[SEATS], hand_on_turn(position), unseen(position)
    out = threats = certain = helps = room = 0
    for step in range(1, seats):
        other = (seat + step) % seats
        possible = position[MAY_HOLD + other] & hidden
        out |= possible
        if step >= seats - position[PLAYED]:
            continue
        if _are_partners(position, seat, other):
            helps |= possible
        else:
            threats |= possible
            certain |= position[MUST_HOLD + other] & hidden
            room += size(hand)
    miss = max(0.0, 1 - (room - size(certain)) / max(1, size(threats & ~certain)))
    if position[STOCK]:
        out = hidden
    is_lead = not position[PLAYED]
    return Sight(
        hand,
        masters(hand, out),
        out,
        threats,
        certain if miss else threats,
        helps,
        miss,
        NOBODY if is_lead else position[BEST],
        position[STAKE],
        not is_lead and _are_partners(position, seat, position[WINNER]),
        position[SOLOIST] == (seat + 1) % seats,
    )


def _gain(sight: Sight, card: int, style: Style) -> float:
    """What this trick should bring our side, less what it should bring theirs."""
    is_best = sight.best == NOBODY or above(sight.best) >> card & 1 == 1
    top = card if is_best else sight.best
    higher = above(top)
    chance = 0.0
    if (is_best or sight.partner_is_winning) and not sight.certain & higher:
        chance = 1.0
        for _ in range(size(sight.threats & higher)):
            chance *= sight.miss
    if sight.helps & higher:
        chance += (1 - chance) * style.partners_help * size(sight.helps & higher) / size(sight.out & higher)
    stake = sight.stake + style.own_thirds * thirds(card) + style.lead + style.late_lead / size(sight.hand)
    stake += style.lead_for_each_master * size(sight.masters & ~(1 << card)) * is_best
    theirs = sight.threats & suit_of(top)
    if theirs & ACES:
        stake += style.ace_to_come * (1.0 if sight.certain & theirs & ACES else 1 - sight.miss) * (1 - chance)
        stake += style.bare_ace * (size(theirs) == 1 or sight.certain & theirs == theirs & ACES) * chance
    return (2 * chance - 1) * stake


def _worth_in_hand(sight: Sight, card: int, style: Style) -> float:
    """What the card should bring if it is kept."""
    held, out = sight.hand & suit_of(card), sight.out & suit_of(card)
    over = size(out & above(card))
    worth = style.rank * (card % 10) + style.length * size(held) + style.long_card * (size(held) > size(out))
    worth += style.ace * (thirds(card) == 3) + style.figure * (thirds(card) == 1)
    if not over:
        worth += style.master if out else style.runner
        if size(held & sight.masters) > 1:
            return worth + style.spare_master
        worth += style.master_over_ace * (out & ACES != 0)
        return worth + style.last_master * (size(sight.masters) == 1) / size(sight.hand)
    worth += style.second_best * (over == 1 and size(held) > 1)
    ace = held & ACES & above(card)
    if ace and size(held) - 1 <= size(out & -ace):
        return worth + style.guard_of_ace
    top = _highest(held)
    return worth + style.guard * (top != card and size(held) - 1 == size(out & above(top)))


def _worth_as_lead(sight: Sight, card: int, style: Style) -> float:
    suit = suit_of(card)
    held, out = sight.hand & suit, sight.out & suit
    worth = style.from_length * size(held) + style.into_length * size(out) + style.top_card * (not held & above(card))
    worth += style.into_a_void * (not sight.threats & suit)
    worth += style.to_partners_void * (sight.helps != 0 and not sight.helps & suit)
    if sight.masters >> card & 1:
        return worth + style.a_master + style.to_clear * (2 * size(held & sight.masters) >= size(out))
    worth += style.under_a_master * (held & sight.masters != 0) + style.under_the_ace * (held & ACES != 0)
    worth += style.to_set_up * (size(out & above(card)) == 1 and held & (above(card) | below(card)) != 0)
    return worth + style.through_the_soloist * sight.soloist_is_next * thirds(card)


def _highest(cards: int) -> int:
    while cards & (cards - 1):
        cards &= cards - 1
    return lowest(cards)
