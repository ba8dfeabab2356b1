"""Colours, grounds and boxes."""

import colorsys
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from clutter import floats
from things import Box, Picture
from typeset import Floats

LUMA = np.array([0.2, 0.5, 0.3], np.float32)


def colour(chance: Random, vivid: bool = False) -> Floats:
    saturation = chance.uniform(0.55, 1) if vivid else chance.choice([0, 0, 0.15, 0.4, 1]) * chance.random() ** 0.5
    value = chance.uniform(0.6, 1) if vivid else min(max(chance.uniform(-0.08, 1.2), 0), 1)
    return np.array(colorsys.hsv_to_rgb(chance.random(), saturation, value), np.float32) * 255


def contrast(a: Floats, b: Floats) -> float:
    return abs(float((a - b) @ LUMA))


def against(ground: Floats, least: float, chance: Random, vivid: bool = False) -> Floats:
    """Returns a colour that stands out from ground by least levels, or as far as one was found to."""
    best = ground
    for _ in range(12):
        if contrast(best := max(best, colour(chance, vivid), key=lambda c: contrast(c, ground)), ground) >= least:
            break
    return best


def shaded(base: Floats, by: float) -> Floats:
    return np.clip(base + by, 0, 255)


def ramp(first: Floats, last: Floats, height: int) -> Floats:
    return floats(first + (last - first) * np.linspace(0, 1, height, dtype=np.float32)[:, None, None])


def lay(canvas: Floats, alpha: Floats, paint: Floats, left: int, top: int) -> None:
    """Paint is one colour, one for each row, or one for each pixel."""
    x, y = max(-left, 0), max(-top, 0)
    place = canvas[top + y : max(top + alpha.shape[0], 0), left + x : max(left + alpha.shape[1], 0)]
    if place.size:
        rows, columns = slice(y, y + place.shape[0]), slice(x, x + place.shape[1])
        if paint.ndim == 3:
            paint = paint[rows, columns if paint.shape[1] > 1 else slice(None)]
        place += (paint - place) * alpha[rows, columns, None]


def under(canvas: Floats, box: Box) -> Floats:
    """Returns some of the pixels in box, or of those nearest to it."""
    left, top = (min(max(round(box[i]), 0), canvas.shape[1 - i] - 1) for i in (0, 1))
    return canvas[top : max(round(box[3]), top + 1) : 3, left : max(round(box[2]), left + 1) : 5].reshape(-1, 3)


def rounded(width: int, height: int, radius: float, inset: float = 0) -> Floats:
    radius = max(min(radius, width / 2, height / 2) - inset, 0)
    x, y = (np.abs(np.arange(n, dtype=np.float32) + 0.5 - n / 2) - (n / 2 - inset - radius) for n in (width, height))
    outside = np.hypot(np.maximum(x, 0)[None], np.maximum(y, 0)[:, None]) + np.minimum(np.maximum(x, y[:, None]), 0)
    return floats(np.clip(0.5 + radius - outside, 0, 1))


def grain(width: int, height: int, chance: Random) -> Floats:
    """A texture of mean 0, such as paper, wood or stone."""
    noise = np.random.default_rng(chance.getrandbits(32))
    across, down = chance.choice([1, 1, 2, 4, 9, 40]), chance.choice([1, 1, 2, 4])
    coarse = noise.standard_normal((height // down + 1, width // across + 1), np.float32)
    return floats(cv2.resize(coarse, (width, height)))[..., None] * chance.uniform(2, 14)


def ground(width: int, height: int, pictures: list[Picture], chance: Random) -> Floats:
    kind, base = chance.random(), colour(chance)
    if kind < 0.36:
        return np.full((height, width, 3), base)
    if kind < 0.48:
        return np.repeat(ramp(base, shaded(base, chance.uniform(-70, 70)), height), width, axis=1)
    if kind < 0.6:
        return floats(base + grain(width, height, chance))
    picture = chance.choice(pictures)
    if kind < 0.66:  # tiles
        picture = picture[: chance.randint(12, 64), : chance.randint(12, 64)]
        zoomed = np.tile(picture, (height // picture.shape[0] + 1, width // picture.shape[1] + 1, 1))
    else:
        zoom = max(width / picture.shape[1], height / picture.shape[0], 0.8) * chance.uniform(1.01, 1.5)
        zoomed = np.asarray(cv2.resize(picture, None, fx=zoom, fy=zoom), np.uint8)
    top, left = chance.randint(0, len(zoomed) - height), chance.randint(0, zoomed.shape[1] - width)
    strength = chance.choice([1, 1, 0.7, 0.5, 0.3, 0.15])
    return floats(zoomed[top : top + height, left : left + width]) * strength + base * (1 - strength)


@dataclass
class Plate:
    """How the box of a field, a button or a panel is drawn."""

    fill: Floats
    opacity: float
    shine: float  # how much lighter its top is than its foot
    border: Floats
    thickness: int
    bevel: float  # above 0 it is raised
    radius: float

    def draw(self, canvas: Floats, box: Box) -> None:
        left, top, right, bottom = map(round, box)
        width, height = max(right - left, 2), max(bottom - top, 2)
        whole = rounded(width, height, self.radius)
        lay(canvas, whole * self.opacity, ramp(self.fill + self.shine, self.fill - self.shine, height), left, top)
        if not self.thickness:
            return
        rim = whole - rounded(width, height, self.radius, self.thickness)
        if not self.bevel:
            lay(canvas, rim, self.border, left, top)
            return
        x, y = np.arange(width)[None], np.arange(height)[:, None]
        lit = np.minimum(x, y) < np.minimum(width - 1 - x, height - 1 - y)
        lay(canvas, rim * lit, shaded(self.border, self.bevel), left, top)
        lay(canvas, rim * ~lit, shaded(self.border, -self.bevel), left, top)


def plate(ground: Floats, chance: Random, raised: bool) -> Plate:
    """Returns one that shows on ground, by its fill or by its border."""
    step = chance.uniform(14, 70) * chance.choice([-1, 1])
    near = shaded(ground, step if contrast(shaded(ground, step), ground) >= 12 else -step)
    fill = chance.choice([near, near, against(ground, 25, chance), ground])
    thickness = chance.choice([1, 1, 1, 2, 2, 3] + [0, 0] * (fill is not ground))
    bevel = chance.uniform(35, 90) * (1 if raised else -1) if chance.random() < 0.35 else 0
    return Plate(
        fill,
        0 if fill is ground else chance.choice([1, 1, 1, 0.75]),
        chance.uniform(5, 28) * (1 if raised else -0.4) if chance.random() < (0.5 if raised else 0.15) else 0,
        ground
        if bevel
        else chance.choice([against(ground, 35, chance), 0.55 * ground + 0.45 * (255 - ground.round(-2))]),
        thickness,
        bevel,
        chance.choice([0, 0, 0, 2, 3, 4, 6, 30]),
    )
