"""The game's words in a player's language, for messages and pictures alike."""

import unicodedata

from bot.engine import Card, Declaration, Rank, Suit, Win
from bot.translations import N_, Language

MAX_NAME_LENGTH = 20

_SUITS = {Suit.DENARI: N_("coins"), Suit.COPPE: N_("cups"), Suit.SPADE: N_("swords"), Suit.BASTONI: N_("batons")}
# Whole phrases, because Croatian declines the suit after a rank.
_OF_SUIT = {
    Suit.DENARI: N_("{rank} of coins"),
    Suit.COPPE: N_("{rank} of cups"),
    Suit.SPADE: N_("{rank} of swords"),
    Suit.BASTONI: N_("{rank} of batons"),
}
_NAMED_RANKS = {Rank.ACE: N_("Ace"), Rank.RE: N_("King"), Rank.CAVALLO: N_("Knight"), Rank.FANTE: N_("Jack")}
_THREE_OF = {Rank.THREE: N_("three 3s"), Rank.TWO: N_("three 2s"), Rank.ACE: N_("three aces")}
_FOUR_OF = {Rank.THREE: N_("four 3s"), Rank.TWO: N_("four 2s"), Rank.ACE: N_("four aces")}
_GAMES = {
    "tressette": "Tressette",
    "due": N_("Tressette for two"),
    "perdere": N_("Tressette a perdere"),
    "calabresella": "Calabresella",
}
_JOINERS = "\u200c\u200d"  # invisible, but part of emoji and of Persian and Indic spelling


def suit_name(t: Language, suit: Suit) -> str:
    return t(_SUITS[suit])


def rank_name(t: Language, rank: Rank) -> str:
    return t(_NAMED_RANKS[rank]) if rank in _NAMED_RANKS else rank.code


def card_name(t: Language, card: Card) -> str:
    return t(_OF_SUIT[card.suit], rank=rank_name(t, card.rank))


def declaration_name(t: Language, declaration: Declaration) -> str:
    first = declaration.cards[0]
    if declaration.is_napoletana:
        return t(_OF_SUIT[first.suit], rank=t("Napoletana"))
    if declaration.missing_suit is None:
        return t(_FOUR_OF[first.rank])
    return t("{set}, missing {suit}", set=t(_THREE_OF[first.rank]), suit=suit_name(t, declaration.missing_suit))


def game_name(t: Language, game: str) -> str:
    return t(_GAMES[game])


def win_name(win: Win) -> str:
    """Special wins, like signals and bids, keep their Italian names in every language."""
    return win.value.capitalize()


def bottles(t: Language, count: int) -> str:
    return t.plural("{count} bottle", "{count} bottles", count)


def plain_name(name: str, limit: int = MAX_NAME_LENGTH) -> str:
    """A user's text on one short line, with no control or direction characters."""
    kept = "".join(
        c for c in " ".join(name.split()) if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    kept = kept.strip(" " + _JOINERS)
    return (kept if len(kept) <= limit else kept[: limit - 1].rstrip() + "…") or "?"
