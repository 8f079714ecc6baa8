"""Dice as they look from above, and the ornaments that go with them."""

from math import cos, radians, sin

from taverndice.handouts.canvas import BLACK, GREY, WHITE, Canvas, Point, Type

SPOT = 12.0  # the radius at which a shape just takes a die of the usual 16 mm set


def arc(x: float, y: float, r: float, start: int, end: int, step: int = 6) -> list[Point]:
    """Points at angles in degrees, clockwise from the top."""
    angles = map(radians, range(start, end + step // abs(step), step))
    return [(x + r * sin(angle), y - r * cos(angle)) for angle in angles]


def _ring(corners: int, r: float, y: float = 0, start: int = 0) -> list[Point]:
    return arc(0, y, r, start, start + 359, 360 // corners)


def _edges(sides: int) -> tuple[list[Point], list[list[Point]]]:
    """The outline at a radius of 1, and the edges that show inside it."""
    if sides == 4:
        face = _ring(3, 0.86, 0.24)
        return _ring(3, 1.12, 0.24), [[*face, face[0]]]
    if sides == 6:
        face = _ring(4, 0.88, start=45)
        return _ring(4, 1.06, start=45), [[*face, face[0]]]
    if sides == 8:
        rim = _ring(6, 0.92)
        return rim, [[*rim[::2], rim[0]]]
    if sides == 10:
        rim = [(0, -0.95), (0.95, -0.16), (0.95, 0.26), (0, 0.95), (-0.95, 0.26), (-0.95, -0.16)]
        face = [rim[0], (0.55, 0.24), (0, 0.56), (-0.55, 0.24)]
        return rim, [[*face, face[0]], *([face[at], rim[at + 1]] for at in (1, 2, 3))]
    if sides == 12:
        rim, face = _ring(10, 0.96), _ring(5, 0.62)
        return rim, [[*face, face[0]], *([face[at], rim[2 * at]] for at in range(5))]
    if sides == 20:
        rim, face = _ring(6, 1.04), _ring(3, 0.68)
        spokes = [[face[at], rim[2 * at + to - 1]] for at in range(3) for to in range(3)]
        return rim, [[*face, face[0]], *spokes]
    face = _ring(60, 0.84)
    return _ring(60, 0.98), [[*face, face[0]]]


def die(canvas: Canvas, sides: int, x: float, y: float, r: float, label: str, ink: int) -> None:
    """`ink` is for the inner edges."""

    def placed(points: list[Point]) -> list[Point]:
        return [(x + r * across, y + r * down) for across, down in points]

    rim, edges = _edges(sides)
    canvas.shape(placed(rim), r * 0.055, WHITE)
    for edge in edges:
        canvas.line(placed(edge), r * 0.022, ink)
    type = Type(r * (1.3 if label.isdecimal() else 0.95), "Bold")
    canvas.label(label, x, y + r * {4: 0.22, 20: 0.08}.get(sides, 0), type)


def emblem(canvas: Canvas, sides: int, x: float, y: float, r: float, pips: int = 6) -> None:
    """A die that shows its highest face, or a d6 that shows so many pips."""
    die(canvas, sides, x, y, r, "" if sides == 6 else str(sides), BLACK)
    if sides == 6:
        pairs = [(1, -1), (1, 1), (1, 0)][: pips // 2]
        centre = [(0, 0)] if pips % 2 else []
        for across, down in centre + pairs + [(-a, -d) for a, d in pairs]:
            canvas.circle(x + across * r * 0.32, y + down * r * 0.34, r * 0.11, 0.1, BLACK)


def spot(canvas: Canvas, sides: int, x: float, y: float) -> None:
    die(canvas, sides, x, y, SPOT, f"d{sides}", GREY)


def crown(canvas: Canvas, x: float, base: float, r: float) -> None:
    peaks = [(-1, -1), (-0.45, -0.6), (0, -1.25), (0.45, -0.6), (1, -1)]
    for part in ([(-0.78, -0.25), *peaks, (0.78, -0.25)], [(-0.76, -0.1), (0.76, -0.1)]):
        canvas.shape([(x + r * across, base + r * down) for across, down in part], r * 0.1, BLACK)
    for across, down in peaks[::2]:
        canvas.circle(x + r * across, base + r * down, r * 0.11, r * 0.05, BLACK)


def lozenge(canvas: Canvas, x: float, y: float, r: float) -> None:
    canvas.shape(arc(x, y, r, 0, 270, 90), 0.1, BLACK)


def frame(canvas: Canvas, left: float, top: float, right: float, bottom: float) -> None:
    """A thick rule and a thin one, with a bite out of each corner."""
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    # The wider bite loses some degrees at each end.
    for inset, weight, cut in ((0, 1.3, 0), (2.4, 0.3, 12)):
        bites = [
            arc(x, y, 9 + inset, 180 + 90 * at - cut, 90 + 90 * at + cut, -6)
            for at, (x, y) in enumerate(corners)
        ]
        canvas.shape([point for bite in bites for point in bite], weight)
    for (x, y), (across, down) in zip(corners, [(1, 1), (-1, 1), (-1, -1), (1, -1)], strict=True):
        lozenge(canvas, x + 2.2 * across, y + 2.2 * down, 2.6)
