"""The classes that the reader tells apart, from ../alphabet.txt."""

from pathlib import Path

BLANK, SPACE, FOREIGN = 0, 1, 2
# Each group is letters of several scripts that look the same.
GROUPS = ["", " ", "\ufffd", *(Path(__file__).parent.parent / "alphabet.txt").read_text().split()]
CLASS_OF = {letter: number for number, group in enumerate(GROUPS) for letter in group}
# These are drawn as they are, and read as their plain forms.
PLAIN = {"\u2018": "'", "\u2019": "'", "“": '"', "”": '"', "„": '"', "…": "...", "\u2212": "-", "\u2236": ":"}
DRAWN = (set(CLASS_OF) | set(PLAIN)) - {"\ufffd"}

# What lies at a step of the line, beside its letter.
OPEN, PICTURE, SEAM = 0, 1, 2
ZONES = 3


def classes(letter: str) -> list[int]:
    return [CLASS_OF.get(plain, FOREIGN) for plain in PLAIN.get(letter, letter)]
