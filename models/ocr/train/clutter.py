"""What stands in a line and is not text: icons, the marks of controls, borders and textures."""

from random import Random

import cv2
import numpy as np
from material import Material
from typeset import Floats


def floats(image: cv2.typing.MatLike) -> Floats:
    return np.asarray(image, np.float32)


def icon(material: Material, side: int, dark: bool, chance: Random) -> Floats:
    """Lifts an icon off its ground as a line's ink is: what lies on the ground's other side is lost."""
    image = floats(chance.choice(material.icons)) / 255
    gray, alpha = image[..., 0], image[..., 1]
    if np.ptp(gray[alpha >= alpha.max() / 2]) < 0.1:  # a symbol takes the colour of the text
        ink = alpha
    else:
        ink = floats(alpha * np.maximum(gray - chance.uniform(0.1, 0.3) if dark else chance.uniform(0.88, 1) - gray, 0))
    zoom = side / max(ink.shape)
    if abs(zoom - 1) > 0.15:
        ink = floats(
            cv2.resize(ink, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR)
        )
    return floats(ink / max(ink.max(), 0.35))


def mark(side: int, chance: Random) -> Floats:
    """A check box, radio button, swatch, expander or the arrow of a menu."""
    image, width = np.zeros((64, 64), np.uint8), max(round(64 / side * chance.uniform(0.9, 1.6)), 1)
    kind = chance.randrange(6)
    if kind == 0:
        cv2.rectangle(image, (3, 3), (60, 60), chance.randint(110, 255), width)
        if chance.random() < 0.5:
            cv2.polylines(image, [np.array([[16, 32], [28, 46], [49, 17]])], False, 255, 2 * width)
    elif kind == 1:
        cv2.circle(image, (32, 32), 29, chance.randint(110, 255), width)
        if chance.random() < 0.5:
            cv2.circle(image, (32, 32), chance.randint(10, 19), 255, -1)
    elif kind == 2:
        cv2.rectangle(image, (6, 6), (58, 58), 255, -1)
        if chance.random() < 0.5:
            cv2.polylines(image, [np.array([[16, 32], [28, 46], [49, 17]])], False, 0, 2 * width)
    else:
        reach = chance.randint(13, 25)
        corners = np.array([[32 - reach, 32 - reach // 2], [32, 32 + reach // 2], [32 + reach, 32 - reach // 2]])
        turns = chance.choice([0, 0, 1, 1, 2, 3])
        if kind == 5 and turns % 2 == 0:  # a chevron to the side is the sign > or <
            cv2.polylines(image, [corners], False, 255, width + 2)
        else:
            cv2.fillPoly(image, [corners], 255)
        image = np.ascontiguousarray(np.rot90(image, turns))
    return floats(cv2.resize(image, (side, side), interpolation=cv2.INTER_AREA)) / 255


def arrow(side: int, chance: Random) -> Floats:
    image = cv2.fillPoly(
        np.zeros((64, 64), np.uint8), [np.array([[13, 22], [32, 43], [51, 22]])], chance.randint(130, 255)
    )
    return floats(cv2.resize(image, (side, side), interpolation=cv2.INTER_AREA)) / 255


def blotches(height: int, width: int, chance: Random) -> Floats:
    """A texture from 0 to 1, such as is left of a photograph."""
    noise = np.random.default_rng(chance.getrandbits(32))
    grain = (chance.uniform(1, 8), chance.uniform(1, 8))
    coarse = noise.random((int(height / grain[0]) + 2, int(width / grain[1]) + 2), np.float32)
    floor = chance.uniform(0.3, 0.75)
    return floats(
        np.clip((cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC) - floor) / (1 - floor), 0, 1)
    )


def scribble(height: int, width: int, chance: Random) -> Floats:
    """Strokes of a chart, a ruler or a drawing."""
    image = np.zeros((height, width), np.uint8)
    if chance.random() < 0.4:
        pitch = chance.randint(2, 12)
        for i, x in enumerate(range(0, width, pitch)):
            image[0 if i % 5 == 0 else chance.choice([height // 2, 2 * height // 3]) :, x] = 255
        image[-1] = 255
    else:
        for _ in range(chance.randint(1, 3)):
            points = [
                (x, chance.randrange(height)) for x in sorted(chance.choices(range(width), k=chance.randint(3, 9)))
            ]
            cv2.polylines(image, [np.array([(0, height // 2), *points])], False, 255, 1, cv2.LINE_AA)
    return floats(image) / 255
