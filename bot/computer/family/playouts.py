"""The rules of thumb, compiled, to play guessed deals to their end."""

from __future__ import annotations

from bot.computer.family import calabresella, due, perdere, taking
from bot.computer.family.compiled import Positions
from bot.computer.family.masks import size
from bot.computer.family.position import ASIDE, HAND, NOBODY, SOLOIST, bury, give, hand_on_turn, note_taken_up, play
from bot.computer.jit import kernel

BY_RULE = -2  # in place of a called card
SOLOISTS_HAND = 12


@kernel
def play_card(positions: Positions, card: int) -> None:
    for row in positions:
        play(row, card)


@kernel
def finish_due(positions: Positions, styles: tuple[taking.Style, ...]) -> None:
    for row in positions:
        while hand_on_turn(row):
            play(row, due.best_card(row, styles))


@kernel
def finish_perdere(positions: Positions, styles: tuple[perdere.Style, ...]) -> None:
    for row in positions:
        while hand_on_turn(row):
            play(row, perdere.best_card(row, styles))


@kernel
def finish_calabresella(positions: Positions, styles: tuple[taking.Style, ...]) -> None:
    """Make the discards that are still due, and play."""
    for row in positions:
        soloist = row[SOLOIST]
        while size(row[HAND + soloist]) > SOLOISTS_HAND:
            bury(row, soloist, calabresella.card_to_spare(row[HAND + soloist], calabresella.BURYING))
        while hand_on_turn(row):
            play(row, calabresella.best_card(row, styles))


@kernel
def take_monte(positions: Positions, called: int) -> None:
    """Take up the monte, and trade a spare card for the called one. In a solo, NOBODY stands for that card."""
    for row in positions:
        soloist = row[SOLOIST]
        card = calabresella.card_to_call(row[HAND + soloist]) if called == BY_RULE else called
        wanted = 0 if card == NOBODY else 1 << card
        row[HAND + soloist] |= row[HAND + ASIDE] | wanted
        note_taken_up(row, row[HAND + ASIDE] | wanted)
        row[HAND + ASIDE] = 0
        for seat in range(3):
            if seat != soloist and row[HAND + seat] & wanted:
                row[HAND + seat] &= ~wanted
                give(row, soloist, seat, calabresella.card_to_spare(row[HAND + soloist], calabresella.GIVING))
