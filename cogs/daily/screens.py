"""A daily deal's result: for its player, and as they share it. What is shared is made without the cards."""

from __future__ import annotations

from babel.dates import format_date
from discord import ButtonStyle

from bot.daily.service import DailyResult, Standing
from bot.text.translations import Language
from bot.text.words import told_apart
from cogs.ui.blocks import Art, Button, Screen, custom_id, lines, rows
from cogs.ui.fitting import packed_rows, small
from cogs.ui.narration import Narrator
from cogs.ui.text import BOARD_NAME_LENGTH, board_line, escaped, timestamp


def daily_screen(
    t: Language, result: DailyResult, narrator: Narrator | None = None, picture: Art | None = None
) -> Screen:
    """`narrator` and `picture` tell the deal that has just ended, to its own player."""
    game_id, own = result.game_id, result.own
    share = Button(t("Share"), custom_id("share", game_id), ButtonStyle.primary, disabled=result.is_shared)
    today = Button(t("Play today's deal"), custom_id("daily"), ButtonStyle.primary)
    next_deal = t("The next deal, and this one's record, come {when}.", when=timestamp(result.ends_at))
    return Screen.of(
        lines(
            _title(t, result),
            _points(t, result, t("You"), _sum(narrator) if narrator else None),
            _streak(t, result) if own else _too_late(t),
        ),
        picture,
        _board(t, result),
        narrator.arithmetic() if narrator else None,
        lines(*small(None if result.is_over else next_deal)),
        *packed_rows(
            [
                today if result.is_over else share if own else None,
                Button(t("Review"), custom_id("review", game_id)) if result.points is not None else None,
                Button(t("Refresh"), custom_id("dailyboard", game_id)),
            ]
        ),
    )


def shared_screen(t: Language, result: DailyResult, own: Standing) -> Screen:
    [name] = told_apart(t, [own.person.name])
    place = t("Place {place} of {players} so far", place=own.place, players=result.players)
    return Screen.of(
        lines(_title(t, result), _points(t, result, escaped(name)), _streak(t, result), *small(place)),
        *rows([Button(t("Play today's deal"), custom_id("daily"), ButtonStyle.primary)]),
    )


def _title(t: Language, result: DailyResult) -> str:
    day = format_date(result.day, "long", locale="en_GB" if t.code == "en" else t.code)
    return lines("### 📅 " + t("Daily deal"), *small(day))


def _points(t: Language, result: DailyResult, name: str, how: str | None = None) -> str | None:
    points, expert = result.points, result.expert_points
    if points is None:
        return None
    own = f"**{name}: {t.plural('{count} point', '{count} points', points)}**"
    if expert is None:
        return lines(own, *small(how), "🤖 " + t("The expert is still playing that seat"))
    mark = " 🏅" if points > expert else ""
    return lines(own + mark, *small(how), "🤖 " + t("The expert in that seat: {points}", points=expert))


def _sum(narrator: Narrator) -> str | None:
    """Where the points came from, if not all from tricks."""
    view = narrator.view
    side = view.side_of(view.seat or 0)
    if view.settlement is None or not (declared := view.score[side] - view.settlement.points[side]):
        return None
    return narrator.t(
        "{taken} from tricks + {declared} declared", taken=view.settlement.points[side], declared=declared
    )


def _streak(t: Language, result: DailyResult) -> str:
    return "🔥 " + t.plural("Streak: {count} day", "Streak: {count} days", result.streak)


def _too_late(t: Language) -> str:
    return t("It was not finished before the day was over, so it is not on the board.")


def _board(t: Language, result: DailyResult) -> str | None:
    if not result.best:
        return None
    below = [result.own] if result.own and result.own not in result.best else []
    shown = [*result.best, *below]
    names = told_apart(t, [each.person.name for each in shown], BOARD_NAME_LENGTH)
    told = [
        board_line(each.place, escaped(name), f"· {each.points}", is_own=each == result.own)
        for each, name in zip(shown, names, strict=True)
    ]
    heading = t.plural("The day's board: {count} player", "The day's board: {count} players", result.players)
    return lines(*small(heading), *told[: len(result.best)], "⋯" if below else None, *told[len(result.best) :])
