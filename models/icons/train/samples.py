"""Renders the corpus into labelled glyphs on every core."""

import math
import multiprocessing
from collections import Counter
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from corpus import Corpus, Icon
from drawn import not_an_icon
from filenames import words_of
from glyph import PLANES, SIDE, Floats
from labels import CLASSES, NOT_ICON, OTHER, STYLE, UNLABELLED
from numpy.typing import NDArray
from screen import draw, photograph
from sets import COMMON_SETS, WEB_SETS

UNIT = 127  # glyphs are kept as signed bytes
LOOKS_PER_DRAWING = 4
# Of all samples; the rest are not icons.
CONCEPT_SHARE, OTHER_SHARE, UNLABELLED_SHARE = 0.5, 0.23, 0.16
VOCABULARY = 2048  # the commonest words of the icons' names
CHUNK = 400

Job = tuple[Icon | None, int]  # None is something that is not an icon; the number of samples


@dataclass
class Samples:
    glyphs: NDArray[np.int8]
    grounds: Floats
    jobs: NDArray[np.int64]  # which job each came from
    classes: NDArray[np.bool_]  # for each job, those of which it is one
    words: NDArray[np.bool_]  # for each job, those of its name


def favour(icon: Icon) -> float:
    """Desktop themes and programs' own pictures differ more from each other than the web sets do."""
    return 4 if icon.source in COMMON_SETS else 1 if icon.source in WEB_SETS else 1.5 if icon.of_program else 2


def training_jobs(icons: list[Icon], total: int) -> list[Job]:
    """Shares total out so that neither a large set nor a common concept drowns the others."""
    in_set = Counter((icon.source, icon.label) for icon in icons)
    listed = [icon for icon in icons if icon.label not in (OTHER, UNLABELLED)]
    weights = [favour(icon) / in_set[icon.source, icon.label] ** 0.6 for icon in listed]
    concepts = np.array([icon.label for icon in listed])
    shares = weights / np.sqrt(np.bincount(concepts, weights))[concepts]
    counts = np.ceil(shares / shares.sum() * total * CONCEPT_SHARE)
    others = [icon for icon in icons if icon.label == OTHER]
    jobs: list[Job] = [(icon, int(count)) for icon, count in zip(listed, counts, strict=True)]
    # Or whatever has colours would seem to be a listed concept.
    favours = np.array([1 if icon.source in WEB_SETS else 3 for icon in others])
    jobs += zip(others, np.ceil(favours / favours.sum() * total * OTHER_SHARE).astype(int).tolist(), strict=True)
    unlabelled = [icon for icon in icons if icon.label == UNLABELLED]
    jobs += [(icon, math.ceil(total * UNLABELLED_SHARE / len(unlabelled))) for icon in unlabelled]
    return jobs + [(None, CHUNK)] * round(total * (1 - CONCEPT_SHARE - OTHER_SHARE - UNLABELLED_SHARE) / CHUNK)


def classes_of(jobs: list[Job]) -> NDArray[np.bool_]:
    classes = np.zeros((len(jobs), len(CLASSES)), np.bool_)
    for row, (icon, _) in zip(classes, jobs, strict=True):
        if icon is None:
            row[NOT_ICON] = True
        else:
            row[slice(None) if icon.label == UNLABELLED else [icon.label, *icon.alternatives]] = True
    return classes


def wordings_of(jobs: list[Job]) -> NDArray[np.bool_]:
    """A word is common if many sources use it, and not just one program for all its files."""
    names = [(icon.source, words_of(STYLE.sub("", icon.name) + ".png")) if icon else ("", ()) for icon, _ in jobs]
    uses = Counter(word for _, word in sorted({(source, word) for source, words in names for word in words}))
    places = {word: i for i, (word, _) in enumerate(uses.most_common(VOCABULARY))}
    wordings = np.zeros((len(jobs), VOCABULARY), np.bool_)
    for row, (_, words) in zip(wordings, names, strict=True):
        row[[places[word] for word in words if word in places]] = True
    return wordings


_corpus: Corpus  # in a worker


def start_worker(corpus: Corpus) -> None:
    global _corpus
    _corpus = corpus
    cv2.setNumThreads(0)


def render_job(seeded: tuple[int, Job]) -> tuple[NDArray[np.int8], Floats]:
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
    planes = np.clip(np.round(np.array([glyph.planes for glyph in glyphs]) * UNIT), -UNIT, UNIT).astype(np.int8)
    return planes.reshape(-1, PLANES, SIDE, SIDE), np.array([glyph.ground for glyph in glyphs], np.float32).reshape(
        -1, 3
    )


def render(corpus: Corpus, jobs: list[Job], seed: int) -> Samples:
    glyphs = np.empty((sum(count for _, count in jobs), PLANES, SIDE, SIDE), np.int8)
    grounds, end = [], 0
    with multiprocessing.get_context("fork").Pool(initializer=start_worker, initargs=(corpus,)) as pool:
        for done, ground in pool.imap(render_job, enumerate(jobs, seed << 32), chunksize=8):
            glyphs[end : end + len(done)] = done
            end += len(done)
            grounds.append(ground)
    origins = np.repeat(np.arange(len(jobs)), list(map(len, grounds)))
    return Samples(glyphs[:end], np.concatenate(grounds), origins, classes_of(jobs), wordings_of(jobs))
