"""The game's words in a player's language, for messages and pictures alike."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from bot.engine import Bid, Card, Declaration, Rank, Signal, Suit, Win
from bot.text.translations import N_, Language

MAX_NAME_LENGTH = 20
COMPUTER_NAMES = ("Barolo", "Chianti", "Marsala", "Soave", "Teran")  # by seat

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
    "tressette": N_("Tressette"),
    "due": N_("Tressette for two"),
    "perdere": N_("Tressette a perdere"),
    "calabresella": "Calabresella",
    "marafone": "Marafone",
}
SIGNAL_NAMES = {Signal.BUSSO: N_("Busso"), Signal.VOLO: N_("Volo"), Signal.STRISCIO: N_("Striscio")}
_TOURNAMENTS = {"evening": N_("Evening {number}"), "cup": N_("Cup {number}"), "league": N_("League {number}")}
_JOINERS = "\u200c\u200d"  # invisible, but part of emoji and of Persian and Indic spelling
_BLANKS = dict.fromkeys((0x115F, 0x1160, 0x2800, 0x3164, 0xFFA0), " ")  # letters and signs that show nothing
_COMPUTER_MARK = re.compile(r"🤖\ufe0f?|\(bot\)", re.IGNORECASE)
_CLAN_TAG = re.compile(r"^[\[({【].*?[\])}】]\W*(?=\w)")


def suit_name(t: Language, suit: Suit) -> str:
    return t(_SUITS[suit])


def rank_name(t: Language, rank: Rank) -> str:
    return t(_NAMED_RANKS[rank]) if rank in _NAMED_RANKS else rank.code


def card_name(t: Language, card: Card) -> str:
    return t(_OF_SUIT[card.suit], rank=rank_name(t, card.rank))


def declaration_name(t: Language, declaration: Declaration) -> str:
    first = declaration.cards[0]
    if declaration.is_maraffa:
        return "Maraffa"
    if declaration.is_napoletana:
        return t(_OF_SUIT[first.suit], rank=t("Napoletana"))
    if declaration.missing_suit is None:
        return t(_FOUR_OF[first.rank])
    return t("{set}, missing {suit}", set=t(_THREE_OF[first.rank]), suit=suit_name(t, declaration.missing_suit))


def game_name(t: Language, game: str) -> str:
    return t(_GAMES[game])


def signal_name(t: Language, signal: Signal) -> str:
    return t(SIGNAL_NAMES[signal])


def bid_name(t: Language, bid: Bid) -> str:
    return t("Pass") if bid is Bid.PASS else str(bid).capitalize()


def tournament_name(t: Language, kind: str, number: int) -> str:
    return t(_TOURNAMENTS[kind], number=number)


def win_name(win: Win) -> str:
    """Special wins, like bids, keep their Italian names in every language."""
    return win.value.capitalize()


def bottles(t: Language, count: int) -> str:
    return t.plural("{count} bottle", "{count} bottles", count)


def in_points(thirds: int) -> str:
    """Thirds as players write them: 8 is 2⅔."""
    whole, fraction = thirds // 3, ("", "⅓", "⅔")[thirds % 3]
    return f"{whole or ''}{fraction}" or "0"


def plain_name(name: str, limit: int = MAX_NAME_LENGTH) -> str:
    """A user's text on one short line, with no control or direction characters."""
    spaced = " ".join(name.translate(_BLANKS).split())
    kept = "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return _cut(kept.strip(" " + _JOINERS), limit) or "?"


def computer_label(t: Language, seat: int) -> str:
    """A computer's name where no robot can be drawn beside it: in pictures, on buttons and in records."""
    return t("{name} (bot)", name=COMPUTER_NAMES[seat])


def told_apart(t: Language, names: Sequence[str | None], limit: int = MAX_NAME_LENGTH) -> tuple[str, ...]:
    """Plain names for people who are shown together: none too long or blank, no two alike, and none a computer's.

    None stands for the computer in that seat, which keeps its name.

    >>> from bot.text.translations import language
    >>> told_apart(language(), ["Marco", "marco", None, "Marsala 🤖", "\\u3164"])
    ('Marco', 'marco 2', 'Marsala', 'Marsala 2', 'Player 5')
    >>> told_apart(language(), ["Francesca", "Francesco", "[Osteria del Ponte] Ugo"], 8)
    ('Fran…sca', 'Fran…sco', 'Ugo')
    """
    return _told_apart(t, tuple(names), limit)


@lru_cache(maxsize=2048)
def _told_apart(t: Language, names: tuple[str | None, ...], limit: int) -> tuple[str, ...]:
    whole = {place: _own_name(t, name, place, limit) for place, name in enumerate(names) if name is not None}
    shown = {place: COMPUTER_NAMES[place] for place, name in enumerate(names) if name is None}
    taken = set(map(_look, shown.values()))
    for place, name in whole.items():
        short = _shortened(name, list(whole.values()), limit)
        numbered = (f"{_cut(short, limit - len(str(number)) - 1)} {number}" for number in range(2, len(names) + 2))
        shown[place] = short if _look(short) not in taken else next(n for n in numbered if _look(n) not in taken)
        taken.add(_look(shown[place]))
    return tuple(shown[place] for place in range(len(names)))


def _own_name(t: Language, name: str, place: int, limit: int) -> str:
    name = plain_name(name, len(name))
    while _COMPUTER_MARK.search(name):
        name = plain_name(_COMPUTER_MARK.sub("", name), len(name))
    if name == "?" or all(unicodedata.category(character)[0] in "MCZ" for character in name):
        return t("Player {number}", number=place + 1)
    return name if len(name) <= limit else _CLAN_TAG.sub("", name)


def _shortened(name: str, everybody: list[str], limit: int) -> str:
    """Cut a name short, but keep the place at which it differs from those that begin alike."""
    alike = {other for other in everybody if _cut(other, limit) == _cut(name, limit)}
    if len(alike) == 1 or len(name) <= limit:
        return _cut(name, limit)
    head, tail = limit // 2, limit - limit // 2 - 1
    parting = next(place for place, letters in enumerate(zip_longest(*alike)) if len(set(letters)) > 1)
    start = min(parting, len(name) - tail)
    return f"{name[:head].rstrip()}…{name[start : start + tail].strip()}"


def _look(name: str) -> str:
    """What is left to tell a name by at a glance, without its case, spaces and ornaments."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold())) or name


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip(" …") + "…"
