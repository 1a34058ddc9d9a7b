"""The table and the score in words, for those who do not see the picture."""

from collections.abc import Iterable, Iterator

from bot.engine import Card, Cards, View
from bot.pictures.tableau import Tableau
from bot.text.translations import N_, Language
from bot.text.words import card_name, plain_name


def cards_alt(t: Language, cards: Cards) -> str:
    return t.listing(card_name(t, card) for card in cards) or t("No cards")


def score_alt(t: Language, view: View, names: tuple[str, ...]) -> str:
    sides = (" & ".join(plain_name(names[seat]) for seat in side) for side in view.sides)
    score = ", ".join(f"{side} {points}" for side, points in zip(sides, view.score, strict=True))
    return t("Score: {score}.", score=score)


def table_alt(t: Language, tableau: Tableau) -> str:
    return " ".join(_sentences(t, tableau, tuple(map(plain_name, tableau.names))))


def _sentences(t: Language, tableau: Tableau, names: tuple[str, ...]) -> Iterator[str]:
    def by_seat(cards: Iterable[tuple[int, Card]]) -> str:
        return "; ".join(f"{names[seat]}, {card_name(t, card)}" for seat, card in cards)

    yield t("The deal is over.") if tableau.turn is None else t("Turn: {name}.", name=names[tableau.turn])
    if tableau.winner is not None:
        is_taken = len(tableau.plays) == len(names)
        told = (
            N_("Last trick, taken by {name}: {cards}.") if is_taken else N_("This trick: {cards}. {name} is winning.")
        )
        yield t(told, name=names[tableau.winner], cards=by_seat(tableau.plays))
    for seat, speech in tableau.speeches:
        yield t("{name} says “{words}”.", name=names[seat], words=speech.rstrip("!"))
    if tableau.monte:
        yield t("Monte: {cards}.", cards=cards_alt(t, tableau.monte))
    if tableau.drawn:
        yield t("Drawn: {cards}.", cards=by_seat(tableau.drawn))
    if tableau.stock_size:
        yield t.plural("{count} card lies face down.", "{count} cards lie face down.", tableau.stock_size)
    if tableau.hand:
        yield t("Your cards: {cards}.", cards=cards_alt(t, tableau.hand))
    yield t("Dealer: {name}.", name=names[tableau.dealer])
