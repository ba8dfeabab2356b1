"""Scores the exported reader on lines in the fonts left out of training, as Markdown."""

import argparse
from pathlib import Path

import numpy as np
import onnxruntime
from alphabet import BLANK, GROUPS, PICTURE
from batches import Press
from material import load

JOBS = 10
SURE = 0.85  # cleanConfidence in package sight


def score(press: Press, model: Path) -> str:
    session = onnxruntime.InferenceSession(model)
    right, sure, pictured, found, slips = [], [], [], [], []
    for lines in (lines for _ in range(JOBS) for lines in press.take() if len(lines.ink)):
        symbols, zones = session.run(None, {"ink": lines.ink[:, None].astype(np.float32) / 255})
        for chances, truth in zip(symbols, lines.symbols, strict=True):
            best = chances.argmax(axis=1)
            starts = np.flatnonzero(np.diff(best, prepend=-1))
            strokes = best[starts] != BLANK
            read, written = (
                "".join(GROUPS[symbol][0] for symbol in s) for s in (best[starts][strokes], truth[truth != BLANK])
            )
            right.append(read == written)
            sure.append(bool(np.maximum.reduceat(chances.max(axis=1), starts)[strokes].min(initial=1) >= SURE))
            slips += [f"- `{written}` as `{read}`"] * (sure[-1] and not right[-1])
        pictured += (lines.zones == PICTURE).any(axis=1).tolist()
        found += ((zones[..., PICTURE] >= 0.5).sum(axis=1) >= 2).tolist()
    exact, confident, icon, seen = map(np.array, (right, sure, pictured, found))
    rates = [exact, confident, ~exact[confident], seen[icon], seen[~icon]]
    table = [
        "| Lines | Read exactly | Read with confidence | Of those, wrong | Icon found | Icon invented |",
        "|---" * 6 + "|",
        f"| {len(exact):,} | {' | '.join(f'{rate.mean():.1%}' for rate in rates)} |",
    ]
    return "\n".join([*table, "", "Some confident slips:", "", *slips[:40]])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path)
    parser.add_argument("model", type=Path)
    arguments = parser.parse_args()
    print(score(Press(load(arguments.material), test=True), arguments.model))
