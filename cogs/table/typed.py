"""Moves as people type them: a code, a name in any of the bot's languages, or as much of one as leaves no doubt."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from discord.app_commands import Choice

from bot.engine import PACK, Bid, Call, CallOut, Card, Discard, Give, Move, Play, Rank, Signal, Suit, Trumps, View
from bot.text.refusal import Refusal
from bot.text.translations import LANGUAGES, N_, Language, language
from cogs.ui.controls import move_name
from cogs.ui.phases import move_with

MAX_CHOICES = 25  # Discord's limit
SHORTEST_ABBREVIATION = 3  # with fewer letters, a slip of the thumb could play a card

Subject = Card | Bid | CallOut | Trumps  # what a move is about, whatever is done with it
Reading = frozenset[Subject]  # everything that one way of taking some words could stand for

_RANKS = {
    Rank.THREE: "3 three tre trica tricu tri trojka",
    Rank.TWO: "2 two deuce due duja duju dvica dva dvojka",
    Rank.ACE: "a 1 ace asso as asa",
    Rank.RE: "r k 10 king re kralj kralja",
    Rank.CAVALLO: "c n kn 9 knight horse cavallo cavaliere konj konja kaval",
    Rank.FANTE: "f j 8 jack knave fante donna fanat fanta",
    Rank.SEVEN: "7 seven sette sedmica sedmicu sedam",
    Rank.SIX: "6 six sei sestica sesticu sest",
    Rank.FIVE: "5 five cinque petica peticu pet",
    Rank.FOUR: "4 four quattro cetvorka cetvorku cetvrtica cetiri",
}
_SUITS = {
    Suit.DENARI: "d 🪙 coins coin denari denaro danari ori oro doro quadri dinari dinara dinar",
    Suit.COPPE: "c 🏆 cups cup coppe coppa cuori kupe kupa kope",
    Suit.SPADE: "s ⚔ swords sword spade spada spadi picche",
    Suit.BASTONI: "b 🪵 batons baton clubs club bastoni bastone mazze mazza fiori bastona baston bate bati",
}
_ANNOUNCEMENTS: dict[Bid | CallOut, str] = {
    Bid.PASS: "pass passo dalje",
    Bid.CHIAMO: "chiamo",
    Bid.SOLO: "solo",
    Bid.SOLISSIMO: "solissimo",
    CallOut(): "out fuori van vani",
}
_TRUMPS = "trumps trump briscola briscole adut aduti aduta"
_SIGNALS = {Signal.BUSSO: "busso knock tucem", Signal.VOLO: "volo", Signal.STRISCIO: "striscio liscio striso"}
_VERBS: dict[Callable[[Card], Move], str] = {
    Call: "call chiamo chiama zovem zovi",
    Give: "give do restituisco vracam vrati",
    Discard: "discard scarto scarta odbacujem odbaci",
}
_FILLERS = {"the", "of", "with", "play", "il", "l", "di", "con", "mi", "gioco", "od", "uz", "se", "igram"}


class Ambiguous(Refusal):
    """Typed words that fit several moves, which the sentence names."""

    def __init__(self, moves: Sequence[Move]) -> None:
        super().__init__(N_("That fits {moves}, so say which one you mean."))
        self.moves = moves

    def sentence(self, t: Language) -> str:
        return t(self.message, moves=t.listing(f"**{move_name(t, move)}**" for move in self.moves))


@dataclass(frozen=True, slots=True)
class _Phrase:
    """Typed text, taken apart: `discard` `ace cups`, or `ace cups` `busso`."""

    verb: Callable[[Card], Move] | None
    words: tuple[str, ...]
    signals: frozenset[Signal]

    @classmethod
    def of(cls, text: str) -> _Phrase:
        said = [(word, _signal_named(word)) for word in _words(text)]
        words = tuple(word for word, signal in said if signal is None)
        verb = next((verb for verb, names in _VERBS.items() if len(words) > 1 and words[0] in names.split()), None)
        return cls(verb, words[1:] if verb else words, frozenset(signal for _, signal in said if signal))

    def move(self, view: View, subject: Subject, signal: Signal | None) -> Move:
        if not isinstance(subject, Card):
            return subject
        return self.verb(subject) if self.verb and not signal else move_with(view, subject, signal)


def read_move(view: View, text: str, signal: Signal | None) -> Move:
    """The one move that the text can mean. It may be illegal, so that the table can say why."""
    phrase = _Phrase.of(text)
    signal, *others = phrase.signals | {signal} if signal else phrase.signals or {None}
    if others:
        raise Refusal(N_("A lead carries one signal at most, so choose one."))
    named = _named(phrase.words)
    moves = {subject: phrase.move(view, subject, signal) for subject in _subjects() if subject in named}
    if not moves:
        raise Refusal(N_("I do not know that card, so pick one from the list or type it like `ace of cups` or `Ac`."))
    legal = [move for move in moves.values() if move in view.legal_moves]
    candidates = legal or [move for subject, move in moves.items() if subject in view.hand or len(moves) == 1]
    if not candidates:
        raise Refusal(N_("That card is not in your hand, so choose one that is."))
    if len(candidates) > 1:
        raise Ambiguous(candidates)
    return candidates[0]


def suggestions(t: Language, view: View, typed: str) -> list[Choice[str]]:
    """The legal moves that fit what has been typed so far, or out of turn the cards in hand that do."""
    phrase = _Phrase.of(typed)
    words, signal = phrase.words, min(phrase.signals, default=None)
    if words and not _begun(words[-1]) and any(word.startswith(words[-1]) for word in _other_words()):
        words = words[:-1]
    named = _named(words)
    fitting = [s for s in _subjects() if s in named or all(any(s in each for each in _begun(w)) for w in words)]
    offered = [move for move in view.legal_moves if move != CallOut() or view.offers_call_out]
    allowed = offered or [move_with(view, card, signal) for card in view.hand]
    moves = ((subject, phrase.move(view, subject, signal)) for subject in sorted(fitting, key=lambda s: s not in named))
    return [
        Choice(name=move_name(t, move), value=str(move if signal else subject))
        for subject, move in moves
        if move in allowed
    ][:MAX_CHOICES]


def _words(text: str) -> list[str]:
    """The words that matter, without case or accents. A symbol is a word, since `3♥` is not just any 3."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if unicodedata.category(c)[0] not in "MC")
    pieces = re.findall(r"\d+|[^\W\d_]+|\S", re.sub(r"\bd['\u2019]", "", bare))
    return [word for word in pieces if word not in _FILLERS and not unicodedata.category(word[0]).startswith("P")]


def _signal_named(word: str) -> Signal | None:
    begun = (signal for signal, names in _SIGNALS.items() if any(name.startswith(word) for name in names.split()))
    return next(begun, None) if len(word) >= SHORTEST_ABBREVIATION else None


def _named(words: tuple[str, ...]) -> Reading:
    """Everything that all the words can stand for together."""
    if words in _labels():
        return frozenset([_labels()[words]])
    readings = {frozenset(_subjects())} if words else set()
    for word in words:
        meanings = _vocabulary().get(word) or (_begun(word) if len(word) >= SHORTEST_ABBREVIATION else ())
        readings = {reading & meaning for reading in readings for meaning in meanings if reading & meaning}
    # The reading that says most wins: `As` is the ace of swords, though `as` is also any ace in Croatian.
    return frozenset().union(*(reading for reading in readings if not any(other < reading for other in readings)))


def _begun(word: str) -> set[Reading]:
    return {meaning for name, meanings in _vocabulary().items() if name.startswith(word) for meaning in meanings}


def _subjects() -> tuple[Subject, ...]:
    return (*PACK, *_ANNOUNCEMENTS, *map(Trumps, Suit))


def _other_words() -> list[str]:
    return [*_FILLERS, *" ".join([*_SIGNALS.values(), *_VERBS.values()]).split()]


@cache
def _vocabulary() -> dict[str, set[Reading]]:
    meanings: dict[str, set[Reading]] = {}

    def add(words: Iterable[str], subjects: Iterable[Subject]) -> None:
        reading = frozenset(subjects)
        for word in words:
            meanings.setdefault(word, set()).add(reading)

    for rank, names in _RANKS.items():
        add(names.split(), (card for card in PACK if card.rank is rank))
    for suit, names in _SUITS.items():
        add(names.split(), [*(card for card in PACK if card.suit is suit), Trumps(suit)])
    add(_TRUMPS.split(), map(Trumps, Suit))
    for announcement, names in _ANNOUNCEMENTS.items():
        add(names.split(), [announcement])
    for card in PACK:
        add((letter + card.suit.code for letter in _RANKS[card.rank].split() if len(letter) == 1), [card])
    return meanings


@cache
def _labels() -> dict[tuple[str, ...], Subject]:
    """A suggestion's label can arrive in place of its value, and in any language."""
    return {
        _Phrase.of(move_name(language(code), Play(subject) if isinstance(subject, Card) else subject)).words: subject
        for code in LANGUAGES
        for subject in _subjects()
    }
