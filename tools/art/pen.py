"""A few SVG strokes that give every drawing the same hand."""

from zlib import crc32

from tools.art.inks import INK

OUTLINE = 2.2


def svg(width: float, height: float, *parts: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'stroke-linejoin="round" stroke-linecap="round">{"".join(parts)}</svg>'
    )


def at(x: float, y: float, *parts: str, scale: float = 1, turn: float = 0, flip: bool = False) -> str:
    across = -scale if flip else scale
    return f'<g transform="translate({x} {y}) rotate({turn}) scale({across} {scale})">{"".join(parts)}</g>'


def mirrored(*parts: str) -> str:
    return at(0, 0, *parts) + at(0, 0, *parts, flip=True)


def around(times: int, *parts: str) -> str:
    return "".join(at(0, 0, *parts, turn=360 * step / times) for step in range(times))


def faint(opacity: float, *parts: str) -> str:
    return f'<g opacity="{opacity}">{"".join(parts)}</g>'


def wash(path: str, colour: str) -> str:
    """Colour with no outline."""
    return f'<path d="{path}" fill="{colour}"/>'


def line(path: str, colour: str = INK, width: float = 1.4) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def clipped(path: str, *parts: str) -> str:
    name = f"c{crc32(path.encode())}"
    return f'<clipPath id="{name}"><path d="{path}"/></clipPath><g clip-path="url(#{name})">{"".join(parts)}</g>'


def shape(path: str, colour: str, *inside: str, width: float = OUTLINE) -> str:
    """An outlined shape. Whatever is drawn `inside` stops at its edge."""
    return wash(path, colour) + (clipped(path, *inside) if inside else "") + line(path, INK, width)


def cord(path: str, colour: str, width: float) -> str:
    """An outlined stroke."""
    return line(path, INK, width + 3.4) + line(path, colour, width)


def oval(x: float, y: float, across: float, down: float | None = None) -> str:
    arc = f"a{across},{down or across} 0 1 0"
    return f"M{x - across},{y} {arc} {2 * across},0 {arc} {-2 * across},0Z"


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    r, across, down = radius, width - 2 * radius, height - 2 * radius
    arc = f"a{r},{r} 0 0 1"
    top_and_right = f"h{across} {arc} {r},{r} v{down} {arc} {-r},{r}"
    return f"M{x + r},{y} {top_and_right} h{-across} {arc} {-r},{-r} v{-down} {arc} {r},{-r}Z"


def bead(x: float, y: float, radius: float, colour: str) -> str:
    return shape(oval(x, y, radius), colour, width=1.3)


def letter(x: float, y: float, text: str, size: float, colour: str) -> str:
    return (
        f'<text x="{x}" y="{y}" font-family="Vollkorn" font-weight="bold" font-size="{size}" text-anchor="middle" '
        f'fill="{colour}" stroke="{colour}" stroke-width="{size / 50}">{text}</text>'
    )
