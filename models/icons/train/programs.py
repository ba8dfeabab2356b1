"""Gathers the pictures that programs draw for themselves, from Debian's packages."""

import io
import lzma
import multiprocessing
import pickle
import re
import subprocess
import tempfile
import urllib.request
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
import resvg_py
from corpus import Icon
from filenames import file_labels, words_of
from labels import HERE, OTHER, UNLABELLED, table
from PIL import Image

MIRROR = "http://deb.debian.org/debian"
PACKAGES = [name for line in table(HERE / "programs.txt") for name in line.split()]
KINDS = ["png", "svg", "xpm", "gif"]
FEWEST_CONCEPTS = 5  # in a folder of icons
MAX_PER_NAME = 8  # in one package, which may bring several themes
MAX_UNLABELLED = 300
MAX_FILE_BYTES = 150_000
MAX_SIDE = 32


def archives(downloads: Path) -> dict[str, list[str]]:
    """Returns the addresses of each source package's own archives."""
    index = downloads / "Sources.xz"
    if not index.exists():
        urllib.request.urlretrieve(f"{MIRROR}/dists/bookworm/main/source/Sources.xz", index)
    found = {}
    for entry in lzma.decompress(index.read_bytes()).decode().strip().split("\n\n"):
        fields = dict(re.findall(r"^(Package|Directory): (\S+)", entry, re.M))
        files = re.findall(r"^ [0-9a-f]{64} \d+ (\S+(?<!debian)\.tar\.\w+)$", entry, re.M)
        found["src:" + fields["Package"]] = [f"{MIRROR}/{fields['Directory']}/{file}" for file in files]
    return found


def extract(package: str, addresses: list[str], folder: Path) -> None:
    """Unpacks the pictures of a source package from its addresses, or else those of a binary one."""
    archive = folder / "archive"
    # This fails if one kind is missing.
    untar = ["tar", "-xf", str(archive), "-C", str(folder), "--wildcards", *(f"*.{kind}" for kind in KINDS)]
    for address in addresses:
        urllib.request.urlretrieve(address, archive)
        subprocess.run(untar, capture_output=True)
    if not addresses:
        subprocess.run(["apt-get", "download", package], cwd=folder, check=True, capture_output=True)
        with archive.open("wb") as out:
            subprocess.run(["dpkg-deb", "--fsys-tarfile", next(folder.glob("*.deb"))], stdout=out, check=True)
        subprocess.run(untar, capture_output=True)


def picture(path: Path, chance: Random) -> Image.Image | None:
    """Returns the file at the size of a button's icon, if it is such a thing."""
    try:
        data = path.read_bytes()
        if path.suffix == ".svg":
            side = chance.choice([22, 24, MAX_SIDE])
            data = resvg_py.svg_to_bytes(data.decode(), width=side, height=side, dpi=96, skip_system_fonts=True)
        image = Image.open(io.BytesIO(data)).convert("RGBA")
    except (OSError, ValueError, KeyError, SyntaxError):  # source packages hold broken pictures too
        return None
    alpha = np.asarray(image)[..., 3]
    if min(image.size) < 12 or max(image.size) > 1.5 * min(image.size) or alpha.min() > 0 or alpha.max() < 128:
        return None
    image.thumbnail((MAX_SIDE, MAX_SIDE), Image.Resampling.LANCZOS)
    return image


def likeness(image: Image.Image) -> bytes:
    """Is the same for most copies of one drawing."""
    shown = Image.alpha_composite(Image.new("RGBA", image.size, "gray"), image).crop(image.getbbox())
    return bytes(
        (np.asarray(shown.convert("RGB").resize((5, 5), Image.Resampling.BOX)) + 8.0).astype(int).ravel() // 48
    )


def labelled(root: Path) -> Iterator[tuple[Path, frozenset[int]]]:
    folders: dict[Path, list[Path]] = defaultdict(list)
    for path in sorted(root.rglob("*")):
        if path.suffix[1:] in KINDS and path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
            folders[path.parent].append(path)
    for paths in folders.values():
        names = [words_of(path.name) for path in paths]
        starts = Counter(words[0] for words in names if len(words) > 1)
        # A first word that most files share is the program's initials.
        names = [words[1:] if words and starts[words[0]] > max(len(names) // 2, 4) else words for words in names]
        labels = [file_labels(words) for words in names]
        if len({label for label in labels if label and OTHER not in label}) >= FEWEST_CONCEPTS:
            yield from zip(paths, labels, strict=True)


def package_icons(job: tuple[str, list[str], Path]) -> dict[bytes, Icon]:
    package, addresses, kept = job
    if kept.exists():
        return dict(pickle.loads(kept.read_bytes()))
    chance, icons, counts = Random(0), {}, Counter[frozenset[int]]()
    with tempfile.TemporaryDirectory() as folder:
        extract(package, addresses, Path(folder))
        files = list(labelled(Path(folder)))
        chance.shuffle(files)
        most = {frozenset([OTHER]): len({label for _, label in files}), frozenset[int](): MAX_UNLABELLED}
        for path, label in sorted(files, key=lambda file: not file[1]):  # a copy with a label goes first
            if counts[label] < most.get(label, MAX_PER_NAME) and (image := picture(path, chance)):
                if not label and likeness(image) in icons:
                    continue
                counts[label] += 1
                data = io.BytesIO()
                image.save(data, "WEBP", lossless=max(image.size) <= 20, quality=85)
                first, *others = sorted(label) or [UNLABELLED]
                icons[likeness(image)] = Icon(f"program {package}", path.stem, first, data.getvalue(), tuple(others))
    kept.write_bytes(pickle.dumps(icons))
    return icons


def program_icons(downloads: Path) -> list[Icon]:
    """Returns each drawing once, though many programs copy the same themes."""
    addresses = archives(downloads)
    jobs = [(package, addresses.get(package, []), downloads / f"{package}.icons") for package in PACKAGES]
    icons: dict[bytes, Icon] = {}
    with multiprocessing.Pool() as pool:
        for found in pool.imap(package_icons, jobs):
            for key, icon in found.items():
                if key not in icons or icons[key].label > max(icon.label, OTHER - 1):
                    icons[key] = icon
    return list(icons.values())
