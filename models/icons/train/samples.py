"""Renders the corpus into labelled glyphs on every core."""

import multiprocessing
from collections import Counter
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from corpus import Corpus, Icon
from drawn import not_an_icon
from glyph import PLANES, SIDE
from labels import NOT_ICON, OTHER
from numpy.typing import NDArray
from screen import draw, photograph
from sets import COMMON_SETS, WEB_SETS

UNIT = 127  # glyphs are kept as signed bytes
LOOKS_PER_DRAWING = 4
# Of all samples; the rest are not icons.
CONCEPT_SHARE, OTHER_SHARE = 0.6, 0.27
CHUNK = 400

Job = tuple[Icon | None, int]  # None is something that is not an icon; the number of samples


@dataclass
class Samples:
    glyphs: NDArray[np.int8]
    labels: NDArray[np.int64]
    jobs: NDArray[np.int64]  # which job each came from


def favour(icon: Icon) -> int:
    """Desktop themes are few beside the web sets, and differ more from each other."""
    return 4 if icon.source in COMMON_SETS else 1 if icon.source in WEB_SETS else 2


def training_jobs(icons: list[Icon], total: int) -> list[Job]:
    """Shares total out so that neither a large set nor a common concept drowns the others."""
    in_set = Counter((icon.source, icon.label) for icon in icons)
    listed = [icon for icon in icons if icon.label != OTHER]
    weights = [favour(icon) / in_set[icon.source, icon.label] ** 0.6 for icon in listed]
    concepts = np.array([icon.label for icon in listed])
    shares = weights / np.sqrt(np.bincount(concepts, weights))[concepts]
    counts = np.ceil(shares / shares.sum() * total * CONCEPT_SHARE)
    others = [icon for icon in icons if icon.label == OTHER]
    jobs: list[Job] = [(icon, int(count)) for icon, count in zip(listed, counts, strict=True)]
    jobs += [(icon, max(1, round(total * OTHER_SHARE / len(others)))) for icon in others]
    return jobs + [(None, CHUNK)] * round(total * (1 - CONCEPT_SHARE - OTHER_SHARE) / CHUNK)


_corpus: Corpus  # in a worker


def start_worker(corpus: Corpus) -> None:
    global _corpus
    _corpus = corpus
    cv2.setNumThreads(0)


def render_job(seeded: tuple[int, Job]) -> NDArray[np.int8]:
    seed, (icon, count) = seeded
    chance = Random(seed)
    glyphs, layer = [], None
    for i in range(count):
        if icon is None:
            layer = not_an_icon(_corpus, chance)
        elif i % LOOKS_PER_DRAWING == 0:
            layer = draw(icon.data, chance)
        if layer is not None and (glyph := photograph(layer, chance)) is not None:
            glyphs.append(glyph)
    return np.clip(np.round(np.array(glyphs) * UNIT), -UNIT, UNIT).astype(np.int8).reshape(-1, PLANES, SIDE, SIDE)


def render(corpus: Corpus, jobs: list[Job], seed: int) -> Samples:
    glyphs = np.empty((sum(count for _, count in jobs), PLANES, SIDE, SIDE), np.int8)
    counts, end = [], 0
    with multiprocessing.get_context("fork").Pool(initializer=start_worker, initargs=(corpus,)) as pool:
        for done in pool.imap(render_job, enumerate(jobs, seed << 32), chunksize=8):
            glyphs[end : end + len(done)] = done
            end += len(done)
            counts.append(len(done))
    labels = [NOT_ICON if icon is None else icon.label for icon, _ in jobs]
    return Samples(glyphs[:end], np.repeat(labels, counts), np.repeat(np.arange(len(jobs)), counts))
