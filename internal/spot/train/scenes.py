"""Renders scenes on every core: invented panels over pictures, and pieces of real windows."""

import itertools
import multiprocessing
import os
import re
import string
from collections import deque
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from alphabet import SPACE
from clutter import floats
from lettering import Hand
from lines import favour
from material import Material
from numpy.typing import NDArray
from paint import ground, lay, plate, rounded, under
from panels import Crop, Page, Panel
from phrases import Writer
from sources import TEST_FONTS
from stock import Stock, Typeface
from things import FIELD, HEIGHT, TOGGLE, WIDTH, Picture, Thing, chart, share
from typeset import Letter

SIZES = [9, 10, 11, 12, 12, 13, 13, 14, 14, 15, 16, 16, 18, 18, 20, 22, 24, 28, 32, 40, 52]
SMALLEST_DISPLAY = 13  # ornate fonts are not set smaller
REAL_SHARE = 0.25
SCENES_PER_JOB, SCENES_PER_STYLE = 32, 4
MOST_CROPS, MOST_LETTERS = 32, 48


@dataclass
class Scenes:
    pictures: Picture
    owners: NDArray[np.uint8]
    things: NDArray[np.float32]
    crops: NDArray[np.float32]  # the box and the seam; all 0 past the last
    symbols: NDArray[np.int16]
    centres: NDArray[np.float32]


def decode(encoded: bytes) -> Picture:
    return np.asarray(cv2.imdecode(np.frombuffer(encoded, np.uint8), cv2.IMREAD_COLOR), np.uint8)


def compressed(picture: Picture, chance: Random) -> Picture:
    if chance.random() > 0.15:
        return picture
    return decode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(45, 92)])[1].tobytes())


class Studio:
    def __init__(self, material: Material, stock: Stock) -> None:
        self.stock, self.writer = stock, Writer(material)
        self.pictures = [decode(picture) for picture in stock.pictures]
        self.windows = [decode(window.encoded) for window in stock.windows]
        self.plain = [Typeface(font, False, 0) for font in material.fonts if not re.match(TEST_FONTS, font.name)]
        self.favours = [favour(typeface.font) ** 0.5 for typeface in self.plain]
        usable = [typeface for typeface in stock.typefaces if typeface.font.letters > {*string.ascii_letters, *" :019"}]
        self.bitmaps = [typeface for typeface in usable if typeface.grid or ".pcf" in typeface.font.name]
        self.display = [typeface for typeface in usable if not typeface.grid and ".pcf" not in typeface.font.name]
        self.foreign = [Typeface(font, False, 0) for font in material.foreign_fonts]

    def hand(self, chance: Random) -> Hand:
        kind, size = chance.random(), chance.choice(SIZES)
        if kind < 0.18:
            return Hand(chance.choice(self.bitmaps), chance.choice([0, min(size, 30)]), chance)
        if kind < 0.6:
            return Hand(chance.choice(self.display), max(size, SMALLEST_DISPLAY) * 1.1, chance)
        return Hand(chance.choices(self.plain, self.favours)[0], size, chance)

    def invent(self, width: int, height: int, hands: list[Hand], chance: Random) -> Page:
        page = Page(ground(width, height, self.pictures, chance))
        left = chance.randint(-30, 30)
        while left < width - 40:
            hand = chance.choice(hands)
            right = left + round(hand.size * chance.uniform(8, 24))
            if hand.size > 20:
                right = min(right, max(width + 10, left + round(5 * hand.size)))
            top = chance.choice([-8, -8, chance.randint(0, height // 2)])
            box, margin = (left, top, right, height + chance.choice([8, 8, -top // 2])), chance.randint(4, 16)
            if chance.random() < 0.35:
                frame = plate(under(page.canvas, box).mean(axis=0), chance, raised=True)
                frame.radius, frame.opacity = min(frame.radius, 12), chance.choice([1, 0.85, 0.6])
                frame.draw(page.canvas, box)
            elif chance.random() < 0.15:
                size = (right - left, round(box[3]) - top)
                lay(page.canvas, rounded(*size, 0), ground(*size, self.pictures, chance), left, top)
            inside = (left + margin, top + margin, right - margin, box[3] - margin)
            Panel(page, inside, hand, self.writer, self.stock.icons, chance).fill()
            left = right + chance.choice([0, 4, 20, 90])
        if left > width + 20 and chance.random() < 0.1:
            self.add_foreign(page, chance)
        for _ in range(2):  # what is no text
            x, y, tall = chance.uniform(0, width), chance.uniform(0, height), chance.uniform(8, 30)
            blank = (x, y, x + tall * chance.uniform(1, 5), y + tall)
            if not any(share(blank, thing.box) for thing in page.things) and chance.random() < 0.4:
                page.crops.append(Crop(blank))
        return page

    def add_foreign(self, page: Page, chance: Random) -> None:
        """Covers the top of the page with labels in a script that is left unread."""
        hand = Hand(chance.choice(self.foreign), chance.uniform(12, 24), chance)
        box, letters = (0, 0, page.canvas.shape[1], 100), sorted(hand.typeface.font.letters - {" "})
        page.canvas[:100] = ground(box[2], 100, self.pictures, chance)
        page.things = [Thing(t.kind, t.box, t.role, t.state, t.box[1] < 100) for t in page.things if t.box[3] > 100]
        page.crops = [crop for crop in page.crops if crop.box[1] >= 100]
        panel = Panel(page, box, hand, self.writer, self.stock.icons, chance)
        for x, middle in itertools.product((10, 190), (18, 50, 82)):
            panel.write(hand.set("".join(chance.choices(letters, k=chance.randint(2, 5)))), x, middle)

    def real(self, width: int, height: int, chance: Random) -> Page:
        number = chance.randrange(len(self.windows))
        window, things = self.windows[number], self.stock.windows[number].things
        controls = [thing for thing in things if thing.kind in (TOGGLE, FIELD) and not thing.doubtful]
        around = chance.choice(controls if controls and chance.random() < 0.4 else things or [Thing(0, (0, 0, 0, 0))])
        left, top = (
            max(min(round(around.box[i] - chance.random() * side), window.shape[1 - i] - side), 0)
            for i, side in enumerate((width, height))
        )
        piece = window[top : top + height, left : left + width]
        canvas = floats(
            cv2.copyMakeBorder(piece, 0, height - len(piece), 0, width - piece.shape[1], cv2.BORDER_CONSTANT)
        )
        if chance.random() < 0.15:
            canvas = canvas * 0.85 + 0.15 * ground(width, height, self.pictures, chance)
        near = (left, top, left + width, top + height)
        return Page(canvas, [thing.moved(1, -left, -top) for thing in things if share(thing.box, near)])

    def scene(self, hands: list[Hand], chance: Random) -> tuple[Picture, list[Thing], list[Crop]]:
        small = min(hand.size for hand in hands) < 12
        zoom = (
            chance.choice([0.9 if small else 0.75, 0.85 + 0.2 * small, 1.25, 1.5, 2]) if chance.random() < 0.25 else 1
        )
        size = (round(WIDTH / zoom), round(HEIGHT / zoom))
        page = self.real(*size, chance) if chance.random() < REAL_SHARE else self.invent(*size, hands, chance)
        picture = cv2.convertScaleAbs(np.maximum(page.canvas, 0))
        if zoom != 1:
            method = cv2.INTER_NEAREST_EXACT if zoom > 1 and chance.random() < 0.3 else cv2.INTER_LINEAR
            picture = cv2.resize(picture, (WIDTH, HEIGHT), interpolation=method)
        elif not small and chance.random() < 0.1:  # drawn between pixels, as a texture
            picture = cv2.blur(picture, chance.choice([(2, 1), (2, 2)]))
        crops = [
            Crop(
                (c.box[0] * zoom, c.box[1] * zoom, c.box[2] * zoom, c.box[3] * zoom),
                [Letter(one.symbol, one.start * zoom, one.end * zoom) for one in c.letters],
                (c.seam[0] * zoom, c.seam[1] * zoom),
            )
            for c in page.crops
        ]
        return compressed(np.asarray(picture, np.uint8), chance), [t.moved(zoom, 0, 0) for t in page.things], crops


_studio: Studio  # in a worker


def render_job(seed: int) -> Scenes:
    chance, shape = Random(seed), (SCENES_PER_JOB, MOST_CROPS)
    boxes = np.zeros((*shape, 6), np.float32)
    symbols, centres = np.zeros((*shape, MOST_LETTERS), np.int16), np.zeros((*shape, MOST_LETTERS), np.float32)
    pictures, charts = [], []
    for i in range(SCENES_PER_JOB):
        if i % SCENES_PER_STYLE == 0:
            hands = [_studio.hand(chance) for _ in range(2)]
        picture, things, crops = _studio.scene(hands, chance)
        pictures.append(picture)
        charts.append(chart(things))
        whole = [c for c in crops if share(c.box, (0, 0, WIDTH, HEIGHT)) > 0.999 and len(c.letters) <= MOST_LETTERS]
        for j, crop in enumerate(chance.sample(whole, min(len(whole), MOST_CROPS))):
            letters = [one for one in crop.letters if one.symbol >= SPACE]
            boxes[i, j] = *crop.box, *crop.seam
            symbols[i, j, : len(letters)] = [one.symbol for one in letters]
            centres[i, j, : len(letters)] = [(one.start + one.end) / 2 for one in letters]
    owners, tables = zip(*charts, strict=True)
    return Scenes(np.stack(pictures), np.stack(owners), np.stack(tables), boxes, symbols, centres)


class Mill:
    """Renders scenes without end."""

    def __init__(self, material: Material, stock: Stock, first_seed: int) -> None:
        global _studio
        cv2.setNumThreads(0)
        _studio = Studio(material, stock)
        workers = max(multiprocessing.cpu_count() - 1, 1)
        self.pool = multiprocessing.get_context("fork").Pool(workers, os.nice, (10,))
        self.seeds = itertools.count(first_seed)
        self.jobs = deque(self.pool.apply_async(render_job, (next(self.seeds),)) for _ in range(3 * workers))

    def ready(self) -> bool:
        return self.jobs[0].ready()

    def take(self) -> Scenes:
        self.jobs.append(self.pool.apply_async(render_job, (next(self.seeds),)))
        return self.jobs.popleft().get()
