"""Cuts pairs of crops from screenshots: as they were, and as a remote desktop delivers them."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

import av
import numpy as np
from numpy.typing import NDArray
from PIL import Image

Picture: TypeAlias = NDArray[np.uint8]

REGION = 192  # pixels that are compressed together
CROP = 48
CROPS_A_REGION = 5


def still(picture: Picture, codec: str, **options: int) -> Picture:
    packed = io.BytesIO()
    Image.fromarray(picture).save(packed, codec, **options)
    return np.asarray(Image.open(packed).convert("RGB"))


def h264(picture: Picture, quantiser: int) -> Picture:
    encoder = av.CodecContext.create("libx264", "w")
    encoder.height, encoder.width = picture.shape[:2]
    encoder.pix_fmt, encoder.options = "yuv420p", {"qp": str(quantiser), "preset": "veryfast", "tune": "zerolatency"}
    packets = encoder.encode(av.VideoFrame.from_ndarray(picture, "rgb24").reformat(format="yuv420p"))
    decoder = av.CodecContext.create("h264", "r")
    frames = [frame for packet in [*packets, *encoder.encode(None), None] for frame in decoder.decode(packet)]
    return frames[0].to_ndarray(format="rgb24")


def compress(picture: Picture, random: np.random.Generator) -> Picture:
    """One picture in twelve stays as it is, so that the network learns to leave such alone."""
    match random.integers(12):
        case 0:
            return picture
        case 1:
            return still(picture, "WEBP", quality=int(random.integers(50, 92)), method=1)
        case 2 | 3:
            return h264(picture, int(random.integers(20, 36)))
    return still(picture, "JPEG", quality=int(random.integers(40, 96)), subsampling=int(random.choice([0, 2, 2])))


def recolour(picture: Picture, random: np.random.Generator) -> Picture:
    """Stands in for the themes that the screenshots lack."""
    if random.random() < 0.5:
        return picture
    low, high = random.uniform(0, 60, 3), random.uniform(200, 255, 3)
    if random.random() < 0.5:
        low, high = np.full(3, low[0]), np.full(3, 255.0)
    if random.random() < 0.3:
        low, high = high, low
    return np.rint(low + picture[..., random.permutation(3)] / 255 * (high - low)).astype(np.uint8)


def busy_place(picture: Picture, side: int, random: np.random.Generator) -> tuple[slice, slice]:
    """Picks the square with the most detail of a few, as most of a screen is blank. Sometimes that is faint detail."""
    low, high = (8, 255) if random.random() < 0.8 else (2, 14)

    def detail(place: tuple[slice, slice]) -> float:
        green = picture[place][..., 1].astype(np.int16)
        bends = np.abs(np.diff(np.diff(green, axis=0), axis=1))
        return float(((bends > low) & (bends <= high)).sum() - (bends > high).sum() / 2 + green.std() / 100)

    corners = random.integers(0, np.array(picture.shape[:2]) - side + 1, (random.integers(2, 7), 2))
    return max(((slice(y, y + side), slice(x, x + side)) for y, x in corners), key=detail)


def cut(shots: Iterable[Path], regions: int, seed: int) -> Picture:
    """Returns pairs x (clean, compressed) x CROP x CROP x RGB, from that many regions of each shot."""
    random, pairs = np.random.default_rng(seed), []
    for path in shots:
        shot = np.asarray(Image.open(path).convert("RGB"))
        for _ in range(regions):
            clean = np.ascontiguousarray(recolour(shot[busy_place(shot, REGION, random)], random))
            both = [clean, compress(clean, random)]
            if random.random() < 0.15:  # the viewer scales what it receives
                size = (int(REGION * random.uniform(0.75, 1.4)),) * 2
                both = [np.asarray(Image.fromarray(one).resize(size, Image.Resampling.BILINEAR)) for one in both]
            for _ in range(CROPS_A_REGION):
                place = busy_place(both[0], CROP, random)
                pairs.append(np.stack([one[place] for one in both]))
    return np.stack(pairs)
