"""Shows a drawing as a screen would: some size, colours, scaling and an imperfect box."""

from random import Random

import cv2
import numpy as np
import resvg_py
from glyph import MARGIN, Floats, Glyph, cut_glyph, extent

SIZES = [12, 14, 16, 16, 16, 16, 18, 20, 20, 22, 24, 24, 24, 28, 30, 32, 32, 36, 40, 48]
PAD = 5
LARGE = 96  # strokes are thickened and thinned at this size


def floats(image: cv2.typing.MatLike) -> Floats:
    return np.asarray(image, np.float32)


def rasterise(data: bytes, size: int) -> Floats | None:
    """Returns premultiplied RGBA from 0 to 1. A PNG or WebP keeps its own size."""
    if not data.startswith((b"\x89PNG", b"RIFF")):
        try:
            data = resvg_py.svg_to_bytes(data.decode(), width=size, height=size, dpi=96, skip_system_fonts=True)
        except ValueError:
            return None
    image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if image is None or image.ndim != 3 or image.shape[2] != 4 or image.dtype != np.uint8 or not image[..., 3].any():
        return None
    rgba = floats(image[..., [2, 1, 0, 3]] / 255)
    rgba[..., :3] *= rgba[..., 3:]
    return rgba


def draw(data: bytes, chance: Random) -> Floats | None:
    """Returns the icon at a random size and weight: alpha alone if it has one colour, else RGBA."""
    size = chance.choice(SIZES)
    rgba = rasterise(data, LARGE if chance.random() < 0.25 else size)
    if rgba is None:
        return None
    solid = rgba[rgba[..., 3] > rgba[..., 3].max() / 4]
    plain = np.ptp(solid[:, :3] / solid[:, 3:], axis=0).max() < 0.1
    layer = np.ascontiguousarray(rgba[..., 3]) if plain else rgba
    if max(layer.shape[:2]) > max(SIZES):
        if plain:
            change = chance.choice([cv2.dilate, cv2.erode])
            layer = floats(change(layer, np.ones((chance.randint(2, 4),) * 2, np.uint8)))
        scale = size / LARGE
        layer = floats(
            cv2.resize(layer, None, fx=scale * chance.uniform(0.92, 1.08), fy=scale, interpolation=cv2.INTER_AREA)
        )
    elif max(layer.shape[:2]) > size >= 16 and chance.random() < 0.4:  # a toolbar shrinks a picture to its size
        scale = size / max(layer.shape[:2])
        layer = floats(cv2.resize(layer, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    return layer


def colour(chance: Random, low: int, high: int, tint: float) -> Floats:
    grey = chance.uniform(low, high)
    return np.clip([grey + chance.uniform(-tint, tint) for _ in range(3)], 0, 255).astype(np.float32)


def palette(chance: Random) -> tuple[Floats, Floats]:
    """Returns a background and an ink that stands out from it."""
    while True:
        light, dark = colour(chance, 215, 262, 7), colour(chance, 0, 85, 9)
        vivid, grey = colour(chance, 90, 170, 125), colour(chance, 90, 190, 6)
        pairs = [
            (light, dark),
            (dark, light),
            (light, grey),
            (dark, grey),
            (light, vivid),
            (dark, vivid),
            (vivid, light),
            (colour(chance, 110, 215, 12), dark),
        ]
        ground, ink = chance.choices(pairs, [8, 6, 3, 2, 2, 1, 2, 2])[0]
        if np.abs(ground - ink).max() >= 45:
            return ground, ink


def paint(layer: Floats, chance: Random) -> Floats:
    """Lays alpha or RGBA on a background, with PAD pixels around it."""
    layer = floats(cv2.copyMakeBorder(layer, PAD, PAD, PAD, PAD, cv2.BORDER_CONSTANT))
    ground, ink = palette(chance)
    if layer.ndim == 2:
        alpha = layer ** chance.uniform(0.7, 1.4)
        if chance.random() < 0.06:  # a faint round button behind it
            disc = np.zeros(alpha.shape, np.uint8)
            cv2.circle(
                disc, (alpha.shape[1] // 2, alpha.shape[0] // 2), min(alpha.shape) // 2 - 2, 255, -1, cv2.LINE_AA
            )
            alpha = np.maximum(alpha, floats(disc) * chance.uniform(0.05, 0.18) / 255)
        return floats(ground + alpha[..., None] * (ink - ground))
    rgb, alpha = layer[..., :3], layer[..., 3:]
    if chance.random() < 0.3:  # paler or richer
        gray = rgb.mean(axis=2, keepdims=True)
        rgb = np.clip((gray + (rgb - gray) * chance.uniform(0.5, 1.4)) * chance.uniform(0.8, 1.15), 0, alpha)
    kind = chance.random()
    if kind < 0.08:  # disabled, as GTK does it
        fade = chance.uniform(0.35, 0.6)
        rgb, alpha = rgb * fade, alpha * fade
    elif kind < 0.2:  # disabled, as Qt does it: grey, and nearer to the background
        fade = chance.uniform(0.35, 0.9)
        rgb, alpha = rgb.mean(axis=2, keepdims=True) * fade, alpha * fade
    elif kind < 0.32:  # a dark variant: lightness flipped, hue kept
        rgb = rgb + alpha - rgb.max(axis=2, keepdims=True) - rgb.min(axis=2, keepdims=True)
    elif kind < 0.34:  # disabled, as GTK 2 does it: every other pixel
        stipple = floats(np.indices(alpha.shape).sum(axis=0) % 2 * chance.uniform(0.3, 0.8))
        rgb, alpha = (0.5 * rgb + 0.5 * rgb.mean(axis=2, keepdims=True)) * (1 - stipple), alpha * (1 - stipple)
    elif kind < 0.49:
        rgb = rgb[..., chance.sample(range(3), 3)]
    image = floats(ground * (1 - alpha) + rgb * 255)
    # No theme shows dark strokes on a dark toolbar: if the outline is lost, take the opposite background.
    body = (alpha[..., 0] > alpha.max() / 3).astype(np.uint8)
    outline = body > cv2.erode(body, np.ones((3, 3), np.uint8))
    # A picture with a fill of its own is shown on either, and programs do not adapt theirs.
    lost = np.abs(image - ground).max(axis=2) < 35
    if lost[outline].mean() > 0.3 and lost[body > 0].mean() > chance.choice([0.4, 0.7]):
        image = floats((255 - ground) * (1 - alpha) + rgb * 255)
    return image


def degrade(image: Floats, chance: Random) -> Floats:
    if chance.random() < 0.25:
        shift = np.array([[1, 0, chance.uniform(-0.5, 0.5)], [0, 1, chance.uniform(-0.5, 0.5)]])
        image = floats(cv2.warpAffine(image, shift, image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE))
    if chance.random() < 0.3:
        scale = chance.choice([1.25, 1.5, 1.75, 2] if len(image) < 28 + 2 * PAD else [0.625, 0.75, 0.875])
        method = chance.choice([cv2.INTER_LINEAR, cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_NEAREST_EXACT])
        image = floats(
            cv2.resize(image, None, fx=scale, fy=scale, interpolation=method if scale > 1 else cv2.INTER_AREA)
        )
    if chance.random() < 0.2:  # a toolbar's gradient
        image = image + floats(np.linspace(-1, 1, len(image)))[:, None, None] * chance.uniform(-8, 8)
    return image


def photograph(layer: Floats, chance: Random) -> Glyph | None:
    """Returns the glyph of one random appearance of layer."""
    rgb = np.clip(degrade(paint(layer, chance), chance) + 0.5, 0, 255).astype(np.uint8)
    if chance.random() < 0.04:  # a remote desktop's compression
        jpeg = cv2.imencode(".jpg", rgb, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(55, 90)])[1]
        rgb = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)
    strength = np.abs(floats(rgb) - rgb[:, :1]).max(axis=2)
    top, bottom, left, right = extent(strength >= strength.max() * chance.uniform(0.1, 0.4))
    reach = MARGIN + chance.choice([0, 0, 1])
    box = rgb[max(top - reach, 0) : bottom + reach, max(left - reach, 0) : right + reach]
    return cut_glyph(box) if min(box.shape[:2]) > 2 * MARGIN else None
