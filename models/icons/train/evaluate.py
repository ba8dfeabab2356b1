"""Scores the exported classifier on the sets left out of training, as Markdown."""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
import onnxruntime
from corpus import Corpus, load
from labels import CLASSES, NOT_ICON, OTHER
from numpy.typing import NDArray
from samples import CHUNK, LOOKS_PER_DRAWING, UNIT, Job, render
from sets import TEST_SETS, group_of

THRESHOLD = 0.7  # minProbability in ../classifier.go
NOT_ICONS = 10_000


def evaluate(corpus: Corpus, model: Path) -> str:
    jobs: list[Job] = [
        (icon, LOOKS_PER_DRAWING * (1 if icon.label == OTHER else 4))
        for icon in corpus.icons
        if group_of(icon.source) != "training" and icon.label <= OTHER
    ]
    jobs += [(None, CHUNK)] * (NOT_ICONS // CHUNK)
    samples = render(corpus, jobs, seed=1)
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(model, options)
    batches = np.array_split(np.arange(len(samples.jobs)), len(samples.jobs) // 256)
    inputs = (
        {"glyphs": samples.glyphs[at].astype(np.float32) / UNIT, "grounds": samples.grounds[at]} for at in batches
    )
    scores = np.concatenate([session.run(None, batch)[0] for batch in inputs])
    guess, confidence = scores[:, :OTHER].argmax(axis=1), scores[:, :OTHER].max(axis=1)
    source = np.array([icon.source if icon else "" for icon, _ in jobs])[samples.jobs]
    labels = np.array([icon.label if icon else NOT_ICON for icon, _ in jobs])[samples.jobs]
    right = samples.classes[samples.jobs, guess]

    def row(title: str, chosen: NDArray[np.bool_], threshold: float) -> str:
        named = confidence >= threshold
        listed, other = chosen & (labels < OTHER), chosen & (labels == OTHER)
        rates = [right[listed], (named & right)[listed], (named & ~right)[listed], named[other]]
        cells = [title, str(len(set(samples.jobs[listed]))), *(f"{rate.mean():.1%}" for rate in rates)]
        return f"| {' | '.join(cells)} | {named[labels == NOT_ICON].mean():.2%} |"

    columns = "Icons | Best guess right | Named rightly | Named wrongly | Unlisted icons named | Non-icons named |"
    rule = "|---" * 7 + "|"
    group = np.array([group_of(icon.source) if icon else "" for icon, _ in jobs])[samples.jobs]
    calibration, test = group == "calibration", group == "test"
    lines = [f"| Threshold, on calibration sets | {columns}", rule]
    lines += [row(str(threshold), calibration, threshold) for threshold in (0.5, 0.7, 0.8, 0.9, 0.95, 0.98)]
    lines += ["", f"| Test set, at {THRESHOLD} | {columns}", rule]
    lines += [row(name, source == name, THRESHOLD) for name in sorted(TEST_SETS)]
    lines += [row("programs' own", test & np.char.startswith(source, "program "), THRESHOLD)]
    lines += [row("all", test, THRESHOLD), "", "Commonest wrong names on the calibration sets:", ""]
    wrong = np.flatnonzero(calibration & ~right & (confidence >= THRESHOLD))
    mistakes = Counter(f"{i.source}:{i.name} as {CLASSES[guess[n]]}" for n in wrong if (i := jobs[samples.jobs[n]][0]))
    return "\n".join(lines + [f"- {mistake} ({count})" for mistake, count in mistakes.most_common(40)]) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("model", type=Path)
    arguments = parser.parse_args()
    print(evaluate(load(arguments.corpus), arguments.model), end="")
