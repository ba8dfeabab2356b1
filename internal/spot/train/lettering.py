"""Writes labels as games and other programs that draw for themselves do."""

from dataclasses import dataclass, replace
from random import Random

import cv2
import freetype
import numpy as np
from alphabet import classes
from clutter import floats
from lines import TRACE, Draft
from paint import against, colour, contrast, lay, ramp, shaded
from stock import Typeface
from things import Box
from typeset import Floats, Letter, Pen

PAD = 6  # room around the letters, for an outline or a shadow


@dataclass
class Label:
    """Its places are measured from the left of its ink, on the baseline."""

    ink: Floats  # with PAD around it
    top: int
    letters: list[Letter]

    @property
    def width(self) -> int:
        return int(self.ink.shape[1]) - 2 * PAD

    def box(self, left: int, baseline: int) -> Box:
        return left, baseline + self.top, left + self.width, baseline + self.top + len(self.ink) - 2 * PAD


class Hand:
    """A typeface at one size, with one way of spacing and thickening it. A size of 0 is a bitmap font's own."""

    def __init__(self, typeface: Typeface, size: float, chance: Random) -> None:
        self.typeface, self.pen = typeface, Pen(typeface.font, max(size, 8), chance)
        pen = self.pen
        if typeface.grid and pen.shaper is not None:
            pen.size, pen.load, pen.fractional, pen.slant = typeface.grid, freetype.FT_LOAD_NO_HINTING, False, 0
            pen.face.set_pixel_sizes(0, typeface.grid)
            pen.shaper.scale, pen.tracking = (64 * typeface.grid,) * 2, 0
        bitmap = typeface.grid > 0 or pen.shaper is None
        self.tall = self.wide = max(min(int(size / pen.size), 3), 1) if bitmap else 1
        if bitmap and pen.size <= 10 and self.tall == 1 and chance.random() < 0.2:
            self.tall = 2
        roomy = pen.shape("n")[0][2] >= (6 if bitmap else 9)  # or its letters would fill up
        self.bold = roomy and chance.random() < (0.3 if bitmap else 0.05)
        pen.tracking += self.bold + (chance.uniform(0, 0.2) * pen.size if chance.random() < 0.1 else 0)
        self.size = pen.size * self.tall
        narrow = pen.space() < 0.4 * pen.size
        self.spacing = chance.uniform(1, 2.2 if narrow else 1.2) if chance.random() < 0.2 else 1
        self.upper = chance.random() < 0.1
        self.space = pen.space() * self.spacing * self.wide

    def set(self, text: str) -> Label | None:
        letters = self.typeface.font.letters
        if self.upper and letters.issuperset(text.upper()):
            text = text.upper()
        stamps, placed = self.pen.set(text, 0, self.spacing)
        if self.typeface.capitals or self.pen.capitals:
            symbols = [symbol for letter in text for symbol in classes(letter.upper()[0])]
            placed = [replace(letter, symbol=symbol) for letter, symbol in zip(placed, symbols, strict=False)]
        line = Draft(stamps, placed).line()
        ink = np.maximum(line.ink, np.roll(line.ink, 1, axis=1)) if self.bold else line.ink
        inked = ink >= TRACE
        rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
        if len(rows) == 0 or rows[-1] - rows[0] < 3:
            return None
        top = min(stamp.top for stamp in stamps if stamp.ink.size) - 2 + int(rows[0])
        ink = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].repeat(self.tall, 0).repeat(self.wide, 1)
        padded = floats(cv2.copyMakeBorder(ink, PAD, PAD, PAD, PAD, cv2.BORDER_CONSTANT))
        return Label(padded, top * self.tall, line.moved(ink, self.wide, -columns[0] * self.wide).letters)


class Finish:
    """A colour for letters, with any outline, shadow or glow."""

    def __init__(self, ground: Floats, size: float, chance: Random) -> None:
        self.chance = chance
        mean, busy = ground.mean(axis=0), float(ground.std(axis=0).mean())
        self.fill = against(mean, min(chance.choice([45, 70, 100, 130]) + busy, 140), chance)
        self.outline, self.shadow, self.blur = 0, (0, 0), 0.0
        effect = chance.random() if chance.random() < (0.9 if busy > 22 else 0.3) else None
        if effect is not None and size >= 9:
            if effect < 0.6:
                self.outline = chance.randint(1, max(min(round(size / 11), 3), 1))
                self.fill = chance.choice([self.fill, colour(chance, vivid=True), np.full(3, 250, np.float32)])
            if effect > 0.4:
                far = chance.randint(1, max(min(round(size / 10), 3), 1))
                self.shadow = chance.choice([(far, far), (far, far), (0, far), (-far, far)])
            self.blur = chance.choice([0, 0, 0.8, 1.6])
        self.behind = against(self.fill, 110, chance) if chance.random() < 0.4 else np.full(3, 0, np.float32)
        if contrast(self.behind, self.fill) < 80:
            self.behind = np.full(3, 255, np.float32)
        self.foot = shaded(self.fill, chance.uniform(-70, 40)) if chance.random() < 0.2 else None
        self.strength = chance.choice([1, 1, 1, 0.6]) if not self.outline else 1

    def draw(self, canvas: Floats, ink: Floats, left: int, top: int, ground: Floats, fade: float = 1) -> None:
        """The ink has PAD around it."""
        left, top, fill = left - PAD, top - PAD, self.fill
        if not self.outline and contrast(fill, ground) < 40:
            fill = against(ground, 80, self.chance)
        elif self.foot is not None and (self.outline or contrast(self.foot, ground) >= 40):
            fill = ramp(fill, self.foot, len(ink))
        if self.outline or self.shadow != (0, 0):
            side = 2 * self.outline + 1
            shape = cv2.MORPH_RECT if self.blur else cv2.MORPH_ELLIPSE
            halo = floats(cv2.dilate(ink, cv2.getStructuringElement(shape, (side, side))))
            soft = floats(cv2.GaussianBlur(halo, (0, 0), self.blur)) if self.blur else halo
            lay(canvas, soft * self.strength, self.behind, left + self.shadow[0], top + self.shadow[1])
            if self.outline and self.shadow != (0, 0):
                lay(canvas, halo, self.behind, left, top)
        lay(canvas, ink * fade, fill, left, top)
