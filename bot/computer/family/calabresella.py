"""Rules of thumb for Calabresella: the bid, the exchange and the play."""

from bot.computer.family import taking
from bot.computer.family.masks import ACES, FOURS, above, card_of, lowest, masters, size, suit_of, thirds
from bot.computer.family.position import SOLOIST, TURN, Position, hand_on_turn, position_of
from bot.computer.family.styles import WEIGHTS
from bot.computer.family.taking import Style
from bot.engine import Bid, Call, Discard, Give, Move, Phase, Play, Rank, View

STYLES = tuple(Style(**weights) for weights in WEIGHTS["calabresella"])  # the soloist's, and a defender's
# The first that the hand affords and the auction allows. Solo comes twice: it takes less to overcall than to prefer it.
STRENGTH_TO_BID = ((Bid.SOLISSIMO, 24), (Bid.SOLO, 20), (Bid.CHIAMO, 11), (Bid.SOLO, 16))
TWOS, THREES = FOURS << Rank.TWO, FOURS << Rank.THREE
# What it costs to part with a third. Buried points come back with the last trick, which a soloist means to take.
GIVING, BURYING = 1.0, -0.4


def move(view: View) -> Move:
    position = position_of(view)
    hand = hand_on_turn(position)
    match view.phase:
        case Phase.BID:
            affordable = (bid for bid, needed in STRENGTH_TO_BID if strength(hand) >= needed)
            return next((bid for bid in affordable if bid in view.legal_moves), Bid.PASS)
        case Phase.CALL:
            return Call(card_of(card_to_call(hand)))
        case Phase.GIVE:
            return Give(card_of(card_to_spare(hand, GIVING)))
        case Phase.DISCARD:
            return Discard(card_of(card_to_spare(hand, BURYING)))
    return Play(card_of(best_card(position, STYLES)))


def best_card(position: Position, styles: tuple[Style, ...]) -> int:
    return taking.best_card(position, styles[0 if position[TURN] == position[SOLOIST] else 1])


def strength(hand: int) -> int:
    """Count 3 for a 3, 2 for a 2 and 1 for an ace; 1 more for each sure winner, and for each long card behind one."""
    winners = masters(hand, ~hand & 1023 * FOURS)
    total = 3 * size(hand & THREES) + 2 * size(hand & TWOS) + size(hand & ACES) + size(winners)
    for four in range(0, 40, 10):
        if winners & suit_of(four):
            total += max(0, size(hand & suit_of(four)) - 3)
    return total


def card_to_call(hand: int) -> int:
    """The best missing card of the suit where it adds most. A suit that is held whole has none to call."""
    choice, most = 0, -1
    for card in range(40):
        if not hand >> card & 1 and not above(card) & ~hand:
            gain = 4 * strength(hand | 1 << card) + size(hand & suit_of(card))
            if gain > most:
                choice, most = card, gain
    return choice


def card_to_spare(hand: int, cost_of_a_third: float) -> int:
    """The card least missed."""
    choice, least = 0, 1e9
    cards = hand
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        loss = _use_of(hand, card) + thirds(card) * cost_of_a_third
        if loss < least:
            choice, least = card, loss
    return choice


def _use_of(hand: int, card: int) -> float:
    held = hand & suit_of(card)
    missing = size(above(card) & ~hand)
    if not missing or card % 10 == 8:
        return 20.0
    tops = size(held & (THREES | TWOS))
    use = 0.05 * (card % 10) + 0.6 * size(held) + 0.8 * tops + 2.0 * (missing == 1)
    is_guard = held & (THREES | TWOS) != 0 and not held & THREES and size(held) == 2
    return use + 4.0 * is_guard + 2.0 * (thirds(card) == 3 and size(held) > missing)
