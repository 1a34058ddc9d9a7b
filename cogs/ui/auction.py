"""Calabresella's bidding and exchange, in words."""

from bot.engine import Phase
from bot.engine.games.calabresella import POINTS_TO_MAKE
from bot.text.translations import N_
from bot.text.words import bid_name
from cogs.ui.blocks import lines
from cogs.ui.fitting import SMALL_SIZE, packed_lines
from cogs.ui.narration import Narrator


def bids(narrator: Narrator) -> str | None:
    said = narrator.view.auction.bids if narrator.view.auction else ()
    return lines(
        *packed_lines((f"{narrator.who(seat)}: **{bid_name(narrator.t, bid)}**" for seat, bid in said), size=SMALL_SIZE)
    )


def who_is_alone(narrator: Narrator) -> str | None:
    t, view, auction = narrator.t, narrator.view, narrator.view.auction
    if auction is None or auction.soloist is None or view.phase is Phase.BID:
        return None
    others = [narrator.names[seat] for seat in range(view.seats) if seat not in (auction.soloist, view.seat)]
    if view.seat == auction.soloist:
        told = N_("You play alone against {others}.")
    elif view.seat is None:
        told = N_("{name} plays alone against {others}.")
    else:
        told = N_("{name} plays alone against you and {others}.")
    return t(told, name=narrator.names[auction.soloist], others=t.listing(others))


def contract(narrator: Narrator) -> str | None:
    """Who plays alone against whom, and for what."""
    t, auction, sides = narrator.t, narrator.view.auction, who_is_alone(narrator)
    if auction is None or sides is None:
        return None
    terms = N_("**{bid}**, stake {stake}: {points} points make it.")
    return lines(
        sides, t(terms, bid=bid_name(t, auction.contract), stake=auction.contract.value, points=POINTS_TO_MAKE)
    )


def exchange(narrator: Narrator) -> str | None:
    """The cards that the soloist has had from others, and given."""
    t, auction = narrator.t, narrator.view.auction
    if auction is None:
        return None
    told = []
    if auction.called:
        card = narrator.named(auction.called)
        if auction.called_from is None:
            told.append(t("Called {card}, which was in the monte", card=card))
        else:
            told.append(t("Called {card} from {name}", card=card, name=narrator.names[auction.called_from]))
    if auction.monte:
        told.append(t("Monte: {cards}", cards=narrator.cards(auction.monte)))
    if auction.given:
        told.append(t("Gave back {card}", card=narrator.named(auction.given)))
    return lines(*told)
