"""The file that carries what training needs beside the line reader's material."""

import lzma
import pickle
from dataclasses import dataclass
from pathlib import Path

from material import Font
from things import Picture, Thing


@dataclass(frozen=True)
class Typeface:
    font: Font
    capitals: bool  # its small letters are drawn as capitals
    grid: int  # the size at which it falls on whole pixels, or 0


@dataclass(frozen=True)
class Window:
    """A real one."""

    encoded: bytes
    things: list[Thing]


@dataclass(frozen=True)
class Stock:
    typefaces: list[Typeface]
    pictures: list[bytes]
    icons: list[Picture]  # with alpha
    windows: list[Window]

    def save(self, path: Path) -> None:
        path.write_bytes(lzma.compress(pickle.dumps(self), preset=3))


def load(path: Path) -> Stock:
    stock: Stock = pickle.loads(lzma.decompress(path.read_bytes()))
    return stock
