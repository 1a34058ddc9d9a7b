"""A review's positions: a mistake as its player faced it, and a deal trick by trick."""

from __future__ import annotations

from dataclasses import replace

from bot.computer.findings import Option
from bot.computer.review import steps
from bot.engine import Phase
from bot.learn.coach import Mistake
from bot.learn.coaching import moment
from bot.learn.exercises import Exercise
from bot.pictures.table import tableau_picture
from bot.pictures.tableau import Tableau
from cogs.learn.screens.walk import Walk
from cogs.ui.blocks import GOLD, Art, Button, Caption, Screen, lines, rows
from cogs.ui.exercise import choices, explanation, mark, outcome, position, taken, third_choice
from cogs.ui.fitting import packed_rows, small
from cogs.ui.paging import pager

SHOW = "show"  # in place of an answer


def question_screen(walk: Walk, mistake: Mistake, exercise: Exercise) -> Screen:
    """It gives nothing away, so the position can also be played again unspoilt."""
    show = Button(walk.t("Show me"), walk.mistake_id(mistake, SHOW))
    return Screen.of(
        _heading(walk, mistake),
        *position(walk.cast, mistake.view),
        *choices(walk.cast, exercise, lambda option: walk.mistake_id(mistake, option)),
        *packed_rows([show, walk.try_again(mistake.deal, mistake.choice.index), walk.to_verdict()]),
        colour=GOLD,
    )


def answer_screen(walk: Walk, mistake: Mistake, exercise: Exercise, chosen: Option | None) -> Screen:
    t, cast, choice, better = walk.t, walk.cast, mistake.choice, exercise.right[0]
    turning = pager(t, walk.number(mistake) - 1, len(walk.mistakes), lambda each: walk.mistake_id(walk.mistakes[each]))
    return Screen.of(
        _heading(walk, mistake),
        *outcome(cast, mistake.view, better, choice.played),
        None if chosen is None else lines(f"**{mark(t, exercise, chosen)}**", third_choice(cast, exercise, chosen)),
        *explanation(cast, exercise, better, choice.played, choice.signal),
        *packed_rows([*turning, walk.try_again(mistake.deal, choice.index)]),
        *rows([walk.to_verdict(), walk.to_deal(mistake.deal)]),
    )


def trick_screen(walk: Walk, deal: int, number: int) -> Screen:
    """A finished trick, with the cards that are left. It needs no coach, but leads to a mistake once one is known."""
    t, positions, total = walk.t, steps(walk.game, deal), len(walk.game.deals[deal - 1].tricks)
    after = next(game for game, _ in positions if len(game.deals[-1].tricks) == number)
    index, own = next(
        (index, game)
        for index, (game, _) in enumerate(positions)
        if game.turn == walk.seat and game.deals[-1].phase is Phase.PLAY and len(game.deals[-1].tricks) == number - 1
    )
    view, hands = after.view(None), after.deals[-1].hands
    narrator = walk.cast.narrator(replace(view, trick=view.tricks[-1]))
    left = (f"{narrator.side((seat,))}: {narrator.cards(hands[seat])}" for seat in walk.open_seats if hands[seat])
    tableau = Tableau.from_seat(t, replace(after.view(walk.seat), settlement=None, declarations=()), walk.cast.labels)
    mistake, has_choice = walk.mistake_at(deal, index), len(own.deals[-1].trick.playable(own.deals[-1].hand)) > 1
    return Screen.of(
        "### " + t("Deal {deal}, trick {trick} of {total}", deal=deal, trick=number, total=total),
        Art.of(tableau_picture, t, replace(tableau, playable=frozenset())),
        Caption(narrator.finished_trick(view.tricks[-1]), narrator.this_trick()),
        lines(narrator.trumps(), narrator.count() or lines(*small(narrator.stock(), taken(narrator)))),
        lines(*small(*left)),
        *packed_rows(
            [*pager(t, number - 1, total, lambda each: walk.trick_id(deal, each + 1)), walk.to_deal(deal)],
        ),
        *packed_rows(
            [
                walk.to_verdict(),
                walk.try_again(deal, index) if has_choice else None,
                mistake and walk.to_mistake(mistake, t("Mistake {number}", number=walk.number(mistake))),
            ]
        ),
    )


def _heading(walk: Walk, mistake: Mistake) -> str:
    t = walk.t
    where = f"{walk.cast.names[walk.seat]} · {t('Deal {number}', number=mistake.deal)} · {moment(t, mistake.choice)}"
    return lines(
        "### " + t("Mistake {number} of {total}", number=walk.number(mistake), total=len(walk.mistakes)), *small(where)
    )
