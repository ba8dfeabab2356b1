"""The preprocessing of ../glyph.go. Run it to write the sample that the Go test compares with."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Bytes: TypeAlias = NDArray[np.uint8]

SIDE = 32
INK_SPAN = 28
PLANES = 4
MARGIN = 2
MIN_CONTRAST = 16
INK_FRACTION = 5
MIN_INK_SIDE = 5


class Glyph(NamedTuple):
    planes: Floats  # PLANES x SIDE x SIDE
    ground: Floats  # red, green and blue from 0 to 1


@cache
def resampling(n: int, side: int) -> Floats:
    step = side / INK_SPAN
    reach = max(step, 1)
    centres = n / 2 + (np.arange(SIDE) + 0.5 - SIDE / 2) * step
    beyond = 2 * side  # background on either side counts towards the sum
    weights = np.maximum(1 - np.abs(np.arange(-beyond, n + beyond) + 0.5 - centres[:, None]) / reach, 0)
    return np.asarray((weights / weights.sum(axis=1, keepdims=True))[:, beyond:-beyond], np.float32)


def extent(mask: NDArray[np.bool_]) -> tuple[int, int, int, int]:
    """Returns the top, bottom, left and right of what is set, which must not be nothing."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return int(rows[0]), int(rows[-1]) + 1, int(columns[0]), int(columns[-1]) + 1


def cut_glyph(rgb: Bytes) -> Glyph | None:
    """Takes a box with MARGIN pixels around it."""
    ring = np.concatenate([rgb[0], rgb[-1], rgb[1:-1, 0], rgb[1:-1, -1]])
    ground = np.sort(ring, axis=0)[len(ring) // 2]
    colour = (rgb[MARGIN:-MARGIN, MARGIN:-MARGIN].astype(np.float32) - ground).transpose(2, 0, 1)
    strength = np.abs(colour).max(axis=0)
    peak = strength.max()
    if peak < MIN_CONTRAST:
        return None
    top, bottom, left, right = extent(strength * INK_FRACTION >= peak)
    side = max(bottom - top, right - left)
    if side < MIN_INK_SIDE:
        return None
    planes = np.concatenate([strength[None] / peak, colour / 255])[:, top:bottom, left:right]
    scaled = resampling(bottom - top, side) @ planes @ resampling(right - left, side).T
    return Glyph(scaled, ground.astype(np.float32) / 255)


def write_sample(path: Path) -> None:
    chance = np.random.default_rng(0)
    cases = []
    for width, height in [(17, 12), (14, 41)]:  # one to enlarge and one to shrink
        rgb = chance.integers(190, 210, (height, width, 3), dtype=np.uint8)
        rgb[3:-2, 4:-3] = chance.integers(0, 256, (height - 5, width - 7, 3))
        glyph = cut_glyph(rgb)
        assert glyph is not None
        thousandths = np.round(glyph.planes.ravel()[::7] * 1000).astype(int).tolist()
        cases.append({"Width": width, "Height": height, "RGB": rgb.ravel().tolist(), "EverySeventh": thousandths})
    path.write_text(json.dumps(cases, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    write_sample(Path(__file__).parent.parent / "testdata" / "glyphs.json")
