"""The one file that carries everything that training the reader needs."""

import lzma
import pickle
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Font:
    name: str
    data: bytes
    letters: frozenset[str]


@dataclass(frozen=True)
class Material:
    fonts: list[Font]
    foreign_fonts: list[Font]
    phrases: dict[str, list[str]]  # by language
    icons: list[NDArray[np.uint8]]  # gray and alpha

    def save(self, path: Path) -> None:
        path.write_bytes(lzma.compress(pickle.dumps(self), preset=3))


def load(path: Path) -> Material:
    material: Material = pickle.loads(lzma.decompress(path.read_bytes()))
    return material
