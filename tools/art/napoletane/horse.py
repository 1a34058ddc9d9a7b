"""The Cavallo's horse, stepping to the left with one foreleg raised. Drawn in the card's own coordinates."""

from tools.art.inks import GOLD, INK, WHITE
from tools.art.napoletane.body import Livery
from tools.art.pen import at, bead, cord, faint, line, oval, shape, wash

_BODY = (
    "M68,124 C56,122 47,130 42,141 C36,154 27,168 19,180 C14,188 17,196 24,198 C30,201 37,198 40,191 "
    "C44,185 50,182 56,180 C64,177 69,170 70,162 "  # head
    "C74,184 58,204 56,228 C55,246 62,258 72,265 "  # throat and chest
    "C73,280 77,292 76,301 C74,307 77,311 78,315 L79,334 C77,339 76,342 73,347 L88,348 C89,343 92,339 89,333 "
    "L88,314 C91,308 90,303 90,299 C93,290 97,280 98,271 "  # foreleg
    "C118,278 142,275 160,263 "  # belly
    "C163,279 174,290 185,299 C186,306 188,310 189,315 L189,334 C187,339 186,342 183,347 L198,348 "
    "C199,343 202,339 199,333 L199,313 C201,306 205,301 202,296 C196,286 199,273 205,260 "  # hind leg
    "C216,236 212,208 186,202 C166,198 150,210 126,204 C120,164 102,126 68,124Z"  # croup, back and crest
)
_RAISED_FORELEG = (
    "M68,230 C54,234 40,240 29,243 C21,245 20,252 23,258 L32,281 C32,288 37,291 42,295 L51,285 C46,282 45,278 41,276 "
    "L35,258 C48,259 62,261 78,258Z"
)
_FAR_HIND_LEG = (
    "M150,255 C150,275 156,288 163,298 C162,305 161,309 160,314 L153,332 C150,336 147,339 144,344 L159,346 "
    "C161,341 165,338 163,333 L170,314 C174,308 179,304 177,298 C176,288 182,276 190,262Z"
)
_MANE = (
    "M64,121 C90,112 114,134 122,160 C128,176 132,192 130,206 Q121,203 117,193 L113,199 Q106,190 107,178 L101,183 "
    "Q95,173 97,161 L90,165 Q85,156 86,146 L79,149 Q75,141 75,134 Q68,130 64,121Z"
)
_TAIL = (
    "M196,206 C214,194 230,210 228,238 C226,262 232,280 226,306 Q222,300 221,293 Q219,310 210,320 "
    "C214,298 207,282 210,260 C212,240 214,222 202,218Z"
)


def horse(livery: Livery) -> str:
    coat = livery.horse
    hoof = shape("M-7,0 H8 L9,9 H-11Z", "#4a3a34", width=1.8)
    modelling = (
        wash(
            "M56,240 C70,262 84,256 98,260 C120,268 146,262 160,250 C172,270 186,274 194,296 V350 H230 V360 H84 V275Z",
            coat.dark,
        ),
        wash("M70,162 C68,178 56,180 50,183 L60,204 C72,196 78,178 70,162Z", coat.dark),
        faint(0.7, wash(oval(188, 222, 15, 12), coat.light), wash(oval(76, 226, 9, 16), coat.light)),
        faint(0.75, wash(oval(24, 192, 14, 12), coat.dark)),
        wash("M48,132 Q36,156 20,179 L25,181 Q40,162 48,144Z", WHITE),
        wash("M70,328 H210 V350 H70Z", WHITE),
        line("M98,271 C100,258 99,248 95,240 M160,263 C157,252 160,242 166,236 M70,162 Q69,154 64,150"),
    )
    return (
        shape(_TAIL, livery.mane, faint(0.4, line("M212,210 C226,226 214,256 219,284", WHITE)))
        + shape(_FAR_HIND_LEG, coat.dark)
        + at(151, 343, hoof, turn=4)
        + shape(_RAISED_FORELEG, coat.base, wash("M20,262 L36,252 L80,250 V300 H20Z", coat.dark))
        + at(46, 290, hoof, turn=-48, scale=0.9)
        + shape("M53,130 C47,122 47,113 50,107 C57,112 61,119 61,126Z", coat.dark, width=1.8)
        + shape(_BODY, coat.base, *modelling)
        + at(80, 346, hoof)
        + at(190, 346, hoof)
        + shape(
            _MANE,
            livery.mane,
            faint(0.4, line("M80,126 Q90,134 92,152 M98,138 Q106,152 105,168 M113,160 Q119,174 118,186", WHITE)),
            width=1.8,
        )
        + shape(
            "M62,132 C59,122 63,112 69,107 C73,115 74,125 70,134",
            coat.base,
            line("M67,116 V128", coat.dark, 2.5),
            width=1.8,
        )
        + shape("M62,123 C50,120 40,130 38,143 Q45,140 48,135 L50,140 Q58,133 62,123Z", livery.mane, width=1.5)
        + shape("M43,152 Q47,145 54,148 Q51,155 43,152Z", INK, wash(oval(48, 149, 1.1), WHITE), width=1)
        + at(23, 185, wash(oval(0, 0, 1.9, 3.4), INK), turn=30)
        + line("M22,196 Q29,194 33,188")
        + _harness(livery)
    )


def _harness(livery: Livery) -> str:
    strap = livery.lining.base
    cloth = (
        "M108,200 C130,208 156,202 176,198 C180,216 180,238 176,254 C156,262 126,262 104,256 C102,238 103,216 108,200Z"
    )
    return (
        cord("M71,136 C64,154 50,172 36,186 M27,170 Q36,173 43,185", strap, 2.4)
        + cord("M104,214 C90,230 72,236 57,232 M178,214 Q196,220 210,232", strap, 4)
        + "".join(bead(x, y, 3.3, GOLD.base) for x, y in ((63, 240), (77, 238), (91, 232), (36, 186)))
        + shape(cloth, livery.lining.base, line(cloth, INK, 14), line(cloth, GOLD.light, 11.5))
    )
