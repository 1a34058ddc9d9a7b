"""A game for a person to read in a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

from bot.engine import Card, Play, Record, Suit, View, Win
from bot.text.translations import language
from bot.text.words import bottles, declaration_name, game_name, plain_name

_COLOURS = {Suit.DENARI: "yellow", Suit.COPPE: "red", Suit.SPADE: "blue", Suit.BASTONI: "green"}


def console() -> Console:
    """Names are users' text, so nothing printed is read as markup."""
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def names_of(record: Record) -> list[str]:
    return [plain_name(name) for name in record.names] or [f"seat {seat}" for seat in range(record.game.seats)]


def coloured(cards: Iterable[Card]) -> Text:
    return Text(" ").join(Text(str(card), _COLOURS[card.suit]) for card in cards)


def print_hands(out: Console, names: Sequence[str], hands: Sequence[Iterable[Card]]) -> None:
    for name, hand in zip(names, hands, strict=True):
        out.print(f"  {name:<{max(map(len, names))}} ", coloured(hand))


def print_game(record: Record, *, commitment_checked: bool) -> None:
    out, game, names, t = console(), record.game, names_of(record), language()
    rules = ", ".join(f"{key} {str(value).lower()}" for key, value in game.rules.stated(game.variant.rule_keys).items())
    out.print(game_name(t, game.variant.name) + (f" ({rules})" if rules else ""), style="bold")
    for number, deal in enumerate(game.deals, 1):
        out.print(f"\nDeal {number}, dealt by {names[deal.dealer]}", style="bold")
        print_hands(out, names, deal.dealt)
        if others := [str(move) for move in deal.moves if not isinstance(move, Play)]:
            out.print(f"  Other moves: {', '.join(others)}")
        print_play(out, game.view(None, number), names)
    if game.result:
        manner = "" if game.result.win is Win.GAME else f" with a {game.result.win}"
        winners = t.listing(names[seat] for seat in game.result.winners)
        prize = f": {bottles(t, game.result.bottles)} each" if game.result.bottles else ""
        out.print(f"\nWon by {winners}{manner}{prize}", style="bold")
    else:
        out.print("\nUnfinished" + ("" if game.turn is None else f": {names[game.turn]} to move"), style="bold")
    if record.shuffle:
        out.print(f"Every pack follows from the secret and the cuts: {', '.join(record.shuffle.cuts) or 'none'}")
        verdict = "matches the one given" if commitment_checked else "should match the one in the lobby"
        out.print(f"The secret's hash {verdict}: {record.shuffle.commitment}")


def print_play(out: Console, view: View, names: Sequence[str]) -> None:
    width = max(map(len, names))
    for number, trick in enumerate((each for each in (*view.tricks, view.trick) if each.cards), 1):
        taken = f" to {names[trick.winner]}" if trick.is_complete else ""
        lead = f"  {number:>2}. {names[trick.leader]:<{width}} leads"
        out.print(lead, coloured(trick.cards), f"{trick.signal or '':<8}{taken}".rstrip())
        for each in view.declarations if number == 1 else ():
            out.print(f"      {names[each.seat]} declares {declaration_name(language(), each)}: {each.points}")
    if view.settlement:
        out.print(f"  Points: {_by_side(view, names, view.settlement.points)}")
    out.print(f"  Score:  {_by_side(view, names, view.score)}")


def _by_side(view: View, names: Sequence[str], figures: Sequence[int]) -> str:
    sides = (" & ".join(names[seat] for seat in side) for side in view.sides)
    return ", ".join(f"{side}: {figure}" for side, figure in zip(sides, figures, strict=True))
