"""Downloads the icon sets with npm and apt-get, labels them and writes FOLDER/corpus.xz."""

import argparse
import json
import random
import re
import subprocess
import tarfile
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import resources
from pathlib import Path

import resvg_py
import sets
from corpus import Corpus, Icon
from labels import OTHER, UNLABELLED, desktop_label, web_label
from programs import program_icons

MAX_PER_CONCEPT = 14  # in one set
MAX_OTHERS = 700
UNLISTED = (OTHER, UNLABELLED)
MAX_FILE_BYTES = 6_000  # a larger SVG is kept as a PNG
BUTTON_FOLDER = re.compile(r"/(16|22|24|32|48|16x16|22x22|24x24|32x32|48x48|scalable|symbolic)/")
BUTTON_CONTEXT = re.compile(r"/(actions|ui|legacy|devices|places)/")
OFFICE_PICTURE = re.compile(r"cmd/(?:sc_|lc_|32/)([^/]+)\.png")
FONT = re.compile(r"(Cantarell|DejaVu\w+|Liberation(Sans|Serif)|Roboto)(-(Regular|Bold|Medium|Italic))?\.[ot]tf")


def web_icons(name: str, version: str, downloads: Path) -> Iterator[Icon]:
    archive = downloads / f"iconify-json-{name}-{version}.tgz"
    if not archive.exists():
        subprocess.run(["npm", "pack", "--silent", f"@iconify-json/{name}@{version}"], cwd=downloads, check=True)
    with tarfile.open(archive) as tar:
        listing = tar.extractfile("package/icons.json")
        assert listing is not None
        icon_set = json.load(listing)
    for icon_name, icon in icon_set["icons"].items():
        label = web_label(name, icon_name)
        if label is None or icon.keys() & {"hFlip", "vFlip", "rotate"}:
            continue
        defaults = {"left": 0, "top": 0, "width": 16, "height": 16}
        view = " ".join(str(icon.get(key, icon_set.get(key, value))) for key, value in defaults.items())
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{icon["body"]}</svg>'
        yield Icon(name, icon_name, label, svg.encode())


def unpack(package: str, downloads: Path) -> Path:
    folder = downloads / package
    if not folder.exists():
        subprocess.run(["apt-get", "download", package], cwd=downloads, check=True)
        subprocess.run(["dpkg", "-x", max(downloads.glob(f"{package}_*.deb")), folder], check=True)
    return folder / "usr/share"


def desktop_icons(folder: Path) -> Iterator[Icon]:
    names: dict[Path, list[str]] = defaultdict(list)
    for path in sorted(folder.rglob("*.[ps][nv]g")):
        if BUTTON_FOLDER.search(str(path)) and ".symbolic." not in path.name and path.exists():
            name = path.stem.replace("-symbolic", "").removesuffix("-ltr")
            if "-rtl" not in name:
                names[path.resolve()].append(name)
    for path, linked in names.items():
        label = desktop_label(folder.name, linked)
        if label < OTHER or BUTTON_CONTEXT.search(str(path)):
            yield Icon(folder.name, path.stem, label, path.read_bytes())


def silk_icons(share: Path) -> Iterator[Icon]:
    """Silk is drawn like a desktop theme, but named like a web set."""
    for path in sorted(share.glob("icons/silk/16x16/*.png")):
        name = path.stem.replace("_", "-")
        if (label := web_label("silk", name)) is not None:
            yield Icon("silk", name, label, path.read_bytes())


def office_icons(style: str, share: Path) -> Iterator[Icon]:
    for path in sorted(share.glob("libreoffice/share/config/images_*.zip")):
        if path.stem.endswith("_svg"):
            continue
        with zipfile.ZipFile(path) as archive:
            linked: dict[str, list[str]] = defaultdict(list)
            for line in archive.read("links.txt").decode().splitlines():
                if len(pair := line.split()) == 2:
                    linked[pair[1]].append(pair[0])
            for file in archive.namelist():
                names = [f"lo:{m[1]}" for name in [file, *linked[file]] if (m := OFFICE_PICTURE.fullmatch(name))]
                if names:
                    yield Icon(f"lo-{style}", names[0], desktop_label(f"lo-{style}", names), archive.read(file))


def shrink(icon: Icon, chance: random.Random) -> Icon | None:
    if len(icon.data) <= MAX_FILE_BYTES:
        return icon
    size = chance.choice([24, 32, 48])
    try:
        data = resvg_py.svg_to_bytes(icon.data.decode(), width=size, height=size, dpi=96, skip_system_fonts=True)
    except ValueError:  # a PNG, or a broken SVG
        return None
    return replace(icon, data=data)


def thin(icons: Iterable[Icon]) -> list[Icon]:
    """Keeps a bounded random share of one set's distinct drawings."""
    by_label: dict[int, list[Icon]] = defaultdict(list)
    # Sorted so that a drawing with both a listed and an unlisted name keeps the listed one.
    for icon in {icon.data: icon for icon in sorted(icons, key=lambda icon: -icon.label)}.values():
        if icon.label not in UNLISTED or len(icon.data) <= MAX_FILE_BYTES:
            by_label[icon.label].append(icon)
    chance = random.Random(0)
    return [
        small
        for label, group in by_label.items()
        for icon in chance.sample(group, min(len(group), MAX_OTHERS if label in UNLISTED else MAX_PER_CONCEPT))
        if (small := shrink(icon, chance)) is not None
    ]


def collect(downloads: Path) -> Corpus:
    icons: list[Icon] = []
    for name, version in sets.WEB_SETS.items():
        icons += thin(web_icons(name, version, downloads))
    for package, theme in sets.DESKTOP_THEMES.items():
        icons += thin(desktop_icons(unpack(package, downloads) / "icons" / theme))
    icons += thin(silk_icons(unpack("famfamfam-silk", downloads)))
    for style in sets.OFFICE_STYLES:
        icons += thin(office_icons(style, unpack(f"libreoffice-style-{style}", downloads)))
    icons += program_icons(downloads)
    fonts = {
        path.name: path.read_bytes()
        for package in sets.FONT_PACKAGES
        for path in sorted(unpack(package, downloads).rglob("*tf"))
        if FONT.fullmatch(path.name)
    }
    photos = [(resources.files("skimage") / "data" / name).read_bytes() for name in sets.PHOTOS]
    return Corpus(icons, fonts, photos)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder.resolve()
    (folder / "downloads").mkdir(parents=True, exist_ok=True)
    corpus = collect(folder / "downloads")
    corpus.save(folder / "corpus.xz")
    print(f"{len(corpus.icons)} icons, {sum(icon.label < OTHER for icon in corpus.icons)} of listed concepts")


if __name__ == "__main__":
    main()
