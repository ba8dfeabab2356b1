"""Invents the looks of check boxes, radio buttons and switches."""

from random import Random

import cv2
import numpy as np
from clutter import floats
from paint import against, contrast, grain, lay, plate, ramp, rounded, shaded
from things import CHECKBOX, MIXED, OFF, ON, RADIO, Box
from typeset import Floats

FINE = 4  # samples across a pixel
BLACK = np.zeros(3, np.float32)


class Sheet:
    """Strokes placed in shares of a box, which they may overrun by half."""

    def __init__(self, width: int, height: int, smooth: bool) -> None:
        self.fine, self.margin = FINE if smooth else 1, max(width, height) // 2
        self.size = np.array([width, height])
        self.ink = np.zeros((self.size[::-1] + 2 * self.margin) * self.fine, np.uint8)

    def places(self, points: list[tuple[float, float]]) -> cv2.typing.MatLike:
        return np.floor((np.array(points) * self.size + self.margin) * self.fine).astype(np.int32)

    def stroke(self, points: list[tuple[float, float]], thickness: float, closed: bool = False) -> None:
        cv2.polylines(self.ink, [self.places(points)], closed, 255, max(round(thickness * self.fine), 1))

    def fill(self, points: list[tuple[float, float]]) -> None:
        cv2.fillPoly(self.ink, [self.places(points)], 255)

    def alpha(self) -> Floats:
        return (
            floats(cv2.resize(self.ink, None, fx=1 / self.fine, fy=1 / self.fine, interpolation=cv2.INTER_AREA)) / 255
        )


def tick(sheet: Sheet, reach: float, thickness: float, chance: Random) -> None:
    """With a reach over 0.5, it stands out of its box."""
    u = chance.uniform
    start, foot = (
        (0.5 - min(reach, 0.5) * u(0.8, 1.05), u(0.4, 0.58)),
        (u(0.36, 0.5), 0.5 + min(reach, 0.45) * u(0.7, 1)),
    )
    tip = (0.5 + reach * u(0.9, 1.15), 0.5 - reach * u(0.6, 1.15))
    if chance.random() < 0.7:
        sheet.stroke([start, foot, tip], thickness)
    else:  # from a brush
        bend = (foot[0], foot[1] - u(0.25, 0.35))
        sheet.fill([start, (foot[0], foot[1] + 0.08), tip, bend, (start[0] + 0.12, start[1] - 0.1)])


def ring(radius: float, corners: int = 24) -> list[tuple[float, float]]:
    return [(0.5 + radius * np.cos(a), 0.5 + radius * np.sin(a)) for a in np.arange(corners) * 2 * np.pi / corners]


class Toggle:
    """One look, in each state."""

    def __init__(self, ground: Floats, size: float, chance: Random) -> None:
        u = chance.uniform
        self.height = self.width = max(round(min(size * u(0.7, 1.55), 44)), 7)
        if chance.random() < 0.15:
            self.width = max(round(self.height * u(0.62, 1.25)), 6)
        shape = chance.choices(["square", "sketch", "circle", "diamond"], [60, 7, 27, 7])[0]
        self.role = CHECKBOX if shape in ("square", "sketch") else RADIO
        self.plate = plate(ground, chance, raised=chance.random() < 0.25)
        self.plate.thickness = min(self.plate.thickness, max(self.height // 9, 1))
        if not self.plate.thickness:  # without a border, a coloured one would be a swatch
            self.plate.fill = shaded(ground, u(25, 70) * (1 if ground.mean() < 128 else -1))
        self.plate.radius = 99 if shape == "circle" else min(self.plate.radius, self.height / 4)
        # Games paint theirs, with a thick frame of several colours, a grain and a shadow.
        self.painted = self.height > 11 and chance.random() < 0.35
        self.rims = [
            against(ground, chance.choice([0, 60]), chance) for _ in range(chance.randint(0, 3) * self.painted)
        ]
        self.rims = self.rims[: self.height // 6]
        self.grain = grain(2 * self.width + 44, 2 * self.height + 44, chance) * 1.3 * self.painted
        self.shine, self.shadow = u(-15, 60) * self.painted, chance.randint(0, 2) * self.painted
        smooth = chance.random() < (0.8 if self.height > 11 else 0.4)
        self.sheets = {state: Sheet(self.width, self.height, smooth) for state in (OFF, ON, MIXED)}
        self.sketched = shape in ("sketch", "diamond")
        if self.sketched:
            square = [
                (x + u(-0.07, 0.07), y + u(-0.07, 0.07))
                for x, y in [(0.05,) * 2, (0.95, 0.05), (0.95,) * 2, (0.05, 0.95)]
            ]
            self.sheets[OFF].stroke(ring(0.48, 4) if shape == "diamond" else square, u(1, 1 + self.height / 14), True)
            self.plate.border, self.plate.fill = against(ground, 70, chance), ground
        marks = {"tick": 55, "cross": 20, "block": 22, "dot": 5} if self.role == CHECKBOX else {"dot": 88, "tick": 12}
        mark = chance.choices(list(marks), list(marks.values()))[0]
        self.add_mark(mark, shape, chance)
        self.accent = against(ground, 35, chance, vivid=True) if chance.random() < 0.25 and not self.sketched else None
        if mark == "block":
            self.accent = None
        face = self.plate.fill if self.accent is None else self.accent
        self.colour = against(face, chance.choice([45, 70, 110]), chance, self.accent is None and chance.random() < 0.5)
        self.edged = chance.random() < (0.5 if self.painted else 0.12) or contrast(self.colour, face) < 35
        self.edge = against(self.colour, 90, chance)
        self.alphas = {state: sheet.alpha() for state, sheet in self.sheets.items()}

    def add_mark(self, mark: str, shape: str, chance: Random) -> None:
        u, sheet = chance.uniform, self.sheets[ON]
        thickness = max(self.height * u(0.08, 0.2), 1)
        if mark == "tick":
            tick(sheet, u(0.45, 0.7) if chance.random() < 0.3 else u(0.25, 0.36), thickness, chance)
            self.role = CHECKBOX
        elif mark == "cross":
            near = u(0.03, 0.3)
            sheet.stroke([(near, near), (0.98 - near, 0.98 - near)], thickness * 0.8)
            sheet.stroke([(near, 0.98 - near), (0.98 - near, near)], thickness * 0.8)
        elif mark == "block":
            near = max(u(0.15, 0.3), (max(self.plate.thickness, len(self.rims)) + 1) / self.height)
            sheet.fill([(near, near), (0.98 - near, near), (0.98 - near, 0.98 - near), (near, 0.98 - near)])
        else:
            sheet.fill(ring(u(0.17, 0.34), 4 if shape == "diamond" else 24))
        self.sheets[MIXED].stroke([(0.27, 0.48), (0.72, 0.48)], thickness)

    def lay(self, canvas: Floats, alpha: Floats, paint: Floats, left: int, top: int) -> None:
        rows, columns = alpha.shape
        lay(canvas, alpha, ramp(paint + self.shine, paint - self.shine, rows) + self.grain[:rows, :columns], left, top)

    def draw(self, canvas: Floats, left: int, top: int, state: int) -> Box:
        box, margin, radius = (
            (left, top, left + self.width, top + self.height),
            self.sheets[OFF].margin,
            self.plate.radius,
        )
        if self.sketched:
            self.lay(canvas, self.alphas[OFF], self.plate.border, left - margin, top - margin)
        else:
            if self.shadow and self.plate.opacity:
                lay(
                    canvas, rounded(self.width, self.height, radius) * 0.6, BLACK, left + self.shadow, top + self.shadow
                )
            self.plate.draw(canvas, box)
            for i, paint in enumerate(self.rims):
                rim = rounded(self.width, self.height, radius, i) - rounded(self.width, self.height, radius, i + 1)
                self.lay(canvas, rim, paint, left, top)
        if state != OFF:
            if self.accent is not None:
                self.lay(canvas, rounded(self.width, self.height, radius, len(self.rims)), self.accent, left, top)
            if self.edged:
                thick = floats(cv2.dilate(self.alphas[state], cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))))
                lay(canvas, thick, self.edge, left - margin, top - margin)
            self.lay(canvas, self.alphas[state], self.colour, left - margin, top - margin)
        return box


class Knob:
    """A track with a knob on it: a switch, or a slider if it is long."""

    def __init__(self, ground: Floats, size: float, chance: Random) -> None:
        u = chance.uniform
        self.height = max(round(min(size * u(0.85, 1.7), 34)), 10)
        self.width = round(self.height * u(1.65, 2.4))
        self.track = plate(ground, chance, raised=False)
        self.track.radius = chance.choice([99, 99, 99, 99, 3, 0])
        self.thin = chance.choice([0, 0, 0, round(self.height * u(0.12, 0.25))])
        self.inset = 0 if self.thin else chance.choice([0, 1, 2, 2, 3, self.height // 4])
        self.accent = against(ground, 25, chance, vivid=True) if chance.random() < 0.8 else None
        self.knob = plate(self.track.fill, chance, raised=True)
        self.knob.fill, self.knob.opacity = against(self.track.fill, 60, chance), 1
        self.knob.radius, self.knob.thickness = self.track.radius, min(self.knob.thickness, 1)
        if self.accent is not None and contrast(self.accent, self.knob.fill) < 35:
            self.accent = None

    def draw(self, canvas: Floats, left: int, top: int, width: int, place: float) -> Box:
        thin = self.thin if width == self.width else max(self.thin, self.height // 3)
        bottom, at = top + self.height, left + round(place * (width - self.height))
        self.track.draw(canvas, (left, top + thin, left + width, bottom - thin))
        if self.accent is not None and place > 0:
            filled = rounded(at - left + self.height, self.height - 2 * thin, self.track.radius)
            lay(canvas, filled, self.accent, left, top + thin)
        self.knob.draw(canvas, (at + self.inset, top + self.inset, at + self.height - self.inset, bottom - self.inset))
        return left, top, left + width, bottom


def arrow(kind: str, side: int, filled: bool) -> Floats:
    """Returns one that points some way, a pair that point up and down, or a plus, in a square of twice the side."""
    sheet = Sheet(side, side, True)
    down = [(0.05, 0.28), (0.5, 0.75), (0.95, 0.28)]
    shapes: dict[str, list[list[tuple[float, float]]]] = {
        "down": [down],
        "up": [[(x, 1 - y) for x, y in down]],
        "plus": [[(0, 0.5), (1, 0.5)], [(0.5, 0), (0.5, 1)]],
        "right": [[(y, x) for x, y in down]],
        "left": [[(1 - y, x) for x, y in down]],
        "pair": [[(x, 0.45 + 0.8 * y) for x, y in down], [(x, 0.55 - 0.8 * y) for x, y in down]],
    }
    for points in shapes[kind]:
        if filled and len(points) > 2:
            sheet.fill(points)
        else:
            sheet.stroke(points, max(side / 7, 1.1))
    return sheet.alpha()
