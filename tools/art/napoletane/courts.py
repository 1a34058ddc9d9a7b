"""The Fante on foot, the Cavallo on horseback and the crowned Re: three outlines that nobody can confuse."""

from bot.engine import Card, Rank, Suit
from tools.art.hands import fist, resting_hand
from tools.art.inks import BROWN, GOLD, GREEN, INK, WHITE
from tools.art.napoletane.body import (
    LIVERIES,
    Livery,
    beard,
    buttons,
    head,
    holding,
    moustache,
    plume,
    puff,
    ruff,
)
from tools.art.napoletane.horse import horse
from tools.art.ornaments import crown, flower
from tools.art.pen import at, bead, box, cord, faint, line, oval, shape, wash

SHIFTS = {Rank.FANTE: 6, Rank.CAVALLO: -3, Rank.RE: 3}  # clear of the index and of the edge


def court(card: Card) -> str:
    draw = {Rank.FANTE: _fante, Rank.CAVALLO: _cavallo, Rank.RE: _re}[card.rank]
    return _ground() + at(SHIFTS[card.rank], 0, draw(card.suit, LIVERIES[card.suit]))


def _ground() -> str:
    tuft = line("M0,0 l-4,-7 M2,0 l0,-10 M4,0 l5,-7", GREEN.base, 1.6)
    return wash(oval(134, 354, 92, 14), "#dfdca4") + at(54, 352, tuft) + at(212, 355, tuft)


def _cuff(x: float, y: float, turn: float) -> str:
    return at(x, y, shape(box(-3.5, -9, 7, 18, 2.5), WHITE, width=1.5), turn=turn)


def _fante(suit: Suit, livery: Livery) -> str:
    coat, lining, trim = livery.coat, livery.lining, livery.trim
    pleats = "".join(
        wash(f"M{142 + x * 0.5 - 2},186 h4 L{142 + x + 5},244 h-10Z", coat.dark) for x in (-30, -10, 10, 30)
    )
    cap = "M-22,-11 C-36,-17 -28,-33 -6,-36 C16,-40 36,-28 31,-16 Q28,-10 22,-9 Q0,-21 -22,-11Z"
    return (
        shape(
            "M122,112 H172 C196,136 210,190 214,236 C196,246 180,236 164,240 H130Z",
            coat.dark,
            faint(0.35, wash("M150,120 C180,150 190,200 192,250 H140Z", INK)),
            cord("M160,237 C180,232 196,243 216,232", trim.base, 4),
        )
        + _legs(livery)
        + shape(
            "M122,184 C112,200 106,218 103,234 C126,245 160,245 182,234 C179,216 172,198 162,184Z",
            coat.base,
            pleats,
            cord("M100,230 C126,241 160,241 185,230", trim.base, 6),
        )
        + shape("M100,138 C98,152 96,164 93,174 L70,184 L74,198 L102,190 C110,186 116,166 120,142Z", lining.base)
        + shape(
            "M130,106 L114,114 C112,140 118,164 123,186 H161 C167,164 172,140 170,114 L154,106Z",
            coat.base,
            wash("M158,108 C162,140 156,166 150,188 H176 V108Z", coat.dark),
            shape("M130,106 L136,188 H142 L150,106Z", trim.base, width=1.3),
            buttons(139.5, 128, 180, WHITE),
        )
        + shape("M121,180 Q142,186 163,180 L164,189 Q142,195 120,189Z", BROWN.dark, width=1.6)
        + shape(box(133, 181.5, 12, 12, 2), GOLD.base, wash(box(137, 185.5, 4, 4), INK), width=1.4)
        + shape("M168,136 L186,160 L172,174 L181,186 L202,167 C207,160 198,146 186,126Z", lining.base)
        + at(166, 186, resting_hand(), turn=-32)
        + _cuff(176, 180, -35)
        + at(111, 128, puff(livery), turn=16)
        + at(174, 127, puff(livery), turn=-28)
        + at(56, 195, holding(suit, 134))
        + _cuff(72, 193, -12)
        + at(141, 106, ruff())
        + at(
            142,
            76,
            head(livery.hair),
            at(14, -24, plume(WHITE), turn=14),
            shape(cap, coat.base, wash(oval(14, -10, 30, 12), coat.dark)),
            cord("M-20,-13 Q0,-22 21,-11", trim.base, 3),
            bead(15, -17, 4, GOLD.light),
            scale=1.14,
        )
    )


def _legs(livery: Livery) -> str:
    leg = (
        "M-14,0 C-15,20 -11,36 -10,50 C-11,58 -8,64 -8,72 L-5,108 H6 C7,94 14,80 12,66 C11,58 9,55 10,50 "
        "C13,34 16,18 15,0Z"
    )
    shoe = shape("M-6,103 Q0,108 7,103 L9,119 C0,120 -14,122 -26,119 C-24,113 -11,112 -6,103Z", BROWN.dark, width=1.8)
    garter = cord("M-9,59 Q0,62 10,59", GOLD.base, 2.6)
    stripes = line("M-6,0 L-3,110 M5,0 L2,110", livery.coat.base, 3.6)
    plain = shape(leg, livery.lining.base, wash(box(4, 0, 14, 110), livery.lining.dark))
    return at(159, 234, plain, garter, shoe, turn=-4, flip=True) + at(
        126, 234, shape(leg, WHITE, stripes), garter, shoe, turn=4
    )


def _cavallo(suit: Suit, livery: Livery) -> str:
    coat, lining, trim = livery.coat, livery.lining, livery.trim
    boot = "M112,230 L133,233 C134,246 131,258 131,268 L133,281 C122,283 110,285 101,282 C104,276 116,275 119,267Z"
    hat = (
        at(6, -28, plume(lining.base), turn=-34, scale=0.95)
        + shape(
            "M-19,-16 C-20,-42 18,-44 21,-14Z",
            coat.base,
            wash(box(9, -44, 20, 34), coat.dark),
            cord("M-20,-22 Q0,-28 22,-20", trim.base, 4),
        )
        + shape("M-34,-9 C-22,-24 18,-24 33,-6 C18,-13 -14,-15 -34,-9Z", coat.dark, width=1.8)
    )
    return (
        horse(livery)
        + shape(
            "M140,122 C170,124 182,164 204,186 C190,196 176,192 164,204 H140Z",
            coat.dark,
            cord("M164,202 C176,190 190,194 204,184", trim.base, 4),
        )
        + shape(
            "M130,188 C120,200 110,212 110,222 L114,238 H131 L131,226 C146,220 160,212 160,194Z",
            WHITE,
            line("M140,196 L119,221 L122,238", coat.base, 5),
        )
        + shape(boot, BROWN.dark, line("M119,242 L123,264", BROWN.base, 3))
        + shape("M109,227 L135,230 L134,240 L110,237Z", BROWN.light, width=1.7)
        + line("M121,272 L114,287 H126Z", GOLD.base, 2.4)
        + shape(
            "M128,118 L116,126 C114,146 120,164 123,178 C119,186 116,194 114,200 C130,210 152,212 166,204 "
            "C164,194 160,186 156,178 C160,162 164,144 162,126 L150,118Z",
            coat.base,
            wash("M152,118 C156,150 144,170 154,212 H170 V118Z", coat.dark),
            cord("M112,198 C130,207 152,209 168,201", trim.base, 4),
            cord("M158,124 C148,146 136,162 122,172", trim.base, 6),
            cord("M120,179 Q140,184 160,179", BROWN.dark, 4),
        )
        + shape("M108,144 L108,166 L100,174 L107,185 L121,173 C125,166 125,156 125,146Z", lining.base)
        + line("M36,186 C54,208 82,204 97,184", INK, 2.2)
        + at(96, 184, fist(), turn=-32, scale=0.85)
        + at(116, 138, puff(livery), turn=8, scale=0.85)
        + shape("M162,146 L180,163 C186,167 191,164 193,158 L198,141 L185,136 L182,147 L172,133Z", lining.base)
        + at(164, 136, puff(livery), turn=-40, scale=0.85)
        + at(202, 130, at(0, 0, holding(suit, 136), flip=True, scale=0.84))
        + _cuff(191, 137, -42)
        + at(138, 118, ruff(), scale=0.9)
        + at(138, 92, head(livery.hair, moustache(livery.hair)), hat)
    )


def _ermine(path: str, *spots: tuple[int, int]) -> str:
    tail = wash("M0,-4 Q3.4,2 0,5.5 Q-3.4,2 0,-4Z", INK)
    return shape(path, WHITE, *(at(x, y, tail) for x, y in spots), width=1.9)


def _re(suit: Suit, livery: Livery) -> str:
    coat, lining, trim = livery.coat, livery.lining, livery.trim
    star = wash("M0,-5 L1.6,-1.6 L5,0 L1.6,1.6 L0,5 L-1.6,1.6 L-5,0 L-1.6,-1.6Z", coat.light)
    brocade = (at(x + y % 44 / 2, y, star) for x in range(60, 230, 22) for y in range(176, 340, 22))
    shoe = shape("M-8,0 H8 V14 C0,16 -12,17 -20,14 C-18,8 -10,8 -8,0Z", BROWN.dark, width=1.8)
    return (
        at(128, 342, shoe)
        + at(158, 342, shoe, flip=True)
        + shape(
            "M108,120 C90,170 78,270 62,346 C84,354 100,346 116,342 H170 C188,348 206,354 "
            "224,344 C212,270 202,170 178,120Z",
            coat.base,
            wash("M190,150 C194,230 200,290 206,354 H230 V150Z M96,210 C92,260 88,310 82,354 H94Z", coat.dark),
            *brocade,
            cord("M58,342 C84,350 100,342 116,338 M170,338 C188,344 206,350 228,340", trim.base, 6),
        )
        + shape(
            "M124,130 L112,344 Q142,350 174,344 L162,130Z",
            lining.base,
            line("M131,215 L126,330 M155,215 L160,330", lining.dark, 3.5),
            cord("M110,333 Q142,340 176,333", GOLD.light, 9),
            cord("M143,204 V286", GOLD.light, 5),
            cord("M120,198 Q142,206 166,198", GOLD.light, 7),
            at(143, 202, flower(), scale=0.7),
            shape("M143,284 l6,18 h-12Z", GOLD.light, width=1.4),
        )
        + _ermine("M114,140 L100,347 L116,346 L127,140Z", *((121 - n * 2, 172 + n * 31) for n in range(6)))
        + _ermine("M172,140 L186,347 L170,346 L159,140Z", *((167 + n * 2, 172 + n * 31) for n in range(6)))
        + shape(
            "M104,134 C98,152 94,170 90,182 L70,186 C70,204 74,222 82,236 C100,226 116,204 118,150Z",
            coat.base,
            wash("M80,238 C98,214 108,190 110,150 H124 V238Z", coat.dark),
        )
        + at(54, 198, holding(suit, 138))
        + _ermine("M66,185 L77,183 C77,202 81,218 88,232 L79,239 C70,224 66,204 66,185Z", (72, 198), (77, 221))
        + shape(
            "M182,132 C196,150 208,176 206,194 C204,208 194,222 182,228 L172,186 L180,180 L170,150Z",
            coat.base,
            wash("M196,150 C202,186 196,206 180,222 V232 H212 V150Z", coat.dark),
        )
        + at(162, 194, resting_hand(), turn=-8)
        + _ermine(
            "M168,184 L178,181 C180,196 183,212 188,225 L178,230 C172,216 169,200 168,184Z", (174, 194), (179, 216)
        )
        + _ermine(
            "M126,106 C108,110 98,126 96,146 C108,160 128,164 143,158 C158,164 180,160 "
            "191,146 C188,126 178,110 160,106Z",
            (107, 141),
            (115, 123),
            (121, 150),
            (165, 150),
            (171, 123),
            (180, 141),
        )
        + cord("M120,114 C122,156 164,156 166,114", GOLD.base, 3)
        + bead(143, 152, 7.5, GOLD.base)
        + bead(143, 152, 3.4, lining.base)
        + at(144, 82, head(livery.beard, beard(livery.beard)), at(1, -14, crown()), scale=1.14)
    )
