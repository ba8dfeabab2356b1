"""Renders lines on every core, as the reader's input, sorted by width."""

import itertools
import multiprocessing
import os
import re
from collections import deque
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from lines import Composer, Line
from material import Material
from numpy.typing import NDArray
from sources import TEST_FONTS

# As in ../builtin.go.
HEIGHT, MARGIN, STEP, MAX_ZOOM = 24, 8, 2, 3.5
# Width -> about what share of the lines needs it.
WIDTHS = {64: 0.08, 112: 0.2, 176: 0.26, 256: 0.22, 384: 0.18, 576: 0.06}
LINES_PER_STYLE, STYLES_PER_JOB = 40, 25


@dataclass
class Lines:
    """All of one width."""

    ink: NDArray[np.uint8]
    symbols: NDArray[np.int16]  # at the step of each letter's centre, and 0 between
    zones: NDArray[np.uint8]


def fit(line: Line, blank: int) -> Line:
    """Brings a line to the network's height."""
    ink = np.pad(np.round(line.ink * 255).astype(np.uint8), ((blank, blank), (0, 0)))
    zoom = min(HEIGHT / len(ink), MAX_ZOOM)
    width, height = max(round(ink.shape[1] * zoom), 1), round(len(ink) * zoom)
    scaled = cv2.resize(ink, (width, height), interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC)
    top = (HEIGHT - height) // 2
    return line.moved(np.pad(scaled, ((top, HEIGHT - height - top), (MARGIN, MARGIN))), width / ink.shape[1], MARGIN)


def arrays(lines: list[Line], width: int) -> Lines:
    steps = (len(lines), width // STEP)
    out = Lines(np.zeros((len(lines), HEIGHT, width), np.uint8), np.zeros(steps, np.int16), np.zeros(steps, np.uint8))
    for i, line in enumerate(lines):
        out.ink[i, :, : line.ink.shape[1]] = line.ink
        step = -1
        for letter in line.letters:
            step = max(int((letter.start + letter.end) / 2 / STEP), step + 1)
            out.symbols[i, min(step, steps[1] - 1)] = letter.symbol
        for zone in line.zones:
            out.zones[i, max(round(zone.start / STEP), 0) : round(zone.end / STEP)] = zone.symbol
    return out


_composer: Composer  # in a worker


def render_job(seed: int) -> list[Lines]:
    chance = Random(seed)
    by_width: dict[int, list[Line]] = {width: [] for width in WIDTHS}
    for _ in range(STYLES_PER_JOB):
        _composer.restyle(chance)
        for _ in range(LINES_PER_STYLE):
            if (line := _composer.make()) is not None:
                line = fit(line, max(len(line.ink) // 6, 1) if chance.random() < 0.08 else 0)
                if wide_enough := [width for width in WIDTHS if width >= line.ink.shape[1]]:
                    by_width[wide_enough[0]].append(line)
    return [arrays(lines, width) for width, lines in by_width.items()]


class Press:
    """Renders lines without end, in the fonts for training or in those left out of it."""

    def __init__(self, material: Material, test: bool) -> None:
        global _composer
        _composer = Composer(
            material, [font for font in material.fonts if bool(re.match(TEST_FONTS, font.name)) == test]
        )
        cv2.setNumThreads(0)
        workers = max(multiprocessing.cpu_count() - 1, 1)
        self.pool, self.seeds = multiprocessing.get_context("fork").Pool(workers, os.nice, (10,)), itertools.count()
        self.jobs = deque(self.pool.apply_async(render_job, (next(self.seeds),)) for _ in range(3 * workers))

    def ready(self) -> bool:
        return self.jobs[0].ready()

    def take(self) -> list[Lines]:
        """Waits for the next job's lines of each width."""
        self.jobs.append(self.pool.apply_async(render_job, (next(self.seeds),)))
        return self.jobs.popleft().get()
