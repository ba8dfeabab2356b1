"""Drawings made here: what is not an icon, and the plain signs that toolkits draw with lines."""

import io
import string
from functools import cache
from random import Random

import cv2
import numpy as np
from corpus import Corpus, Icon
from glyph import Floats
from labels import CLASSES
from PIL import Image, ImageDraw, ImageFont
from screen import floats, rasterise

# Signs such as + < ? % are left out: applications use them as icons.
CHARACTERS = string.ascii_letters * 2 + string.digits * 4 + "&#()[]{}/\\:;,*@_~äéñßøДЖЯПЛλπ"


def svg(body: str, stroke: float) -> bytes:
    frame = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" fill="none" stroke="#000"'
    return f'{frame} stroke-width="{stroke}">{body}</svg>'.encode()


def signs() -> list[Icon]:
    """Window buttons and arrows, in the proportions that toolkits give them."""
    shapes: list[tuple[str, str, float]] = []
    for stroke in (1, 1.5, 2):
        for reach in (3, 4, 5):
            low, high = 8 - reach - stroke % 2 / 2, 8 + reach + stroke % 2 / 2
            middle = 8 + stroke % 2 / 2
            paths = {
                "Close": f"M{low} {low}L{high} {high}M{low} {high}L{high} {low}",
                "Add": f"M{low} {middle}H{high + stroke % 2}M{middle} {low}V{high + stroke % 2}",
                "Minus": f"M{low} {middle}H{high}",
                "Restore": f"M{low} {low + 2}H{high - 2}V{high}H{low}zM{low + 2} {low}H{high}V{high - 2}",
            }
            if reach < 5:  # larger squares are check boxes
                paths["Maximize"] = f"M{low} {low}H{high}V{high}H{low}z"
            shapes += [(name, f'<path d="{path}"/>', stroke) for name, path in paths.items()]
            for name, angle in {"Down": 0, "Back": 90, "Up": 180, "Forward": 270}.items():
                arrow = f'<path transform="rotate({angle} 8 8)" d="M{8 - reach} 6l{reach} {reach}l{reach} -{reach}"'
                shapes.append((name, arrow + "/>", stroke))
                if stroke == 1:
                    shapes.append((name, arrow + ' fill="#000" stroke="none"/>', stroke))
    return [Icon("drawn", name, CLASSES.index(name), svg(body, stroke)) for name, body, stroke in shapes]


@cache
def font(data: bytes, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(data), size, layout_engine=ImageFont.Layout.BASIC)


def text(corpus: Corpus, chance: Random) -> Floats | None:
    name = chance.choice(list(corpus.fonts))
    length = chance.choices([1, 2, 3, 4], [10, 5, 2, 1])[0]
    letters = "".join(chance.choices(chance.choice([CHARACTERS, CHARACTERS, string.ascii_lowercase]), k=length))
    if (letters == "B" and ("Bold" in name or "Medium" in name)) or (letters in ("I", "l", "/") and "Italic" in name):
        return None  # these are the icons Bold and Italic
    face = font(corpus.fonts[name], chance.choice([10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 26, 30, 40]))
    _, _, right, bottom = face.getbbox(letters)
    image = Image.new("L", (int(right) + 4, int(bottom) + 2))
    ImageDraw.Draw(image).text((2, 0), letters, 255, face)
    return floats(np.asarray(image) / 255)


def control(_: Corpus, chance: Random) -> Floats | None:
    """A check box, radio button, switch or colour swatch."""
    radius = chance.choice([0, 0, 1, 2, 3, 4, 8])
    ticked = '<path d="M4 8.3l2.8 2.7l5.2-5.8" stroke="{}" stroke-width="' + f'{chance.uniform(1.2, 2.4)}"/>'
    mark = f'<circle cx="8" cy="8" r="{chance.uniform(2, 4.5)}" fill="{{}}" stroke="none"/>' if radius == 8 else ticked
    accent = f"#{chance.getrandbits(24):06x}" if chance.random() < 0.5 else chance.choice(["#3584e4", "#0075ff"])
    box = f'<rect x=".5" y=".5" width="15" height="15" rx="{radius}"'
    filled = f'{box} fill="{accent}" stroke="{accent}"/>'
    knob = f'<circle cx="{chance.choice([4.5, 11.5])}" cy="8" r="3.2" fill="#fff" stroke="none"/>'
    body = chance.choice(
        [
            f"{box}/>",
            f'{box} fill="#fff" stroke="#aaa"/>',
            f"{box}/>" + mark.format("#000"),
            f'{box} fill="#fff" stroke="#999"/>' + mark.format(chance.choice(["#222", accent])),
            filled,
            filled + mark.format("#fff"),
            f'<rect y="4" width="16" height="8" rx="4" fill="{accent}" stroke="none"/>{knob}',
        ]
    )
    rgba = rasterise(svg(body, chance.choice([0.8, 1, 1, 1.3])), chance.choice([13, 14, 16, 16, 18, 20, 24, 28, 32]))
    return rgba if rgba is None or rgba[..., :3].any() else np.ascontiguousarray(rgba[..., 3])


def border(_: Corpus, chance: Random) -> Floats:
    """Part of a frame: a corner, a side, a junction or a separator."""
    side = chance.randint(8, 36)
    image = Image.new("L", (3 * side, 3 * side))
    pen, width = ImageDraw.Draw(image), chance.choice([1, 1, 2, 3])
    x, y = chance.randint(side, 2 * side - 4), chance.randint(side, 2 * side - 4)
    kind = chance.randrange(4)
    if kind < 2:
        bottom = 3 * side if kind else min(2 * side - 1, y + side)
        pen.rounded_rectangle((x, y, 3 * side, bottom), chance.randint(0, 8), chance.choice([0, 0, 255]), 255, width)
    else:
        pen.line((x, 0, x, 3 * side), 255, width)
        if kind == 3:
            pen.line((x, y, 3 * side, y), 255, width)
    piece = floats(np.asarray(image))[side : 2 * side, side : 2 * side] / 255
    return np.ascontiguousarray(piece[:: chance.choice([1, -1]), :: chance.choice([1, -1])])


@cache
def decode(photo: bytes) -> Floats:
    return floats(np.asarray(Image.open(io.BytesIO(photo)).convert("RGBA")) / 255)


def photo(corpus: Corpus, chance: Random) -> Floats:
    whole = decode(chance.choice(corpus.photos))
    side, size = chance.randint(24, 280), chance.randint(14, 48)
    x, y = chance.randrange(whole.shape[1] - side), chance.randrange(whole.shape[0] - side)
    piece = floats(cv2.resize(whole[y : y + side, x : x + side], (size, size), interpolation=cv2.INTER_AREA))
    if chance.random() < 0.4:  # an avatar
        offsets = np.linspace(-1, 1, size)
        piece *= (np.hypot(offsets, offsets[:, None]) <= 1)[..., None]
    return piece


def not_an_icon(corpus: Corpus, chance: Random) -> Floats | None:
    return chance.choices([text, control, border, photo], [12, 4, 2, 2])[0](corpus, chance)
