"""The expert at Calabresella. Bids, calls, gifts and discards are all tried in playouts, as cards are."""

from __future__ import annotations

import numpy as np

from bot.computer.family import calabresella, hidden
from bot.computer.family.compiled import Floats, Positions
from bot.computer.family.masks import mask_of, number_of
from bot.computer.family.playouts import BY_RULE, finish_calabresella, play_card, take_monte
from bot.computer.family.position import ASIDE, NOBODY, SOLOIST, TAKEN, TRICKS, TURN, bury, give
from bot.computer.family.trials import best_move, chance_of_game
from bot.engine import Auction, Bid, Call, Discard, Give, Move, Phase, Play, Rank, View, Win
from bot.engine.cards import POINTS_IN_A_DEAL, THIRDS_IN_A_POINT
from bot.engine.games.calabresella import POINTS_TO_MAKE

PLAYOUTS = 3000
# How much likelier an ace, a 2 and a 3 are to lie with a seat that said this, or among a soloist's discards.
ODDS_AFTER = {
    Bid.PASS: (0.9, 0.8, 0.6),
    Bid.CHIAMO: (1.2, 1.7, 2.5),
    Bid.SOLO: (1.6, 2.8, 5.0),
    Bid.SOLISSIMO: (2.5, 5.0, 10.0),
}
ODDS_OF_DISCARDING = (0.7, 0.1, 0.05)
# Playouts flatter a soloist, since their defenders are only medium. Weaker hands fail more often than not.
LEAST_STRENGTH = {Bid.SOLO: 15, Bid.SOLISSIMO: 20}


def move(view: View, rng: np.random.Generator, effort: float) -> Move:
    auction = view.auction
    assert auction is not None
    moves = [move for move in view.legal_moves if _is_worth_trying(move, view)]
    odds = _odds(view, auction)
    return best_move(
        [calabresella.move(view), *moves],
        int(PLAYOUTS * effort),
        lambda count: hidden.guess(view, count, rng, odds),
        lambda move, positions: _worth(view, auction, move, positions),
    )


def _is_worth_trying(move: Move, view: View) -> bool:
    if isinstance(move, Bid):
        return calabresella.strength(mask_of(view.hand)) >= LEAST_STRENGTH.get(move, 0)
    return not isinstance(move, Call) or move.card.rank >= Rank.ACE


def _odds(view: View, auction: Auction) -> Floats:
    odds = np.ones((hidden.PLACES, 4, 10))
    for seat, bid in auction.bids:
        odds[seat, :, Rank.ACE :] = ODDS_AFTER[bid]
    if view.discard_count:
        odds[ASIDE, :, Rank.ACE :] = ODDS_OF_DISCARDING
    return odds.reshape(hidden.PLACES, 40)


def _worth(view: View, auction: Auction, move: Move, positions: Positions) -> Floats:
    assert view.seat is not None
    soloist, contract = auction.soloist, auction.contract
    if isinstance(move, Bid) and move is not Bid.PASS:
        soloist, contract = view.seat, move
    if soloist is None:
        return _standing(view, np.zeros((view.seats, 1)), view.deals_played)
    positions[:, SOLOIST] = soloist
    if view.phase is not Phase.PLAY:
        positions[:, TURN] = soloist if contract is Bid.SOLISSIMO else (view.dealer + 1) % view.seats
    match move:
        case Bid() if contract is not Bid.SOLISSIMO:
            take_monte(positions, BY_RULE if contract is Bid.CHIAMO else NOBODY)
        case Call(card):
            take_monte(positions, number_of(card))
        case Give(card) if auction.called_from is not None:
            give(positions.T, soloist, auction.called_from, number_of(card))
        case Discard(card):
            bury(positions.T, soloist, number_of(card))
        case Play(card):
            play_card(positions, number_of(card))
    finish_calabresella(positions, calabresella.STYLES)
    shares = np.where(np.arange(view.seats) == soloist, 2.0, -1.0)[:, None]
    gains = shares * contract.value * stakes_won(positions, soloist)
    # A little for each third, so that a deal that is already decided is still played well.
    thirds = 0.0 if view.phase is Phase.BID else 0.001 * shares[view.seat] * positions[:, TAKEN + soloist]
    return _standing(view, gains, view.deals_played + 1) + thirds


def stakes_won(ended: Positions, soloist: int) -> Positions:
    """How many times the stake the soloist collects from each opponent; negative for a loss."""
    points, tricks = ended[:, TAKEN + soloist] // THIRDS_IN_A_POINT, ended[:, TRICKS + soloist]
    sweep = np.where((tricks == 0) | (tricks == 12), Win.CAPPOTTO.multiplier, Win.STRAMAZZO.multiplier)
    times = np.where((points == 0) | (points == POINTS_IN_A_DEAL), sweep, 1)
    return np.where(points >= POINTS_TO_MAKE, times, -times)


def _standing(view: View, gains: Floats, deals_played: int) -> Floats:
    """The chance of the bottle after these gains, and something for the gain itself, which tempers wild bids."""
    assert view.seat is not None
    assert view.variant.deals_in_a_game
    doubt = 2.5 * (view.variant.deals_in_a_game - deals_played) ** 0.5
    worth: Floats = chance_of_game(gains + np.array(view.score)[:, None], view.seat, doubt) + 0.03 * gains[view.seat]
    return worth
