"""The critic: the policy's network with every hand open. It says what each option is worth to each seat."""

from __future__ import annotations

from bot.computer.jit import inner
from bot.computer.kernels import network
from bot.computer.kernels.bits import ACE, FANTE, NO_SUIT, beats, highest, holding, lowest, size, strongest, thirds
from bot.computer.kernels.features import FIRST_OPTION, TABLE, Workspace, note, shift, steps_to
from bot.computer.kernels.layout import Layout
from bot.computer.kernels.network import OPTION_LAYERS, evaluate
from bot.computer.kernels.rows import Matrix, dot, load
from bot.computer.kernels.state import MOST_SEATS, PENALTIES, PLAY, SIGNAL, State, after
from bot.computer.kernels.styles import PLAIN

LAYOUT = Layout(network.LAYOUT)
OUTPUTS = LAYOUT.block("open outputs", MOST_SEATS)  # for the seat on turn, the next, and so on
HONOURS = LAYOUT.block("open honours", MOST_SEATS, 8, 7)
SMALL_CARDS = LAYOUT.block("open small cards", MOST_SEATS, 8, 5)
OWNERS = LAYOUT.block("open owners", 2 * 6**3)
LENGTHS = LAYOUT.block("open lengths", 4**MOST_SEATS)
AS_TRUMPS = LAYOUT.again_for_trumps(HONOURS)
WINNERS = LAYOUT.block("open winners", MOST_SEATS, 13)
TRUMPS_HELD = LAYOUT.block("open trumps held", 4, 6, 8)
STRANGERS = LAYOUT.block("open strangers", 2**MOST_SEATS)
RIVALS = LAYOUT.block("open rivals", 3, 3 ** (MOST_SEATS - 1))
TAKER = LAYOUT.block("open taker", MOST_SEATS, MOST_SEATS, 4)


@inner
def appraise(state: State, weights: Matrix, policy: Workspace, work: Workspace) -> None:
    """Run the critic on the options and facts of `policy`, and on what the seat cannot see."""
    work.count = policy.count
    for where in range(FIRST_OPTION + policy.count):
        work.fact_count[where] = policy.fact_count[where]
        for index in range(16 if where >= FIRST_OPTION else 32):  # a fixed length is copied faster
            work.facts[where, index] = policy.facts[where, index]
    for suit in range(4):
        _describe_open_suit(state, work, suit)
    if state.trumps != NO_SUIT:
        shift(work, state.trumps, policy.fact_count[state.trumps], AS_TRUMPS)
        for step in range(1, state.seats):
            held = _held(state, step, state.trumps)
            note(work, TABLE, TRUMPS_HELD + (step * 6 + min(size(held), 5)) * 8 + (held >> ACE))
    strangers = 0
    for step in range(1, state.seats):
        seat = after(state, state.turn, step)
        note(work, TABLE, WINNERS + step * 13 + min(_winners(state, seat), 12))
        strangers |= (state.styles[seat] == PLAIN) << step
    note(work, TABLE, STRANGERS + strangers)
    for index in range(work.count):
        work.options[index] = policy.options[index]
        if state.phase == PLAY:
            _describe_open_option(state, work, index)
    evaluate(weights, work)


@inner
def value(weights: Matrix, work: Workspace, index: int, step: int) -> float:
    """What an appraised option is worth from here on to the seat that is `step` places after the one on turn."""
    return float(dot(load(work.layers, OPTION_LAYERS + 2 * index + 1), load(weights, OUTPUTS + step)))


@inner
def taker(state: State, card: int) -> int:
    """The seat that takes the trick after this card, if the rest try to win it, or where points are bad to lose it."""
    led = state.led if state.place else card >> 4
    takes = state.place == 0 or beats(card, state.best, state.trumps)
    best, seat = (card, state.turn) if takes else (state.best, state.holder)
    for step in range(1, state.seats - state.place):
        player, held = after(state, state.turn, step), _held(state, step, led)
        ducks = held and state.scoring == PENALTIES
        reply = 16 * led + lowest(held) if ducks else strongest(state.hands[player], led, state.trumps)
        if reply >= 0 and beats(reply, best, state.trumps):
            best, seat = reply, player
    return int(seat)


@inner
def _held(state: State, step: int, suit: int) -> int:
    return holding(state.hands[after(state, state.turn, step)], suit)


@inner
def _winners(state: State, seat: int) -> int:
    count = rivals = 0
    for other in range(state.seats):
        rivals |= 0 if state.sides[seat] >> other & 1 else state.hands[other]
    for suit in range(4):
        count += size(holding(state.hands[seat], suit) >> highest(holding(rivals, suit)) + 1)
    return count


@inner
def _describe_open_suit(state: State, work: Workspace, suit: int) -> None:
    aside = holding(state.aside, suit)
    left, lengths = aside | _held(state, 0, suit), min(size(_held(state, 0, suit)), 3)
    if aside:
        note(work, suit, HONOURS + (aside >> ACE) * 7 + min(size(aside), 6))
    for step in range(1, state.seats):
        held = _held(state, step, suit)
        note(work, suit, HONOURS + (step * 8 + (held >> ACE)) * 7 + min(size(held), 6))
        note(work, suit, SMALL_CARDS + (step * 8 + (held >> FANTE & 7)) * 5 + size(held & 15))
        lengths = 4 * lengths + min(size(held), 3)
        left |= held
    # Who holds the three cards that matter most: the best, or where points are bad the worst.
    owners = 1
    while left and owners < 6**3:
        rank = lowest(left) if state.scoring == PENALTIES else highest(left)
        left ^= 1 << rank
        owners = 6 * owners + 5 * (aside >> rank & 1)
        for step in range(1, state.seats):
            owners += step * (_held(state, step, suit) >> rank & 1)
    note(work, suit, OWNERS + owners)
    note(work, suit, LENGTHS + lengths)


@inner
def _describe_open_option(state: State, work: Workspace, index: int) -> None:
    card, place = work.options[index] % SIGNAL, state.place
    suit, rank, rivals = card >> 4, card & 15, 0
    for step in range(1, state.seats):
        held = _held(state, step, suit)
        has_answer = held & (1 << rank) - 1 if state.scoring == PENALTIES else held >> rank
        rivals = 3 * rivals + (held != 0) + (has_answer != 0)
    role = 0 if place == 0 else 1 + (suit != state.led)
    note(work, FIRST_OPTION + index, RIVALS + role * 3 ** (MOST_SEATS - 1) + rivals)
    note(
        work,
        FIRST_OPTION + index,
        TAKER + (place * MOST_SEATS + steps_to(state, taker(state, card))) * 4 + thirds(card),
    )
