"""Composes lines as package sight hands them to an engine, with the truth about each."""

import re
from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np
from alphabet import PICTURE, SEAM, SPACE
from clutter import arrow, blotches, floats, icon, mark, scribble
from material import Font, Material
from phrases import Writer
from sources import FAVOURED
from typeset import Floats, Letter, Pen, Stamp

TRACE = 0.25  # the least ink that counts towards a line's box
SIZES = [9, 10, 10.67, 11, 11, 12, 12, 12, 13, 13, 13.33, 13.33, 14, 14, 14.67, 14.67, 15, 16, 16, 18]
GAPS = [4, 5, 6, 6, 6, 7, 8, 8, 10, 12]
SCALES = [1, 1, 1, 1, 1, 1, 1.25, 1.5, 1.5, 2, 2, 2]


@dataclass
class Line:
    """Letters and zones are placed in columns of the ink."""

    ink: Floats
    letters: list[Letter]
    zones: list[Letter]

    def moved(self, ink: Floats, zoom: float, shift: float) -> "Line":
        def move(spans: list[Letter]) -> list[Letter]:
            return [Letter(span.symbol, span.start * zoom + shift, span.end * zoom + shift) for span in spans]

        return Line(ink, move(self.letters), move(self.zones))


@dataclass
class Draft:
    stamps: list[Stamp] = field(default_factory=list)
    letters: list[Letter] = field(default_factory=list)
    zones: list[Letter] = field(default_factory=list)
    x: float = 0

    def rule(self, left: float, top: float, width: float, height: float, strength: float = 1) -> None:
        ink = np.full((max(round(height), 1), max(round(width), 1)), strength, np.float32)
        self.stamps.append(Stamp(ink, round(left), round(top)))

    def line(self) -> Line:
        stamps = [stamp for stamp in self.stamps if stamp.ink.size] or [Stamp(np.zeros((1, 1), np.float32), 0, 0)]
        left, top = min(s.left for s in stamps) - 2, min(s.top for s in stamps) - 2
        right = max(s.left + s.ink.shape[1] for s in stamps) + 2
        ink = np.zeros((max(s.top + s.ink.shape[0] for s in stamps) + 2 - top, right - left), np.float32)
        for s in stamps:
            ink[s.top - top : s.top - top + s.ink.shape[0], s.left - left : s.left - left + s.ink.shape[1]] += s.ink
        return Line(ink, self.letters, self.zones).moved(np.clip(ink, 0, 1), 1, -left)


def favour(font: Font) -> float:
    return next((weight for pattern, weight in FAVOURED.items() if re.search(pattern, font.name)), 1)


class Composer:
    """Makes lines in one style after another, as a pen is slow to start."""

    def __init__(self, material: Material, fonts: list[Font]) -> None:
        self.material, self.fonts, self.writer = material, fonts, Writer(material)
        self.favours = [favour(font) for font in fonts]

    def restyle(self, chance: Random) -> None:
        self.chance, self.scale, self.dark = chance, chance.choice(SCALES), chance.random() < 0.4
        size = chance.choice(SIZES) * self.scale
        self.pen, self.second = (Pen(font, size, chance) for font in chance.choices(self.fonts, self.favours, k=2))
        self.foreign = Pen(chance.choice(self.material.foreign_fonts), size, chance)
        if self.pen.size != size:
            self.scale, self.second = 1, self.pen

    def add_label(self, draft: Draft, pen: Pen, most: int) -> None:
        chance = self.chance
        if chance.random() < 0.02:
            pen, letters = self.foreign, sorted(self.foreign.font.letters - {" "})
            text = "".join(chance.choices(letters, k=chance.randint(2, 7)))
        else:
            text = self.writer.label(pen.font.letters, chance)
            text = text if len(text) <= most else text[: most + 1].rsplit(" ", 1)[0]
            text = text.upper() if pen.capitals and pen.font.letters.issuperset(text.upper()) else text
        justified = text.count(" ") > 2 and chance.random() < 0.05
        stamps, set_letters = pen.set(
            text, draft.x, chance.uniform(1, 1.8) if justified else chance.uniform(0.93, 1.08)
        )
        if draft.letters:
            draft.letters.append(Letter(SPACE, draft.letters[-1].end, draft.x))
        draft.stamps += stamps
        draft.letters += set_letters
        draft.x = set_letters[-1].end
        self.add_rules(draft, set_letters, pen.size)

    def add_rules(self, draft: Draft, letters: list[Letter], size: float) -> None:
        """Adds what Go's erasers may leave: a mnemonic's or a link's underline, a caret or a border."""
        chance, thickness = self.chance, max(size // 13, 1)
        kind, start, end = chance.random(), letters[0].start, letters[-1].end
        drop = chance.randint(0, 2) * thickness
        if kind < 0.07 and (one := letters[0] if kind < 0.04 else chance.choice(letters)).symbol != SPACE:
            draft.rule(one.start, drop, one.end - one.start, thickness)
        elif 0.07 <= kind < 0.095:
            draft.rule(start, drop, end - start, thickness, chance.uniform(0.4, 1))
        elif 0.095 <= kind < 0.1:
            draft.rule(start, -0.3 * size, end - start, thickness)
        elif 0.1 <= kind < 0.11:
            at = chance.choice([start - 1, end, end, chance.choice(letters).end])
            draft.rule(at, -chance.uniform(0.92, 1.1) * size, thickness, chance.uniform(1.22, 1.4) * size)
        elif 0.12 <= kind < 0.13:
            at = chance.choice([start - chance.uniform(0.2, 0.7) * size, end + chance.uniform(0.15, 0.6) * size])
            draft.rule(at, -1.1 * size, thickness, 1.5 * size, chance.uniform(0.3, 1))
        elif 0.15 <= kind < 0.16:  # a focus ring that touches the letters
            pitch = chance.choice([2, 2, 3, 4]) * thickness
            for top in chance.sample(
                [-chance.uniform(0.75, 1) * size, chance.uniform(0.05, 0.3) * size], chance.randint(1, 2)
            ):
                strength = chance.uniform(0.3, 1)
                for left in np.arange(start - 2, end + 2, pitch):
                    draft.rule(left, top, pitch // 2, thickness, strength)
        elif 0.16 <= kind < 0.175:  # an underline was erased, with the tails that crossed it
            draft.rule(start, max(drop, thickness), end - start, thickness, -1)
        elif 0.135 <= kind < 0.15:  # a piece of the line above or below
            for _ in range(chance.randint(1, 3)):
                top = chance.choice([-chance.uniform(1, 1.2), chance.uniform(0.3, 0.45)]) * size
                draft.rule(
                    chance.uniform(start, end), top, chance.uniform(0.1, 1) * size, thickness, chance.uniform(0.4, 1)
                )

    def add_picture(self, draft: Draft) -> None:
        chance, size = self.chance, self.pen.size
        side = round(max(chance.choice([12, 14, 16, 16, 16, 16, 20, 22, 24]) * self.scale, 0.95 * size))
        ink = (
            mark(min(side, round(1.3 * size)), chance)
            if chance.random() < 0.22
            else icon(self.material, side, self.dark, chance)
        )
        middle = (chance.gauss(0, 0.07) - 0.35) * size
        if draft.letters and chance.random() < 0.25:  # the small arrow of a menu
            ink, middle = arrow(round(chance.uniform(8, 13) * self.scale), chance), -chance.uniform(0, 0.4) * size
        columns = np.flatnonzero(ink.max(axis=0) >= TRACE)
        if len(columns) > 3:
            ink, left = ink[:, columns[0] : columns[-1] + 1], round(draft.x)
            draft.stamps.append(Stamp(ink, left, round(middle - len(ink) / 2)))
            draft.zones.append(Letter(PICTURE, left, left + ink.shape[1]))
            draft.x = left + ink.shape[1]

    def compose(self) -> Line:
        chance, draft, size = self.chance, Draft(), self.pen.size
        # T is a label and P a picture.
        layouts = {
            "T": 50,
            "PT": 15,
            "TP": 4,
            "TT": 14,
            "TTT": 5,
            "PTT": 1,
            "TPT": 3,
            "PPT": 1.5,
            "P": 1.5,
            "PP": 1,
            "PPPP": 1,
            "": 1,
        }
        layout = chance.choices(list(layouts), list(layouts.values()))[0]
        if not layout:
            height = chance.randint(8, 30)
            return Line(
                chance.choice([blotches, scribble])(height, chance.randint(2 * height, 8 * height), chance), [], []
            )
        for before, part in zip(" " + layout, layout, strict=False):
            pen = self.second if before == "T" and chance.random() < 0.12 else self.pen
            first = len(draft.stamps)
            if before + part == "TT":
                space = max(self.pen.space(), pen.space())
                # Toolkits set labels a few pixels apart, whatever the font.
                gap = max(chance.choice(GAPS) * self.scale, space + max(0.08 * size, 1)) + chance.expovariate(20 / size)
                draft.zones.append(Letter(SEAM, draft.x, draft.x + gap))
                draft.x += gap
            elif before != " ":
                draft.x += chance.choice([0.5, 1, 2, 3, 4, 4, 5, 6, 8, 11]) * self.scale
            if part == "P":
                self.add_picture(draft)
            else:
                self.add_label(draft, pen, 36 // layout.count("T"))
                if len(layout) > 1 and chance.random() < 0.08:  # a caption is fainter than its value or its icon
                    shade = chance.uniform(0.4, 0.8)
                    draft.stamps[first:] = [Stamp(s.ink * shade, s.left, s.top) for s in draft.stamps[first:]]
        return draft.line()

    def make(self) -> Line | None:
        line = trim(degrade(self.compose(), self.pen.size, self.chance))
        if line is not None and line.letters and self.chance.random() < 0.03:  # more would make every v a doubtful y
            line = trim(clip(line, self.chance))
        return line


def degrade(line: Line, size: float, chance: Random) -> Line:
    """Does what a compositor, a remote desktop and the lifting of ink do."""
    ink, zoom = floats(line.ink ** chance.choice([1, 1, chance.uniform(0.55, 1.7)])), 1.0
    if chance.random() < 0.25:  # smoothed for the stripes of an LCD
        side = chance.uniform(0.05, 0.2)
        ink = floats(cv2.filter2D(ink, -1, np.array([[side, 1 - 2 * side, side]], np.float32)))
    if chance.random() < 0.3:
        zoom = chance.choice([0.75, 0.75, 0.625, 0.85] if size >= 18 else [1.25, 1.5, 2, 0.85 if size >= 12 else 1.1])
        method = chance.choice([cv2.INTER_LINEAR, cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_NEAREST_EXACT])
        method = cv2.INTER_AREA if zoom < 1 and method == cv2.INTER_NEAREST_EXACT else method
        ink = floats(cv2.resize(ink, None, fx=zoom, fy=zoom, interpolation=method))
    if chance.random() < 0.04:
        ink = np.maximum(ink, blotches(ink.shape[0], ink.shape[1], chance) * chance.uniform(0.1, 0.4))
    if chance.random() < 0.08:
        contrast = chance.uniform(90, 220)
        gray = np.clip(20 + ink * contrast, 0, 255).astype(np.uint8)
        jpeg = cv2.imencode(".jpg", gray, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(45, 90)])[1]
        ink = (floats(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE))) - 20) / contrast
    if chance.random() < 0.08:  # the ground was guessed a little off
        ink = ink + floats(np.linspace(chance.uniform(-0.15, 0.18), chance.uniform(-0.15, 0.18), len(ink)))[:, None]
    ink = np.clip(ink / max(ink.max(), 0.3), 0, 1)
    if size >= 12 and chance.random() < 0.04:  # on a picture, only the strongest shades are kept
        floor = chance.uniform(0.25, 0.55)
        ink = np.maximum(ink - floor, 0) / (1 - floor)
    if chance.random() < 0.1:  # an icon or a bold word set the full strength
        ink = ink * chance.uniform(0.5, 1)
    return line.moved(floats(ink), zoom, 0)


def clip(line: Line, chance: Random) -> Line:
    """Cuts off an edge, as a scrolled view or a narrow cell does. Half a letter is not read."""
    height, width = line.ink.shape
    rows, side = round(chance.uniform(0.08, 0.38) * height), chance.random()
    if side < 0.65:
        return Line(line.ink[: height - rows] if side < 0.45 else line.ink[rows // 2 :], line.letters, line.zones)
    end = width - chance.randint(1, max(height // 2, 1))
    letters = [letter for letter in line.letters if 0.35 * letter.start + 0.65 * letter.end < end]
    while letters and letters[-1].symbol == SPACE:
        letters.pop()
    return Line(line.ink[:, :end], letters, line.zones) if len(letters) > 2 else line


def trim(line: Line) -> Line | None:
    inked = line.ink >= TRACE
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    if len(rows) == 0 or rows[-1] - rows[0] < 4:
        return None
    return line.moved(soften(line.ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]), 1, -columns[0])


def soften(ink: Floats) -> Floats:
    """As internal/imaging/soften.go."""
    if ((ink > 0.1) & (ink < 0.9)).any():
        return ink
    cross = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]], np.float32) * 40 / 255
    return np.maximum(ink, floats(cv2.filter2D(ink, -1, cross, borderType=cv2.BORDER_CONSTANT)))
