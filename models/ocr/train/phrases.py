"""What the lines say: phrases of real interfaces, and the numbers, names and codes that stand among them."""

import re
import string
from pathlib import Path
from random import Random

from alphabet import DRAWN
from material import Material
from sources import LANGUAGES

MAX_LETTERS = 34
RARE = sorted(DRAWN - {" "} - {letter for letter in DRAWN if "\u0370" <= letter <= "\u04ff"})

# In a pattern, {d} is a digit, {n} a number, {w} a word, {W} one with a capital, and so on: see Writer.part.
PATTERNS = re.split(r" \| |\n", Path(__file__).with_name("patterns.txt").read_text().strip())
CHOICES = {
    "d": string.digits + "10",
    "z": "01",  # which are most like letters
    "k": "$$$€£¥",
    "C": string.ascii_uppercase,
    "c": string.ascii_lowercase,
    "o": "acegjmnopqrsuvwxyz",
    "a": string.ascii_letters + string.digits * 2,
    "r": string.ascii_letters + string.digits + string.punctuation,
    "x": RARE,
    "f": ["rwx", "rw-", "r-x", "r--", "---"],
    "u": "B kB KB KiB MB MiB GB GiB TB px pt mm cm in ms s min h Hz kHz dB fps dpi bytes items kg °C µs".split(),  # noqa: SIM905
    "m": "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec January March July October".split(),  # noqa: SIM905
    "e": "txt pdf png jpg html xml json csv odt docx xlsx py js c h go md ini conf log zip tar.gz mp3 svg sh".split(),  # noqa: SIM905
    "t": "com org net io de co.uk".split(),  # noqa: SIM905
    "p": "usr bin lib lib64 etc dev mnt opt tmp var home src srv sys proc ls cd git rm ssh grep sudo".split(),  # noqa: SIM905
}
PART = re.compile(r"\{(\w)\}")


class Writer:
    def __init__(self, material: Material) -> None:
        self.phrases = material.phrases
        self.words = [word.lower() for text in material.phrases["en"] for word in re.findall(r"[A-Za-z]{3,}", text)]
        self.vocabulary = sorted(set(self.words))
        # Cut close, these have nothing to show their size by.
        self.low_words = [word for word in self.vocabulary if not re.search("[bdfhklt]", word) and len(word) < 7]

    def part(self, kind: str, chance: Random) -> str:
        if kind in "wW":
            word = chance.choice(self.words if chance.random() < 0.5 else self.vocabulary)
            return word if kind == "w" else word.capitalize()
        if kind == "s":
            return chance.choice(self.low_words)
        if kind == "n":
            return str(chance.randrange(10 ** chance.choice([1, 2, 2, 2, 3, 3, 4])))
        if kind == "y":
            return str(chance.randint(1970, 2059))
        if kind == "h":
            return format(chance.getrandbits(24), chance.choice(["06x", "06X"]))
        return chance.choice(CHOICES[kind])

    def phrase(self, language: str, chance: Random) -> str:
        words = chance.choice(self.phrases[language]).split()
        count = chance.choice([1, 1, 2, 2, 3, 4, 6, 9])
        start = 0 if chance.random() < 0.7 else chance.randrange(max(len(words) - count, 0) + 1)
        text = " ".join(words[start : start + count])
        style = chance.random()
        text = text.upper() if style < 0.05 else text.title() if style < 0.12 else text
        if chance.random() < 0.12:  # so that it learns to read what is there, not what is likely
            at = chance.randrange(len(text))
            slip = chance.choice(string.ascii_lowercase + string.digits if language == "en" else text)
            text = text[:at] + chance.choice([slip, slip, slip + text[at], ""]) + text[at + 1 :]
        return text

    def label(self, letters: frozenset[str], chance: Random) -> str:
        """Returns a text made of those letters."""
        while True:
            kind = chance.random()
            if kind < 0.32:
                text = PART.sub(lambda part: self.part(part[1], chance), chance.choice(PATTERNS))
            else:
                language = "en" if kind < 0.72 else chance.choices(list(LANGUAGES), list(LANGUAGES.values()))[0]
                text = self.phrase(language, chance)
            if (text := " ".join(text[:MAX_LETTERS].split())) and letters.issuperset(text):
                return text
