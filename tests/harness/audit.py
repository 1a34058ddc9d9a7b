"""Checks on finished games, from what crossed the wire. Each returns its complaints, and none asks the bot."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass

from bot.engine import PACK, Card, Game, parse_move
from bot.text.translations import language
from bot.text.words import card_name, suit_name
from cogs.ui.text import SUIT_EMOJI
from tests.harness.loopback import User
from tests.harness.party import MOVES

_CARDS = {str(card): card for card in PACK} | {card_name(language("en"), card): card for card in PACK}
# A declaration of "three 2s" is not the 2 of swords.
_ANY_CARD = re.compile(r"(?<![A-Za-z0-9])(?<!three )(?<!four )([A-Z2-7](?:[dcsb]|[a-z]* of [a-z]+))(?![A-Za-z0-9])")


def cards_in(text):
    """The cards that an English text names, in words, by emoji or by code."""
    for suit, emoji in SUIT_EMOJI.items():
        text = text.replace(emoji, f" of {suit_name(language('en'), suit)}")
    return frozenset(_CARDS[name] for name in _ANY_CARD.findall(text.replace("_", " ")) if name in _CARDS)


@dataclass(frozen=True)
class Sight:
    """One version of one message."""

    viewer: User | None
    named: frozenset[Card]
    hand: frozenset[Card]  # on its buttons, enabled or not
    pictures: tuple[bytes, ...]
    is_the_draw: bool

    @classmethod
    def of(cls, message, known_alt=None):
        buttons = [each for each in message.controls if each["custom_id"].partition(":")[0] in MOVES]
        hand = cards_in(" ".join(button["custom_id"].split(":", 4)[4] for button in buttons))
        pictures = tuple(hashlib.sha256(file.data).digest() for file in message.files)
        text = message.text.replace(known_alt, "") if known_alt else message.text
        return cls(message.viewer, cards_in(text), hand, pictures, "Shuffle hash" in message.text)


def watch(party):
    """The set of everything that anybody is shown in a party's channel, from now on."""
    sights, alts = set(), set()

    def see(message):
        # A hand may keep its old picture for a while. That picture's alt text was judged when it first came.
        is_kept = message.viewer and (message.viewer, message.alt) in alts
        sights.add(Sight.of(message, message.alt if is_kept else None))
        alts.add((message.viewer, message.alt))

    party.discord.watchers[party.channel.id].append(see)
    return sights


def confirmed(party):
    """The taps whose answers showed the move as made.

    A hand that has ended or moved has no room for a refusal. It confirms a card only by naming it, and only once.
    """
    taps = [click for click in party.accepted if click.shown.enabled("refresh")]
    for click in (click for click in party.accepted if not click.shown.enabled("refresh")):
        is_named = cards_in(click.data["custom_id"]) <= cards_in(click.shown.text)
        if is_named and _move_of(click) not in map(_move_of, taps):
            taps.append(click)
    return taps


def lost_moves(party):
    """Every move that a player was told was made must be in the record, each in a place of its own."""
    record = party.record
    made = Counter(
        (record.names[game.turn], len(game.deals), len(game.deals[-1].tricks) + 1, move)
        for game, move in _states(record.game)
        if move is not None
    )
    answered = Counter(map(_move_of, confirmed(party)))
    return [f"{name}'s {move} in deal {deal}, trick {trick} was lost" for name, deal, trick, move in answered - made]


def shown_hands(party, sights):
    """Each sight must be one that its viewer had a right to at some moment of the game."""
    record = party.record
    games = [game for game, _ in _states(record.game)]
    moments = [(game.deals[-1], _played(game.deals[-1]), _face_up(game.deals[-1]), _lingering(game)) for game in games]
    drawn = {card for cards in record.shuffle.draw(record.game.seats) for card in cards}
    owners = {picture: sight.viewer for sight in sights if sight.hand for picture in sight.pictures}
    complaints = []
    for sight in sights:
        who = sight.viewer.name if sight.viewer else "everyone"
        seat = record.names.index(who) if who in record.names else None
        is_fair = sight.named <= drawn if sight.is_the_draw else any(_fits(sight, seat, *each) for each in moments)
        if (sight.named or sight.hand) and not is_fair:
            complaints.append(f"{who} saw {sorted(sight.named)} with the hand {sorted(sight.hand)}")
        # A picture is not read, but one that came with somebody's hand may be shown to nobody else.
        if any(owners.get(picture, sight.viewer) != sight.viewer for picture in sight.pictures):
            complaints.append(f"{who} saw a picture that was also shown with another's hand")
    return complaints


def wrong_bottles(bot, parties, prizes=()):
    """The cellar must hold exactly the prizes, and what the records of these games, the only ones played, earn."""
    earned = Counter()
    for party in parties:
        record = party.record
        winners = [record.names[seat] for seat in record.game.result.winners]
        earned.update({user.id: record.game.result.bottles for user in party.users if user.name in winners})
    queries = {
        "results": "SELECT user_id, sum(bottles) FROM results JOIN members ON member = id GROUP BY 1",
        "totals": "SELECT user_id, sum(bottles + casual) FROM tallies JOIN members ON member = id"
        " WHERE NOT pairs AND period = 'all' AND kind = 'all' GROUP BY 1",
    }
    complaints = []
    for place, sql in queries.items():
        earned.update(prizes if place == "totals" else ())
        paid = Counter(dict(bot.query(sql)))
        wrong = [user for user in earned | paid if earned[user] != paid[user]]
        complaints += [f"user {user} earned {earned[user]} bottles and has {paid[user]} in {place}" for user in wrong]
    return complaints


def _move_of(click):
    action, _, deal, trick, *rest = click.data["custom_id"].split(":")
    notation = click.data["values"][0] if action == "pick" else " ".join(rest)
    return click.user.name, int(deal), int(trick), parse_move(notation)


def _states(finished):
    """Every state of a game, each with the move that was made in it."""
    game = Game.new(finished.variant.name, finished.seats, finished.first_dealer, finished.rules)
    for deal in finished.deals:
        game = game.deal(deal.pack)
        for seat in deal.silent:
            game = game.keep_silent(seat)
        for move in deal.moves:
            yield game, move
            game = game.apply(move)
        yield game, None


def _played(deal):
    return {card for trick in (*deal.tricks, deal.trick) for card in trick.cards}


def _face_up(deal):
    auction = deal.auction
    exchanged = {auction.called, auction.given, *auction.monte} if auction else set()
    declared = {card for declaration in deal.declarations for card in declaration.cards}
    opened = {card for hand in deal.dealt for card in hand} if deal.phase == "over" else set()
    return _played(deal) | {card for _, card in deal.drawn} | declared | exchanged | opened


def _lingering(game):
    """The last trick of the deal before, which a hand shows until its player has moved."""
    before = game.deals[-2].tricks if len(game.deals) > 1 and not game.deals[-1].tricks else ()
    return set(before[-1].cards if before else ())


def _fits(sight, seat, deal, played, face_up, lingering):
    if seat is None:
        # A table lists every card played, which ties it to one moment. Later on, any card is face up.
        return not sight.hand and played <= sight.named <= face_up
    discarded = {card for owner, card in deal.discards if owner == seat}
    is_own = sight.hand == set(deal.hands[seat]) or (deal.phase == "over" and not sight.hand)
    return is_own and sight.named <= face_up | sight.hand | discarded | lingering
