"""Checks on finished games: what crossed the wire, against what was stored then. Each returns its complaints."""

import hashlib
import math
import re
from collections import Counter
from dataclasses import dataclass

from bot.engine import PACK, Card, Game, format_cards, parse_move
from bot.text.translations import language
from bot.text.words import card_name, suit_name
from cogs.ui.text import SUIT_EMOJI
from tests.harness.loopback import User
from tests.harness.party import MOVES, is_accepted

LAST_TAPS, LAST_ROWS = 5, 12  # in the report of a stuck table
TELLING_HAND = 7  # cards; fewer could stand side by side in another deal's list by chance

_CARDS = {str(card): card for card in PACK} | {card_name(language("en"), card): card for card in PACK}
_CARDS |= {f"{str(card)[0]} of {suit_name(language('en'), card.suit)}": card for card in PACK}
# A declaration of "three 2s" is not the 2 of swords.
_ANY_CARD = re.compile(r"(?<![A-Za-z0-9])(?<!three )(?<!four )([A-Z2-7](?:[dcsb]|[a-z]* of [a-z]+))(?![A-Za-z0-9])")


def cards_in(text):
    """The cards that an English text names, in words, by emoji or by code."""
    return frozenset(_in_order(text))


def stored_moment(party):
    """How far the database has a party's game: a place among its `_states`, or infinity once it has closed."""
    sql = """
        SELECT is_open, (
            SELECT count(*) - 1 FROM moves WHERE table_id = id
            AND entry NOT LIKE 'dealer %' AND entry NOT LIKE 'silent %' AND entry NOT LIKE 'declares %'
        ) FROM tables WHERE channel_id = ? ORDER BY is_open DESC
    """
    rows = party.discord.bot.query(sql, party.channel.id)
    return rows[0][1] if rows and rows[0][0] else math.inf


@dataclass(frozen=True)
class Sight:
    """One version of one message."""

    viewer: User | None
    named: tuple[Card, ...]  # in its text, in order
    hand: frozenset[Card]  # on its buttons, enabled or not
    pictures: tuple[bytes, ...]
    is_the_draw: bool

    @classmethod
    def of(cls, message, known_alt=None):
        ids = [each["custom_id"] for each in message.controls if each["custom_id"].partition(":")[0] in MOVES]
        hand = cards_in(" ".join(each.split(":", 4)[-1] for each in ids if ":call " not in each))
        pictures = tuple(hashlib.sha256(file.data).digest() for file in message.files)
        text = message.text.replace(known_alt, "") if known_alt else message.text
        return cls(message.viewer, _in_order(text), hand, pictures, "Shuffle hash" in message.text)


def watch(party):
    """Everything that anybody is shown in a party's channel from now on, with the moment at which it first came."""
    sights, alts = {}, set()

    def see(message):
        # A hand may keep its old picture for a while. That picture's alt text was judged when it first came.
        is_kept = message.viewer and (message.viewer, message.alt) in alts
        sight = Sight.of(message, message.alt if is_kept else None)
        if sight not in sights:
            sights[sight] = stored_moment(party)
        alts.add((message.viewer, message.alt))

    party.discord.watchers[party.channel.id].append(see)
    return sights


def note_kill(party):
    """Call it while the bot is dead. Whatever it answered must be stored by now."""
    party.kills.append((len(party.clicks), stored_moment(party)))


def confirmed(accepted):
    """The taps whose answers were live hands, and so would have had room for a refusal."""
    return [click for click in accepted if click.shown.enabled("refresh")]


def lost_moves(party):
    """Every move that was answered as made must have been stored at each later kill, and be in the record."""
    record = party.record
    states = list(_states(record.game))
    lost = {}
    for taps, moment in (*party.kills, (len(party.clicks), math.inf)):
        before = states[: max(min(moment, len(states)), 0)]
        made = Counter(_move_in(record, game, move) for game, move in before if move is not None)
        pending = {_move_in(record, game, move) for game, _ in states[len(before) :][:1] for move in game.legal_moves()}
        answered = list(filter(is_accepted, party.clicks[:taps]))
        lost |= Counter(map(_move_of, confirmed(answered))) - made
        # A hand that has ended or moved has no room for a refusal, so it says only that this turn is over.
        turns = {move[:3] for move in made}
        lost |= {move: 1 for move in map(_move_of, answered) if move[:3] not in turns or move in pending}
    return [f"{name}'s {move} in deal {deal}, trick {trick} was lost" for name, deal, trick, move in lost]


def shown_hands(party, sights):
    """Each sight must be one that its viewer had a right to when it came."""
    record = party.record
    moments = [_Moment(game) for game, _ in _states(record.game)]
    drawn = {card for cards in record.shuffle.draw(record.game.seats) for card in cards}
    owners = {picture: sight.viewer for sight in sights if sight.hand for picture in sight.pictures}
    complaints = []
    for sight, now in sights.items():
        who = sight.viewer.name if sight.viewer else "everyone"
        seat = record.names.index(who) if who in record.names else None
        so_far = moments[: min(now + 1, len(moments))]
        is_fair = set(sight.named) <= drawn if sight.is_the_draw else _is_fair(sight, seat, so_far)
        if (sight.named or sight.hand) and not is_fair:
            named, hand = format_cards(sight.named), format_cards(sorted(sight.hand))
            complaints.append(f"{who} saw [{named}] with the hand [{hand}], at moment {now}")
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


def describe(bot, channel, what, clicks=()):
    """All that could tell why a channel is stuck: its messages, its last taps, its rows and its lines in the log."""
    found = [f"channel {channel.id} {what}"]
    for message in bot.discord.messages[channel.id].values():
        lit = [each["custom_id"] for each in message.controls if not each.get("disabled")]
        who = message.viewer.name if message.viewer else "everyone"
        found.append(f"message {message.id} to {who}, {message.age:.0f} s old: {message.text!r} {lit}")
    for click in clicks[-LAST_TAPS:]:
        tap = f"{click.user.name} tapped {click.data['custom_id']} on {click.clicked.id}"
        found.append(f"{tap}, {click.age:.0f} s ago: answer {click.answer} after {click.attempts} attempts")
    tables = bot.query("SELECT id FROM tables WHERE channel_id = ?", channel.id)
    naming = re.compile("|".join([str(channel.id), *(table_id for (table_id,) in tables)]))
    for (table,) in bot.query("SELECT name FROM sqlite_schema WHERE type = 'table'"):
        rows = map(repr, bot.query(f"SELECT * FROM {table}"))
        found += [f"row of {table}: {row}" for row in filter(naming.search, rows)][-LAST_ROWS:]
    found += [f"log: {line}" for line in filter(naming.search, bot.log.splitlines())]
    return "\n    ".join(found)


def _in_order(text):
    for suit, emoji in SUIT_EMOJI.items():
        text = text.replace(emoji, f" of {suit_name(language('en'), suit)}")
    return tuple(_CARDS[name] for name in _ANY_CARD.findall(text.replace("_", " ")) if name in _CARDS)


def _move_in(record, game, move):
    return record.names[game.turn], len(game.deals), len(game.deals[-1].tricks) + 1, move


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


class _Moment:
    """Which cards anybody may know in one state of a game."""

    def __init__(self, game):
        self.deal = deal = game.deals[-1]
        self.number = len(game.deals)
        self.played = {card for trick in (*deal.tricks, deal.trick) for card in trick.cards}
        auction = deal.auction
        self.announced = {card for declaration in deal.declarations for card in declaration.cards}
        self.announced |= {auction.called, auction.given, *auction.monte} if auction else set()
        self.announced |= {card for _, card in deal.drawn}
        self.announced |= set(deal.aside if deal.phase == "over" else ())
        self.last_trick = set(deal.tricks[-1].cards if deal.tricks else ())
        # A hand shows the last trick of the deal before until its player has moved.
        before = game.deals[-2].tricks if len(game.deals) > 1 and not deal.tricks else ()
        self.face_up = self.played | self.announced | set(before[-1].cards if before else ())

    def own(self, seat):
        if seat is None:
            return set()
        return {*self.deal.hands[seat], *(card for owner, card in self.deal.discards if owner == seat)}

    def allows(self, sight, seat):
        own = self.own(seat)
        return sight.hand <= own and (self.deal.phase == "over" or set(sight.named) <= self.face_up | own)

    def is_shown_by(self, sight, seat):
        """For a message that comes late. A finished deal has no secrets, so this asks for more than `allows` does."""
        named, own = set(sight.named), self.own(seat)
        is_a_list = self.played <= named and self.allows(sight, seat)  # of every trick, or of the open hands
        is_a_hand = sight.hand <= own and named <= own | self.announced | self.last_trick | set(self.deal.trick.cards)
        return is_a_list or is_a_hand or (bool(sight.hand) and sight.hand == own and self.allows(sight, seat))


def _is_fair(sight, seat, so_far):
    present = [moment for moment in so_far if moment.number == so_far[-1].number]
    if any(moment.allows(sight, seat) for moment in reversed(present)):
        return True
    hidden = {frozenset(hand) for each in present for at, hand in enumerate(each.deal.hands) if at != seat}
    gives_a_hand_away = any(
        frozenset(sight.named[start : start + len(hand)]) == hand
        for hand in hidden
        if len(hand) >= TELLING_HAND
        for start in range(len(sight.named))
    )
    earlier = so_far[: len(so_far) - len(present)]
    return not gives_a_hand_away and any(moment.is_shown_by(sight, seat) for moment in reversed(earlier))
