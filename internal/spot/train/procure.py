"""Downloads fonts, pictures and icons, adds the windows of the benchmark, and writes FOLDER/stock.xz."""

import argparse
import io
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

import cv2
import freetype
import numpy as np
import sources
from captures import windows
from gather import ICON_FOLDER, fonts, unpack
from material import Font
from stock import Stock, Typeface
from things import Picture

DEBIAN_FONTS = {
    "fonts-3270": r"3270-Regular",
    "fonts-dustin": r"(Dustismo|dustismo_bold|Domestic_Manners|PenguinAttack|It_wasn_t_me|El_Abogado_Loco)\.",
    "fonts-humor-sans": r"Humor",
    "fonts-isabella": r"Isabella",
    "fonts-pc": r"Px_",
    "fonts-sjfonts": r"Delphine|SteveHand",
    "fonts-spleen": r"spleen-(5x8|6x12|8x16|12x24)\.pcf",
    "fonts-tomsontalks": r"TomsonTalks",
    "fonts-tuffy": r"Tuffy(_Bold)?\.",
    "xfonts-base": r"(4x6|5x[78]|6x9|9x18B?)-ISO8859-1\.|cl[BR][4-9]x(6|8|10|12|14)\.|8x16\.|12x24\.",
    "xfonts-jmk": r"(neep|modd)-iso8859-1-(05x10|06x11|08x15)",
}
WEB_FONTS = Path(__file__).with_name("typefaces.txt").read_text().partition("\n")[2].split()

# None of these is among the benchmark's applications.
ART = """
btanks-data fillets-ng-data freeciv-data frozen-bubble-data hedgewars-data lbreakout2-data mate-backgrounds tuxmath-data
""".split()  # noqa: SIM905
LETTERED = r"(?i)title|logo|font|menu|text|credit|help|intro|splash|button|locale|panel|preview|demo|poster|mask|flags"
PICTURES_PER_SOURCE, PICTURE_SIDE = 70, 320
ICONS_PER_SOURCE = 600
TOGGLELIKE = r"check|radio|toggle|switch|circle|square|record|stop|box|task|emblem|select|ok|accept|tick|bullet|blank"


def glyph(face: freetype.Face, letter: str, size: int) -> Picture:
    face.set_pixel_sizes(0, size)
    face.load_char(letter, freetype.FT_LOAD_NO_HINTING | freetype.FT_LOAD_RENDER)
    bitmap = face.glyph.bitmap
    return np.array(bitmap.buffer, np.uint8).reshape(bitmap.rows, bitmap.pitch)


def typeface(font: Font) -> Typeface:
    face = freetype.Face(io.BytesIO(font.data))
    if not face.is_scalable:
        return Typeface(font, False, 0)
    shapes = [[cv2.resize(glyph(face, c, 48), (12, 12)).ravel() for c in (small, small.upper())] for small in "aedhrb"]
    capitals = np.median([np.corrcoef(*pair)[0, 1] for pair in shapes]) > 0.6
    grids = [size for size in range(5, 28) if all(np.abs(glyph(face, c, size) - 127.5).min() > 100 for c in "Sag")]
    return Typeface(font, bool(capitals), min(grids, default=0))


def pictures(downloads: Path) -> Iterator[bytes]:
    chance = Random(0)
    for package in ART:
        folder = unpack(package, downloads)
        paths = [path for path in sorted(folder.rglob("*")) if path.suffix in (".png", ".jpg")]
        paths = [path for path in paths if not re.search(LETTERED, str(path.relative_to(folder))) and path.is_file()]
        taken = 0
        for path in chance.sample(paths, len(paths)):
            if path.stat().st_size < 8000 or (image := cv2.imread(str(path))) is None or min(image.shape[:2]) < 96:
                continue
            if (zoom := 700 / min(image.shape[:2])) < 1:
                image = cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
            top, left = (chance.randint(0, max(side - PICTURE_SIDE, 0)) for side in image.shape[:2])
            image = image[top : top + PICTURE_SIDE, left : left + PICTURE_SIDE]
            if np.mean(image[:, 1:] != image[:, :-1]) > 0.3:
                yield cv2.imencode(".webp", image, [cv2.IMWRITE_WEBP_QUALITY, 70])[1].tobytes()
                if (taken := taken + 1) == PICTURES_PER_SOURCE:
                    break


def icons(downloads: Path) -> Iterator[Picture]:
    chance, unwanted = Random(0), re.compile(f"{sources.LETTERLIKE}|{TOGGLELIKE}")
    for package in sources.ICON_THEMES:
        paths = [path for path in sorted(unpack(package, downloads).rglob("*.png")) if ICON_FOLDER.search(str(path))]
        paths = [path for path in paths if not path.is_symlink() and not unwanted.search(path.stem)]
        for path in chance.sample(paths, min(len(paths), ICONS_PER_SOURCE)):
            image = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
            if image is not None and image.shape[2:] == (4,) and image.dtype == np.uint8 and image[..., 3].max() > 200:
                yield np.asarray(image, np.uint8)
    for package, name in sources.ICON_FONTS.items():
        face = freetype.Face(str(next(path for path in unpack(package, downloads).rglob(name) if path.is_file())))
        face.set_pixel_sizes(0, 32)
        for index in chance.sample(range(face.num_glyphs), min(face.num_glyphs, 3 * ICONS_PER_SOURCE)):
            face.load_glyph(index)
            bitmap = face.glyph.bitmap
            if min(bitmap.rows, bitmap.width) > 12 and not unwanted.search(face.get_glyph_name(index).decode()):
                alpha = np.array(bitmap.buffer, np.uint8).reshape(bitmap.rows, bitmap.pitch)
                yield np.dstack([np.zeros_like(alpha)] * 3 + [alpha])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with the benchmark's examples.jsonl")
    folder: Path = parser.parse_args().folder.resolve()
    downloads = folder / "downloads"
    downloads.mkdir(parents=True, exist_ok=True)
    stock = Stock(
        [typeface(font) for font in fonts(downloads, DEBIAN_FONTS, WEB_FONTS)],
        list(pictures(downloads)),
        list(icons(downloads)),
        list(windows(folder / "examples.jsonl")),
    )
    stock.save(folder / "stock.xz")
    print(", ".join(f"{len(items)} {name}" for name, items in vars(stock).items()))


if __name__ == "__main__":
    main()
