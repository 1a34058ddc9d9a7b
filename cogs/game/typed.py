"""Cards and moves as people type them."""

import re
import unicodedata
from contextlib import suppress

from bot.engine import PACK, Card, InvalidNotation, Rank, Suit
from bot.translations import LANGUAGES, language
from bot.words import card_name

_RANKS = {
    Rank.THREE: "3 three tre trica",
    Rank.TWO: "2 two deuce due duja dvica",
    Rank.ACE: "a 1 ace asso as",
    Rank.RE: "r 10 king re kralj",
    Rank.CAVALLO: "c 9 knight horse cavallo cavaliere konj kaval",
    Rank.FANTE: "f 8 jack knave fante donna fanat",
    Rank.SEVEN: "7 seven sette",
    Rank.SIX: "6 six sei",
    Rank.FIVE: "5 five cinque",
    Rank.FOUR: "4 four quattro",
}
_SUITS = {
    Suit.DENARI: "d coins coin denari danari ori oro dinari dinara",
    Suit.COPPE: "c cups cup coppe coppa kupe kupa",
    Suit.SPADE: "s swords sword spade spada spadi",
    Suit.BASTONI: "b batons baton clubs club bastoni bastone bastona bate bati",
}
_FILLERS = {"the", "of", "il", "l", "di", "od"}


def words_of(text: str) -> list[str]:
    """The words that matter, without case or accents."""
    bare = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return [word for word in re.findall(r"[a-z0-9]+", bare) if word not in _FILLERS]


def read_card(text: str) -> Card | None:
    """Read a code or a name: `Ac`, `ace of cups`, `asso di coppe`."""
    words = words_of(text)
    if len(words) == 1:
        with suppress(InvalidNotation):
            return Card.parse(words[0])
    if len(words) != 2:
        return None
    rank, suit = words
    named = (card for card in PACK if rank in _RANKS[card.rank].split() and suit in _SUITS[card.suit].split())
    shown = (card for card in PACK for code in LANGUAGES if words == words_of(card_name(language(code), card)))
    return next(named, None) or next(shown, None)


def could_mean(text: str, card: Card) -> bool:
    """Whether what has been typed so far fits a card."""
    names = [str(card).lower(), *_RANKS[card.rank].split(), *_SUITS[card.suit].split()]
    return all(any(name.startswith(word) for name in [*names, *_FILLERS]) for word in words_of(text))
