"""What lies behind the cards: the table, the cellar and the four victories, and the bottle they are played for."""

import random

from bot.engine import Win, parse_cards
from tools.art.cards import HEIGHT, WIDTH, Deck, face
from tools.art.inks import GOLD, INK, PAPER, RED
from tools.art.ornaments import crown, wreath
from tools.art.pen import around, at, box, faint, line, mirrored, oval, shape, svg, wash

# The light, the dark, and how many coins are thrown.
VICTORIES = {
    Win.GAME: ("#2f9468", "#0c3827", 0),
    Win.CAPPOTTO: ("#3d86d6", "#0d2352", 8),
    Win.STRAMAZZO: ("#d8433c", "#4d0a1c", 16),
    Win.CAPPOTTONE: ("#b95cc9", "#2a0c4a", 28),
}


def _lit(path: str, light: str, dark: str) -> str:
    stops = f'<stop stop-color="{light}"/><stop offset="1" stop-color="{dark}"/>'
    return f'<radialGradient id="lamp" r=".72">{stops}</radialGradient>' + wash(path, "url(#lamp)")


def baize(height: int) -> str:
    cloth = box(10, 10, 700, height - 20, 20)
    return svg(
        720,
        height,
        wash(box(0, 0, 720, height), "#5a321b"),
        line(box(4, 4, 712, height - 8, 24), "#7d4a27", 3),
        _lit(cloth, "#24805a", "#0f422e"),
        faint(0.3, line(box(12, 12, 696, height - 24, 18), "#000", 5)),
        line(cloth, "#c99a45", 1.6),
    )


def cloth() -> str:
    """The table of a game, lit over the trick. It has room for the tallest picture."""
    stops = (
        '<stop stop-color="#2a9163"/><stop offset=".55" stop-color="#1d7450"/><stop offset="1" stop-color="#124a33"/>'
    )
    lamp = (
        f'<radialGradient id="lamp" gradientUnits="userSpaceOnUse" cx="256" cy="160" r="330">{stops}</radialGradient>'
    )
    return svg(512, 496, lamp, wash(box(0, 0, 512, 496), "url(#lamp)"))


def edge() -> str:
    """The wooden edge of that table, on which a player's own cards lie."""
    stops = '<stop stop-color="#6b3d20"/><stop offset="1" stop-color="#3a2011"/>'
    wood = f'<linearGradient id="wood" x2="0" y2="1">{stops}</linearGradient>' + wash(box(0, 0, 512, 112), "url(#wood)")
    return svg(512, 112, wood, wash(box(0, 0, 512, 3), "#c99a45"))


def bottle() -> str:
    glass = "M31,8 H49 V62 C49,80 74,82 74,112 V226 Q74,236 64,236 H16 Q6,236 6,226 V112 C6,82 31,80 31,62Z"
    grapes = ((-8, 0), (0, 0), (8, 0), (-4, 7), (4, 7), (0, 14))
    return svg(
        80,
        240,
        shape(
            glass,
            "#8a1c42",
            wash("M44,0 V66 C46,86 62,88 62,114 V240 H80 V0Z", "#590f2d"),
            line("M31,86 Q16,96 15,118 M15,212 V224", "#d98aa0", 4.5),
            shape(box(0, 0, 80, 50), GOLD.base, wash(box(43, 0, 20, 50), GOLD.dark)),
            shape(box(0, 128, 80, 76), PAPER, line("M0,135 H80 M0,197 H80", RED.base, 4), width=1.6),
            at(40, 162, wash("M0,-4 C0,-20 16,-20 20,-14 C16,-6 8,-4 0,-4Z", "#3b9147")),
            at(40, 161, *(shape(oval(x, y, 4.6), "#7d2a78", width=1.1) for x, y in grapes), scale=1.35),
            width=3,
        ),
        shape(box(28, 3, 24, 12, 3), GOLD.base, width=2.6),
    )


def small_crown() -> str:
    return svg(198, 144, at(99, 135, crown(), scale=3))


def cellar() -> str:
    rng = random.Random(1)
    bricks = (
        faint(rng.uniform(0.04, 0.16), wash(box(x - y % 64 * 1.25, y + 2, 76, 28, 4), "#d98a55"))
        for y in range(0, 576, 32)
        for x in range(0, 800, 80)
    )
    return svg(720, 576, _lit(box(0, 0, 720, 576), "#40251a", "#1c100c"), *bricks)


def victory(deck: Deck, win: Win) -> str:
    """A stage for the bottles, with a ribbon above it for the title."""
    light, dark, coins = VICTORIES[win]
    is_special = win is not Win.GAME
    rays = around(18, wash("M0,0 L-44,-520 H44Z", GOLD.light))
    return svg(
        720,
        440,
        _lit(box(0, 0, 720, 440), light, dark),
        at(360, 230, faint(0.16 if is_special else 0.05, rays)),
        _shower(deck, coins),
        _fan(deck, "Ad Rd Cd" if is_special else "3d 2d Ad", 112, -1),
        _fan(deck, "Cs Rs As" if is_special else "Fb Cs Rc", 608, 1),
        at(360, 204, wreath(86, (GOLD.light, GOLD.base), reach=121), scale=1.42) if is_special else "",
        faint(0.62, wash(box(0, 340, 720, 100), "#120a08")),
        line("M0,340 H720", GOLD.base, 2),
        at(360, 56, _ribbon()),
        _crowns() if win is Win.CAPPOTTONE else "",
    )


def _crowns() -> str:
    return at(360, 0, mirrored(at(310, 76, crown(), scale=1.15, turn=12)))


def _fan(deck: Deck, codes: str, x: int, lean: int) -> str:
    shadow = faint(0.3, wash(box(-8, 4, WIDTH + 12, HEIGHT + 8, 20), INK))
    cards = (
        at(0, 0, at(-WIDTH / 2, -HEIGHT - 150, shadow, face(deck, card)), turn=(place - 1) * 14 + lean * 4, scale=0.4)
        for place, card in enumerate(parse_cards(codes))
    )
    return at(x - lean * 6, 376, *cards)


def _shower(deck: Deck, coins: int) -> str:
    rng = random.Random(coins)
    colours = (GOLD.light, PAPER, GOLD.base, RED.light)
    confetti = (
        at(
            rng.uniform(0, 720),
            rng.uniform(0, 330),
            wash(box(0, 0, 9, 4), rng.choice(colours)),
            turn=rng.uniform(0, 180),
        )
        for _ in range(coins * 4)
    )
    thrown = (
        at(
            720 * (n + 0.5) / coins,
            112 + n * 37 % 50,
            deck.coin,
            scale=rng.uniform(0.2, 0.34),
            turn=rng.uniform(-40, 40),
        )
        for n in range(coins)
        if not 0.3 < (n + 0.5) / coins < 0.7
    )
    return "".join((*confetti, *thrown))


def _ribbon() -> str:
    end = shape("M190,-22 H268 L248,10 L268,42 H190Z", "#e3c98e") + shape("M190,42 L222,30 H190Z", GOLD.dark)
    return mirrored(end) + shape(box(-222, -38, 444, 70, 4), PAPER, line("M-222,-31 H222 M-222,25 H222", GOLD.base, 2))
