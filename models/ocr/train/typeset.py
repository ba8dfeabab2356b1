"""Sets text as toolkits do: with or without hints, kerning, smoothing and positions between pixels."""

import ctypes
import io
import re
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

import freetype
import numpy as np
import uharfbuzz as harfbuzz
from alphabet import classes
from material import Font
from numpy.typing import NDArray
from sources import CAPITALS_ONLY

Floats: TypeAlias = NDArray[np.float32]

PHASES = 4  # positions within a pixel
LOADS = {
    freetype.FT_LOAD_NO_HINTING | freetype.FT_LOAD_NO_BITMAP: 5,
    freetype.FT_LOAD_TARGET_LIGHT | freetype.FT_LOAD_NO_BITMAP: 9,
    freetype.FT_LOAD_TARGET_NORMAL: 4,
    freetype.FT_LOAD_FORCE_AUTOHINT: 1,
    freetype.FT_LOAD_TARGET_MONO: 1,
}


@dataclass(frozen=True)
class Stamp:
    """Ink from 0 to 1, placed from a point on the baseline."""

    ink: Floats
    left: int
    top: int  # negative above the baseline


@dataclass(frozen=True)
class Letter:
    symbol: int
    start: float
    end: float


class Pen:
    """One font at one size, with one way of drawing it."""

    def __init__(self, font: Font, size: float, chance: Random) -> None:
        self.font, self.face = font, freetype.Face(io.BytesIO(font.data))
        self.capitals = re.match(CAPITALS_ONLY, font.name) is not None
        self.stamps: dict[tuple[int, int], tuple[Stamp, float]] = {}
        self.shaper, self.load, self.tracking, self.slant = None, freetype.FT_LOAD_DEFAULT, 0.0, 0.0
        self.fractional, self.snapped, self.size = False, False, size
        if not self.face.is_scalable:
            self.face.select_size(0)
            self.size = self.face.size.y_ppem
            return
        self.load = chance.choices(list(LOADS), list(LOADS.values()))[0]
        if self.load == freetype.FT_LOAD_TARGET_MONO:
            self.size = min(max(round(size), 11), 18)
        width = self.size * (chance.uniform(0.85, 1.12) if chance.random() < 0.15 else 1)
        self.face.set_char_size(round(width * 64), round(self.size * 64))
        self.shaper = harfbuzz.Font(harfbuzz.Face(font.data))
        self.shaper.scale = (round(width * 64), round(self.size * 64))
        self.fractional = self.load != freetype.FT_LOAD_TARGET_MONO and chance.random() < 0.6
        self.snapped = chance.random() < 0.3  # each letter moves to the nearest pixel, as in LibreOffice
        self.tracking = chance.uniform(-0.03, 0.1) * size if chance.random() < 0.12 else 0
        self.slant = 0.2 if chance.random() < 0.025 and "Italic" not in font.name else 0
        self.features = {"kern": chance.random() < 0.85, "liga": chance.random() < 0.7, "calt": False}
        self.features |= {"tnum": chance.random() < 0.2, "zero": chance.random() < 0.05}

    def stamp(self, glyph: int, phase: int) -> tuple[Stamp, float]:
        """Returns a glyph and its hinted advance."""
        if (glyph, phase) not in self.stamps:
            shear = freetype.Matrix(1 << 16, int(self.slant * 65536), 0, 1 << 16)
            self.face.set_transform(shear, freetype.Vector(phase * 64 // PHASES, 0))
            self.face.load_glyph(glyph, self.load | freetype.FT_LOAD_RENDER)
            slot = self.face.glyph
            bitmap = slot.bitmap
            data = ctypes.string_at(bitmap._FT_Bitmap.buffer, bitmap.rows * bitmap.pitch)  # .buffer is a slow list
            rows = np.frombuffer(data, np.uint8).reshape(bitmap.rows, bitmap.pitch)
            mono = bitmap.pixel_mode == freetype.FT_PIXEL_MODE_MONO
            ink = (np.unpackbits(rows, axis=1) if mono else rows / 255)[:, : bitmap.width].astype(np.float32)
            self.stamps[glyph, phase] = Stamp(ink, slot.bitmap_left, -slot.bitmap_top), slot.advance.x / 64
        return self.stamps[glyph, phase]

    def shape(self, text: str) -> list[tuple[int, int, float]]:
        """Returns each glyph with the index of its first letter, and its advance."""
        if self.shaper is None:
            glyphs = [self.face.get_char_index(ord(letter)) for letter in text]
            return [(glyph, i, self.stamp(glyph, 0)[1]) for i, glyph in enumerate(glyphs)]
        buffer = harfbuzz.Buffer()
        buffer.add_codepoints([ord(letter) for letter in text])
        buffer.guess_segment_properties()
        buffer.direction = "ltr"
        harfbuzz.shape(self.shaper, buffer, self.features)
        pairs = zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
        return [(info.codepoint, info.cluster, place.x_advance / 64) for info, place in pairs]

    def space(self) -> float:
        return self.shape(" ")[0][2] + self.tracking

    def set(self, text: str, x: float, spacing: float = 1) -> tuple[list[Stamp], list[Letter]]:
        """Sets text from x. Its spaces are spacing times their usual width."""
        stamps, letters, shaped = [], [], self.shape(text)
        for (glyph, first, advance), (_, last, _) in zip(shaped, [*shaped[1:], (0, len(text), 0)], strict=True):
            advance = (advance + self.tracking) * (spacing if text[first] == " " else 1)
            if not self.fractional:
                x, advance = round(x), round(advance)
            whole, phase = (round(x), 0) if self.snapped else divmod(round(x * PHASES), PHASES)
            stamp, _ = self.stamp(glyph, phase)
            stamps.append(Stamp(stamp.ink, whole + stamp.left, stamp.top))
            symbols = [symbol for letter in text[first:last] for symbol in classes(letter)]
            for i, symbol in enumerate(symbols):
                letters.append(Letter(symbol, x + advance * i / len(symbols), x + advance * (i + 1) / len(symbols)))
            x += advance
        return stamps, letters
