"""The table and the score in words, for those who do not see the picture."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from bot.engine import Card, Cards, View
from bot.engine.tricks import Count
from bot.pictures.tableau import Tableau
from bot.text.translations import Language
from bot.text.words import bid_name, card_name, declaration_name, in_points, plain_name, suit_name, win_name

_card_name = cache(card_name)


@lru_cache(maxsize=2048)
def cards_alt(t: Language, cards: Cards) -> str:
    return t.listing(_card_name(t, card) for card in cards) or t("No cards")


def score_alt(t: Language, view: View, names: tuple[str, ...]) -> str:
    sides = (" & ".join(plain_name(names[seat]) for seat in side) for side in view.sides)
    score = ", ".join(f"{side} {points}" for side, points in zip(sides, view.score, strict=True))
    return t("Score: {score}.", score=score)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def count_sum(t: Language, taken: Count) -> str:
    """Such as "2 aces + 11 thirds + last trick = 6⅔"."""
    parts = [
        taken.aces and t.plural("{count} ace", "{count} aces", taken.aces),
        taken.figures and t.plural("{count} third", "{count} thirds", taken.figures),
        taken.last_trick and t("last trick"),
    ]
    added = " + ".join(part for part in parts if part)
    return f"{added} = {in_points(taken.thirds)}" if added else t("no points")


def table_alt(t: Language, tableau: Tableau) -> str:
    """What matters most comes first, since a long text is cut short."""
    names = _plain_names(tableau.names)
    turn = t("The deal is over.") if tableau.turn is None else t("Turn: {name}.", name=names[tableau.turn])
    return " ".join((turn, *_play(t, tableau, names), *_moments(t, tableau, names), *_rest(t, tableau, names)))


@lru_cache(maxsize=1024)
def _plain_names(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(plain_name, names))


def _by_seat(t: Language, names: tuple[str, ...], cards: Iterable[tuple[int, Card]]) -> str:
    return "; ".join(f"{names[seat]}, {_card_name(t, card)}" for seat, card in cards)


def _play(t: Language, tableau: Tableau, names: tuple[str, ...]) -> Iterator[str]:
    if tableau.trumps is not None:
        yield f"{t('Trumps')}: {suit_name(t, tableau.trumps)}."
    if tableau.winner is not None and not tableau.is_taken:
        cards = _by_seat(t, names, tableau.plays)
        yield t("This trick: {cards}. {name} is winning.", name=names[tableau.winner], cards=cards)
    for seat, words, _ in tableau.speeches:
        yield t("{name} says “{words}”.", name=names[seat], words=words.rstrip("!"))
    if tableau.hand:
        yield t("Your cards: {cards}.", cards=cards_alt(t, tableau.hand))


def _moments(t: Language, tableau: Tableau, names: tuple[str, ...]) -> Iterator[str]:
    for each in tableau.declarations:
        yield f"{names[each.seat]}: {declaration_name(t, each)}, {signed(each.points)}."
    if tableau.sweep:
        yield f"{win_name(tableau.sweep)}!"
    for taken, gain, _ in tableau.tallies:
        yield f"{t.listing(names[seat] for seat in taken.seats)}: {count_sum(t, taken)}, {signed(gain)}."


def _rest(t: Language, tableau: Tableau, names: tuple[str, ...]) -> Iterator[str]:
    if last := tableau.last_trick:
        yield t(
            "Last trick, taken by {name}: {cards}.", name=names[last.winner], cards=_by_seat(t, names, last.plays())
        )
    if tableau.contract and tableau.soloist is not None:
        called = f", {_card_name(t, tableau.called)}" if tableau.called else ""
        yield f"{names[tableau.soloist]}: {bid_name(t, tableau.contract)}{called}."
    if tableau.monte:
        yield t("Monte: {cards}.", cards=cards_alt(t, tableau.monte))
    if tableau.drawn:
        yield t("Drawn: {cards}.", cards=_by_seat(t, names, tableau.drawn))
    if tableau.stock_size:
        yield t.plural("{count} card lies face down.", "{count} cards lie face down.", tableau.stock_size)
    yield t("Dealer: {name}.", name=names[tableau.dealer])
