"""The one file that carries everything training needs."""

import lzma
import pickle
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Icon:
    source: str
    name: str
    label: int
    data: bytes  # an SVG, a PNG or a WebP
    alternatives: tuple[int, ...] = ()  # what else its name may stand for

    @property
    def of_program(self) -> bool:
        return self.source.startswith("program ")


@dataclass(frozen=True)
class Corpus:
    icons: list[Icon]
    fonts: dict[str, bytes]
    photos: list[bytes]

    def save(self, path: Path) -> None:
        path.write_bytes(lzma.compress(pickle.dumps(self), preset=5))


def load(path: Path) -> Corpus:
    corpus: Corpus = pickle.loads(lzma.decompress(path.read_bytes()))
    return corpus
