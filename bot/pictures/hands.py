"""Cards laid out on the baize: one hand, or several with labels."""

from bot.engine import Cards
from bot.pictures.alt import cards_alt
from bot.pictures.canvas import PAPER, WIDTH, Picture, backdrop, baize, finish
from bot.pictures.deck import Cut, spread
from bot.pictures.lettering import player_name, write
from bot.translations import Language
from bot.words import plain_name

MAX_ROWS = 5
_ROOM = WIDTH - 36
_LABEL_HEIGHT = 40


def hand_picture(t: Language, cards: Cards) -> Picture:
    image = backdrop("baize").copy()
    spread(image, cards, _largest_cut(len(cards)), (WIDTH // 2, image.height // 2), _ROOM)
    return finish(image, t("Your cards: {cards}.", cards=cards_alt(t, cards)))


def _largest_cut(count: int) -> Cut:
    """The largest cards whose index and suit still show when they overlap."""
    return Cut.LARGE if count <= 10 else Cut.MEDIUM


def cards_picture(t: Language, rows: tuple[tuple[str, Cards], ...]) -> Picture:
    """Labelled rows of cards. Rows of a card or two, as in the draw for partners, stand side by side."""
    if not 1 <= len(rows) <= MAX_ROWS:
        raise ValueError(f"a picture holds 1 to {MAX_ROWS} rows of cards, not {len(rows)}")
    longest = max(len(cards) for _, cards in rows)
    columns = len(rows) if longest <= 2 else 1
    lines = len(rows) // columns
    cut = _largest_cut(longest) if lines == 1 and columns * longest <= 10 - columns else Cut.MEDIUM
    cut = Cut.SMALL if lines > 2 else cut
    pitch, room = _LABEL_HEIGHT + cut.height, _ROOM // columns
    image = baize(lines * pitch + 38)
    for index, (label, cards) in enumerate(rows):
        x, top = 18 + index % columns * room + room // 2, 14 + index // columns * pitch
        write(image, label and player_name(t, label, index + 1), (x, top + 21), 28, PAPER, room - 8)
        spread(image, cards, cut, (x, top + _LABEL_HEIGHT + cut.height // 2), room - 6 * (columns > 1))
    alt = " ".join(f"{plain_name(label, 80) + ': ' if label else ''}{cards_alt(t, cards)}." for label, cards in rows)
    return finish(image, alt, is_crowded=lines > 1)
