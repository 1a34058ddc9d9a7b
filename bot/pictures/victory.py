"""The end of a game: the winners and their bottles."""

from bot.engine import View, Win
from bot.pictures.alt import score_alt
from bot.pictures.canvas import GOLD, PAPER, WIDTH, WINE, Picture, finish, place, prop
from bot.pictures.deck import stage
from bot.pictures.lettering import player_names, write
from bot.pictures.tableau import best_first
from bot.text.translations import Language
from bot.text.words import bottles, plain_name, win_name

BOTTLE_HEIGHT = 216
_CROWN_HEIGHT = 120
_MIDDLE = WIDTH // 2
_ROOM = WIDTH - 40


def end_picture(
    t: Language, view: View, names: tuple[str, ...], paid: tuple[int, ...], *, with_bottles: bool = True
) -> Picture:
    """`paid` are the seats shown as winners: none, if they had all left."""
    if view.result is None:
        raise ValueError("the game is not over")
    win, count = view.result.win, view.result.bottles if paid and with_bottles else 0
    title = f"{win_name(win)}!" if win is not Win.GAME else t("Victory!") if paid else t("Game over")
    image = stage(t.deck, win).copy()
    write(image, title, (_MIDDLE, 53), 54, WINE, 410)
    # The outermost first, so that the middle bottles stand in front.
    for offset in sorted((index - (count - 1) / 2 for index in range(count)), key=abs, reverse=True):
        centre = (round(_MIDDLE + offset * (78 if count <= 3 else 48)), round(226 - abs(offset) * 6))
        place(image, prop("bottle", BOTTLE_HEIGHT), centre)
    if paid and not count:
        place(image, prop("crown", _CROWN_HEIGHT), (_MIDDLE, 226))
    prize = t("{bottles} each", bottles=bottles(t, count)) if len(paid) > 1 else bottles(t, count)
    drawn = player_names(t, names, _ROOM // max(len(paid), 1) - 30)
    write(image, " & ".join(drawn[seat] for seat in paid) or t("No bottles are paid"), (_MIDDLE, 371), 38, PAPER, _ROOM)
    write(image, f"{prize} · {_score(view)}" if count else _score(view), (_MIDDLE, 414), 28, GOLD, _ROOM)
    outcome = t.listing(plain_name(names[seat]) for seat in paid) or t("No bottles are paid")
    outcome += f": {prize}" if count else ""
    heading = title if title.endswith("!") else f"{title}."
    return finish(image, f"{heading} {outcome}. {score_alt(t, view, names)}", quality=72)


def _score(view: View) -> str:
    """The best total first."""
    order = best_first(view)
    return (" – " if len(order) == 2 else " / ").join(str(view.score[side]).replace("-", "−") for side in order)
