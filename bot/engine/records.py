"""Game records: one JSON object that holds a whole game. docs/records.md describes the format."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from bot.engine.cards import format_cards, parse_cards
from bot.engine.errors import InvalidRecord, InvalidRules, RulesError
from bot.engine.game import Game
from bot.engine.moves import parse_move
from bot.engine.shuffle import Seating, Shuffle, as_cut

FORMAT = 1
MAX_DEALS = 1000

T = TypeVar("T")
_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object"}


@dataclass(frozen=True, slots=True)
class Record:
    """A game with what is needed to check its shuffle, and its players' names."""

    game: Game
    shuffle: Shuffle | None = None
    places: tuple[int, ...] | None = None  # for each seat, its player's place in the lobby
    keep_places: bool = False  # the draw chose only the dealer
    names: tuple[str, ...] = ()

    @classmethod
    def read(cls, fields: object) -> Record:
        """Replay a parsed JSON record, checking every move and the shuffle's proof."""
        if not isinstance(fields, dict):
            raise InvalidRecord("a record must be a JSON object")
        game = _read_heading(fields)
        shuffle = _read_shuffle(fields)
        deals = _field(fields, "deals", list)
        if len(deals) > MAX_DEALS:
            raise InvalidRecord(f"deals: more than {MAX_DEALS}")
        for number, deal in enumerate(deals, 1):
            game = _read_deal(game, number, deal, shuffle)
        places, keep_places = _read_draw(fields, game, shuffle)
        return cls(game, shuffle, places, keep_places, _read_names(fields, game.seats))

    @classmethod
    def loads(cls, text: str) -> Record:
        return cls.read(json.loads(text))

    def fields(self) -> dict[str, Any]:
        game = self.game
        fields: dict[str, Any] = {
            "format": FORMAT,
            "game": game.variant.name,
            "seats": game.seats,
            "dealer": game.first_dealer,
            "rules": game.rules.stated(game.variant.rule_keys),
        }
        if game.first_deal != 1:
            fields["first_deal"] = game.first_deal
        if self.names:
            fields["names"] = list(self.names)
        if self.shuffle:
            fields["shuffle"] = {"secret": self.shuffle.secret, "cuts": list(self.shuffle.cuts)}
        if self.shuffle and self.places:
            draw = self.shuffle.draw(game.seats)
            fields["draw"] = {
                "for": "dealer" if self.keep_places else "seats",
                "places": list(self.places),
                "cards": [format_cards(draw[place]) for place in self.places],
            }
        fields["deals"] = [
            {"pack": format_cards(deal.pack), "silent": sorted(deal.silent), "moves": list(map(str, deal.moves))}
            for deal in game.deals
        ]
        return fields

    def dumps(self) -> str:
        """The record on one line."""
        return json.dumps(self.fields())


def summary(game: Game) -> dict[str, Any]:
    """The outcome of a game, as `tressette replay --json` prints it."""
    result = game.result
    return {
        "finished": result is not None,
        "winners": list(result.winners) if result else [],
        "win": result.win.value if result else None,
        "bottles": result.bottles if result else 0,
        "score": list(game.score),
        "deals": [
            {
                "tricks": [trick.winner for trick in deal.tricks],
                "declared": list(game.declared(deal)),
                "points": list(deal.settlement.points) if deal.settlement else None,
            }
            for deal in game.deals
        ],
    }


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise InvalidRecord(f"{place}: {error}") from error


def _field(fields: Mapping[str, Any], name: str, kind: type[T], *, optional: bool = False) -> T:
    value = fields.get(name)
    if value is None and optional:
        return kind()
    if value is None:
        raise InvalidRecord(f"{name}: missing")
    if type(value) is not kind:
        raise InvalidRecord(f"{name}: must be {_KINDS[kind]}")
    return value


def _read_heading(fields: Mapping[str, Any]) -> Game:
    version = _field(fields, "format", int)
    if version != FORMAT:
        raise InvalidRecord(f"format: this version reads format {FORMAT}, and the record is {version}")
    name = _field(fields, "game", str).strip().lower()
    seats, dealer = _field(fields, "seats", int), _field(fields, "dealer", int)
    house_rules = _field(fields, "rules", dict, optional=True)
    first_deal = _field(fields, "first_deal", int, optional=True) or 1
    if not 1 <= first_deal <= MAX_DEALS:
        raise InvalidRecord(f"first_deal: must be from 1 to {MAX_DEALS}")
    try:
        with_usual_rules = Game.new(name, seats, dealer)
    except InvalidRules as error:
        raise InvalidRecord(str(error)) from error
    variant = with_usual_rules.variant
    with _at("rules"):
        rules = variant.in_force(variant.usual_rules.amended(house_rules))
    return replace(with_usual_rules, rules=rules, first_deal=first_deal)


def _read_deal(game: Game, number: int, fields: object, shuffle: Shuffle | None) -> Game:
    with _at(f"deal {number}"):
        if not isinstance(fields, dict):
            raise InvalidRecord("must be an object")
        codes = _field(fields, "pack", str)
        with _at("pack"):
            pack = parse_cards(codes)
        game = game.deal(pack)
        if shuffle and pack != shuffle.deal(number):
            raise InvalidRecord("the pack does not follow from the shuffle's secret and cuts")
        for seat in _field(fields, "silent", list, optional=True):
            if type(seat) is not int or seat not in range(game.seats):
                raise InvalidRecord(f"silent: must list seats from 0 to {game.seats - 1}")
            game = game.keep_silent(seat)
        moves = _field(fields, "moves", list)
    for place, move in enumerate(moves, 1):
        with _at(f"deal {number}, move {place}"):
            if not isinstance(move, str):
                raise InvalidRecord("must be text")
            game = game.apply(parse_move(move))
    return game


def _read_shuffle(fields: Mapping[str, Any]) -> Shuffle | None:
    if fields.get("shuffle") is None:
        return None
    proof = _field(fields, "shuffle", dict)
    with _at("shuffle"):
        secret = _field(proof, "secret", str).strip().lower()
        cuts = _field(proof, "cuts", list, optional=True)
        if not secret or set(secret) - set("0123456789abcdef"):
            raise InvalidRecord("secret: must be hexadecimal")
        if not all(isinstance(cut, str) and as_cut(cut).isprintable() for cut in cuts):
            raise InvalidRecord("cuts: must be a list of words")
    return Shuffle(secret, tuple(map(as_cut, cuts)))


def _read_draw(fields: Mapping[str, Any], game: Game, shuffle: Shuffle | None) -> tuple[tuple[int, ...] | None, bool]:
    if shuffle is None or fields.get("draw") is None:
        return None, False
    stated = _field(fields, "draw", dict)
    with _at("draw"):
        keep_places = _field(stated, "for", str).strip().lower() == "dealer"
        draw = shuffle.draw(game.seats)
        seating = Seating.from_draw(draw, keep_places=keep_places)
        cards = [parse_cards(str(codes)) for codes in _field(stated, "cards", list)]
        expected = (list(seating.places), [draw[place] for place in seating.places], seating.dealer)
        if (_field(stated, "places", list), cards, game.first_dealer) != expected:
            raise InvalidRecord("the seats and the dealer do not follow from the shuffle's secret and cuts")
    return seating.places, keep_places


def _read_names(fields: Mapping[str, Any], seats: int) -> tuple[str, ...]:
    """Names only decorate a game, so any that do not fit are passed over."""
    names = fields.get("names")
    fits = isinstance(names, list) and len(names) == seats and all(isinstance(name, str) for name in names)
    return tuple(fields["names"]) if fits else ()
