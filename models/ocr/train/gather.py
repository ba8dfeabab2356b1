"""Downloads fonts, phrases and icons with apt-get and npm, and writes FOLDER/material.xz."""

import argparse
import gettext
import gzip
import io
import re
import subprocess
import tarfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

import cv2
import freetype
import numpy as np
import sources
import uharfbuzz as harfbuzz
from alphabet import DRAWN
from fontTools.ttLib import TTFont
from material import Font, Material
from numpy.typing import NDArray

PHRASES_PER_SHARE = 5_000
ICONS_PER_SOURCE = 900
ICON_FOLDER = re.compile(r"/(16x16|22x22|24x24|32x32)/")
MARKUP = re.compile(r"<[^>]*>|[_&](?=\w)")
PLACEHOLDER = re.compile(r"%[-\d.$'l]*[a-zA-Z]|%\d|%\(\w+\)\w|\{\w*\}")


def unpack(package: str, downloads: Path) -> Path:
    folder = downloads / package
    if not folder.exists():
        subprocess.run(["apt-get", "download", package], cwd=downloads, check=True)
        subprocess.run(["dpkg", "-x", max(downloads.glob(f"{package}_*.deb")), folder], check=True)
    return folder


def cut_down(name: str, data: bytes, wanted: set[str]) -> Font:
    """Keeps the wanted letters of a font, with their hints and kerning."""
    if name.endswith(".pcf.gz"):
        data = gzip.decompress(data)
    else:
        plan = harfbuzz.SubsetInput()
        plan.unicode_set.update(map(ord, wanted))
        plan.layout_feature_tag_set.update(int.from_bytes(tag) for tag in (b"tnum", b"zero"))
        data = harfbuzz.subset(harfbuzz.Face(data), plan).blob.data
    face = freetype.Face(io.BytesIO(data))
    return Font(name, data, frozenset(letter for letter in wanted if face.get_char_index(ord(letter))))


def fonts(downloads: Path, debian: dict[str, str], web: list[str]) -> Iterator[Font]:
    for package, pattern in debian.items():
        files = {path.name: path for path in sorted(unpack(package, downloads).rglob("*")) if path.is_file()}
        names = [name for name in files if re.match(pattern, name) and name.endswith((".ttf", ".otf", ".pcf.gz"))]
        assert names, f"{package} has no {pattern}"
        yield from (cut_down(name, files[name].read_bytes(), DRAWN) for name in names)
    packed = {name: f"fontsource-{name}-[0-9].*.tgz" for name in web}
    if missing := [f"@fontsource/{name}@5" for name, file in packed.items() if not any(downloads.glob(file))]:
        subprocess.run(["npm", "pack", "--silent", *missing], cwd=downloads, check=True)
    for file in packed.values():
        with tarfile.open(max(downloads.glob(file))) as tar:
            for member in tar:
                if re.search(sources.WEB_FONT_FILE, member.name):
                    font, plain = TTFont(tar.extractfile(member)), io.BytesIO()
                    font.flavor = None
                    font.save(plain)
                    yield cut_down(Path(member.name).name, plain.getvalue(), DRAWN)


def foreign_fonts(downloads: Path) -> Iterator[Font]:
    for package, name, ranges in sources.FOREIGN_FONTS:
        data = next(unpack(package, downloads).rglob(name)).read_bytes()
        for codes in ranges:
            yield cut_down(name, data, {" ", *map(chr, codes)})


def phrases(downloads: Path) -> dict[str, list[str]]:
    chance = Random(0)
    found: dict[str, set[str]] = {language: set() for language in ["en", *sources.LANGUAGES]}
    for package in sources.CATALOGUES:
        for language in sources.LANGUAGES:
            for path in unpack(package, downloads).glob(f"usr/share/locale/{language}/LC_MESSAGES/*.mo"):
                with path.open("rb") as file:
                    messages = vars(gettext.GNUTranslations(file))["_catalog"]
                for english, translated in messages.items():
                    if isinstance(english, str) and english:
                        found["en"].add(english.rpartition("\x04")[2])
                        found[language].add(translated)
    chosen = {}
    for language, texts in found.items():
        bare = (PLACEHOLDER.sub(lambda _: str(chance.randrange(120)), MARKUP.sub("", text)) for text in sorted(texts))
        kept = [text for text in (" ".join(text.split())[:120] for text in bare) if text and set(text) <= DRAWN]
        chosen[language] = chance.sample(kept, min(len(kept), PHRASES_PER_SHARE * sources.LANGUAGES.get(language, 99)))
    return chosen


def icons(downloads: Path) -> Iterator[NDArray[np.uint8]]:
    chance = Random(0)
    for package in sources.ICON_THEMES:
        paths = [
            path
            for path in sorted(unpack(package, downloads).rglob("*.png"))
            if ICON_FOLDER.search(str(path)) and not path.is_symlink() and not re.search(sources.LETTERLIKE, path.stem)
        ]
        for path in chance.sample(paths, min(len(paths), ICONS_PER_SOURCE)):
            image = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
            if image is not None and image.ndim == 3 and image.shape[2] == 4 and image.dtype == np.uint8:
                yield np.dstack([cv2.cvtColor(image, cv2.COLOR_BGRA2GRAY), image[..., 3]])
    for package, name in sources.ICON_FONTS.items():
        face = freetype.Face(str(next(path for path in unpack(package, downloads).rglob(name) if path.is_file())))
        face.set_pixel_sizes(0, 32)
        for glyph in chance.sample(range(face.num_glyphs), min(face.num_glyphs, 2 * ICONS_PER_SOURCE)):
            face.load_glyph(glyph)
            bitmap = face.glyph.bitmap
            if min(bitmap.rows, bitmap.width) > 12 and not re.search(
                sources.LETTERLIKE, face.get_glyph_name(glyph).decode()
            ):
                alpha = np.array(bitmap.buffer, np.uint8).reshape(bitmap.rows, bitmap.pitch)
                yield np.dstack([np.zeros_like(alpha), alpha])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder.resolve()
    downloads = folder / "downloads"
    downloads.mkdir(parents=True, exist_ok=True)
    material = Material(
        list(fonts(downloads, sources.DEBIAN_FONTS, sources.WEB_FONTS)),
        list(foreign_fonts(downloads)),
        phrases(downloads),
        list(icons(downloads)),
    )
    material.save(folder / "material.xz")
    print(
        f"{len(material.fonts)} fonts, {sum(map(len, material.phrases.values()))} phrases, {len(material.icons)} icons"
    )


if __name__ == "__main__":
    main()
