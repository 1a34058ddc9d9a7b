"""The table and the score in words, for those who do not see the picture."""

from collections.abc import Iterable, Iterator

from bot.engine import Card, Cards, Trick, View
from bot.pictures.showing import is_before_play, last_drawn, speeches
from bot.translations import Language
from bot.words import card_name, plain_name


def cards_alt(t: Language, cards: Cards) -> str:
    return t.listing(card_name(t, card) for card in cards) or t("No cards")


def score_alt(t: Language, view: View, names: tuple[str, ...]) -> str:
    sides = (" & ".join(plain_name(names[seat]) for seat in side) for side in view.sides)
    score = ", ".join(f"{side} {points}" for side, points in zip(sides, view.score, strict=True))
    return t("Score: {score}.", score=score)


def table_alt(t: Language, view: View, names: tuple[str, ...]) -> str:
    return " ".join(_sentences(t, view, tuple(map(plain_name, names))))


def _sentences(t: Language, view: View, names: tuple[str, ...]) -> Iterator[str]:
    def by_seat(cards: Iterable[tuple[int, Card]]) -> str:
        return "; ".join(f"{names[seat]}, {card_name(t, card)}" for seat, card in cards)

    def taken(trick: Trick) -> str:
        return t("Last trick, taken by {name}: {cards}.", name=names[trick.winner], cards=by_seat(trick.plays()))

    yield t("The deal is over.") if view.turn is None else t("Turn: {name}.", name=names[view.turn])
    if view.trick.cards:
        yield t("This trick: {cards}.", cards=by_seat(view.trick.plays()))
    for seat, speech in speeches(t, view).items():
        yield t("{name} says “{words}”.", name=names[seat], words=speech.rstrip("!"))
    if view.tricks:
        yield taken(view.tricks[-1])
    if view.auction and view.auction.monte and is_before_play(view):
        yield t("Monte: {cards}.", cards=cards_alt(t, view.auction.monte))
    if drawn := last_drawn(view):
        yield t("Drawn: {cards}.", cards=by_seat(drawn))
    if view.stock_size:
        yield t.plural("{count} card lies face down.", "{count} cards lie face down.", view.stock_size)
    yield score_alt(t, view, names)
    yield t("Dealer: {name}.", name=names[view.dealer])
