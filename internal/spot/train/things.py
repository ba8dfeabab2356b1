"""What the spotter looks for, and the truth about a scene. ../cells.go repeats the numbers."""

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Box: TypeAlias = tuple[float, float, float, float]  # left, top, right, bottom
Picture: TypeAlias = NDArray[np.uint8]  # blue, green and red

WIDTH, HEIGHT = 384, 256  # of a scene
CELL = 4  # pixels for each output

TEXT, TOGGLE, FIELD, ICON = range(4)
KINDS = 4
CHECKBOX, RADIO, SWITCH = range(3)
TEXTBOX, COMBOBOX = range(2)
OFF, ON, MIXED = range(3)
UNKNOWN = -1

MOST_THINGS = 160
IGNORED = 255  # in the place of a thing's number


@dataclass(frozen=True)
class Thing:
    kind: int
    box: Box
    role: int = UNKNOWN
    state: int = UNKNOWN
    doubtful: bool = False  # nothing is taught about its kind there

    def moved(self, zoom: float, x: float, y: float) -> "Thing":
        left, top, right, bottom = (side * zoom for side in self.box)
        return replace(self, box=(left + x, top + y, right + x, bottom + y))


def union(a: Box, b: Box) -> Box:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def share(inner: Box, outer: Box) -> float:
    """Returns how much of inner lies in outer."""
    width, height = (max(min(inner[i + 2], outer[i + 2]) - max(inner[i], outer[i]), 0) for i in (0, 1))
    return width * height / max((inner[2] - inner[0]) * (inner[3] - inner[1]), 1)


def cells(start: float, end: float, inset: float) -> slice:
    """Returns those whose centres lie that far inside, or else the one in the middle."""
    inset = min(inset, (end - start - CELL) / 2)
    return slice(max(round((start + inset) / CELL), 0), max(round((end - inset) / CELL), 0))


def chart(things: list[Thing]) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """Returns, for each kind and cell, the number of the thing whose core it is in, and a table of those things."""
    owners = np.zeros((KINDS, HEIGHT // CELL, WIDTH // CELL), np.uint8)
    table, count = np.zeros((MOST_THINGS, 6), np.float32), 0
    for thing in sorted(things, key=lambda thing: not thing.doubtful):
        left, top, right, bottom = thing.box
        if right <= 0 or bottom <= 0 or left >= WIDTH or top >= HEIGHT:
            continue
        cut = share(thing.box, (left, 0, right, HEIGHT) if thing.kind in (TEXT, FIELD) else (0, 0, WIDTH, HEIGHT)) < 0.8
        if thing.doubtful or cut or count + 1 == MOST_THINGS:
            owners[thing.kind, cells(top, bottom, -2), cells(left, right, -2)] = IGNORED
            continue
        count += 1
        inset = (bottom - top) / 4
        owners[thing.kind, cells(top, bottom, inset), cells(left, right, inset)] = count
        table[count] = *thing.box, thing.role, thing.state
    return owners, table
