"""Labels a program's own picture from its file name, which says what it does and only hints at what it shows."""

import re
from collections import defaultdict
from functools import cache

from labels import CLASSES, DESKTOP, LISTED_WORDS, OTHER, ROWS, WEB

WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
SIZE = re.compile(r"[0-9]+x[0-9]*(?![a-z])")
# Words that tell one version of a picture from another.
VARIANT = re.compile(
    r"icons?|ico?|img|stock|small|large|big|dark|light|black|white|px|dp|[0-9]{2,3}|symbolic|normal|btn|button|tb"
    r"|toolbar|disabled|hover|active|hi|lo|ox|sc|lc|gtk|baseline|outline|round|action|actions|m"
)
MENUS = ["file", "edit", "tool", "format", "text", "view", "menu", "media", "document", "player", "formattext"]
OLD_NAMES = {
    "viewmag+": "zoom-in",
    "viewmag-.": "zoom-out.",
    "viewmagfit": "zoom-fit-best",
    "viewmag1": "zoom-original",
}
SHORT_FORMS = {
    "pref": "preferences",
    "prefs": "preferences",
    "config": "configure",
    "prev": "previous",
    "del": "delete",
    "zoomfit": "bestfit",
    "fitpage": "bestfit",
    "zoom100": "actualsize",
    "zoomreset": "actualsize",
    "ffwd": "fastforward",
    "rew": "rewind",
    "strike": "strikethrough",
    "unindent": "outdent",
    "numlist": "numberedlist",
    "bullist": "bulletedlist",
    "justifyleft": "alignleft",
    "justifyright": "alignright",
    "justifycenter": "aligncenter",
    "justifyfull": "justify",
    "fliph": "fliphorizontal",
    "flipv": "flipvertical",
    "rotateccw": "rotateleft",
    "rotatecw": "rotateright",
    "openproject": "open",
    "saveproject": "save",
}
# Programs draw these commands in more ways than the table of concepts lists.
DRAWN_AS = {
    "Delete": ["Close", "Cancel", "Minus", "Block"],
    "Remove": ["Close", "Cancel", "Block"],
    "Close": ["Cancel"],
    "Cancel": ["Close", "Block"],
    "Abort": ["Close", "Block"],
    "Stop": ["Close", "Block"],
    "Error": ["Cancel", "Close", "Warning", "Block"],
    "Important": ["Warning"],
    "Quit": ["Log out", "Power", "Close", "Cancel"],
    "Exit": ["Power", "Close", "Cancel"],
    "New": ["Document"],
    "New file": ["Document"],
    "New document": ["Document"],
    "Settings": ["Tools", "Execute"],
    "Preferences": ["Tools", "Adjust", "Execute"],
    "Options": ["Tools", "Execute"],
    "Configure": ["Tools", "Adjust", "Execute"],
    "Clear": ["Eraser", "Delete", "Close", "Cancel"],
    "Left": ["Back"],
    "Right": ["Forward"],
    "Back": ["Rewind"],
    "Forward": ["Play", "Next track"],
    "Next": ["Play", "Fast forward"],
    "Previous": ["Rewind"],
    "Reset": ["Reload", "Undo"],
    "Revert": ["Undo"],
    "Properties": ["Settings", "Tools", "Adjust", "Information"],
    "Download": ["Down"],
    "Upload": ["Up"],
    "Select": ["Check"],
    "Check": ["not an icon"],
    "Save": ["Download"],
    "document-save": ["Download"],
    "document-new": ["Document"],
    "edit-delete": ["Close", "Cancel", "Minus", "Block"],
    "application-exit": ["Log out", "Power", "Close", "Cancel"],
    "process-stop": ["Close", "Block"],
    "preferences-system": ["Tools", "Adjust"],
    "help-about": ["Star"],
    "bookmark-new": ["Star"],
}
# As the name of a file, these say nothing of its drawing.
VAGUE = set(
    "about details x center top bottom note page file view show hide auto start block work read report source place "  # noqa: SIM905
    "label tag display screen monitor time date recent group alert list grid table columns map box window done menu "
    "more expand merge symbol sum code share archive record fill highlight layer layers theme language flash cast "
    "send update restore maximize minimize move drag swap adjust profile security message random loop reveal mobile "
    "film video audio sound disk drive server contrast feed bag branch debug tip run execute write call public "
    "global launch external description schedule bubble build extension clone cached previous-frame tasks".split()
)


def letters(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())


def meanings() -> dict[str, frozenset[int]]:
    found: dict[str, set[int]] = defaultdict(set)
    for concept, row in enumerate(ROWS):
        for name in [row[0], *row[1].split(",")]:
            found[letters(name)].add(concept)
    for name, concept in [*DESKTOP.items(), *WEB.items()]:
        if ":" not in name:
            found[letters(name)].add(concept)
    found["configure"].add(CLASSES.index("Settings"))
    for name, others in DRAWN_AS.items():
        found[letters(name)] |= {CLASSES.index(other) for other in others}
    return {name: frozenset(concepts) for name, concepts in found.items() if name and name not in VAGUE}


MEANINGS = meanings()
LISTED = {word for key in LISTED_WORDS if len(key) == 1 for word in key} | set(MEANINGS) | VAGUE


@cache
def words_of(file: str) -> tuple[str, ...]:
    for old, new in OLD_NAMES.items():
        file = file.replace(old, new)
    stem = SIZE.sub(" ", file.rpartition(".")[0].partition("@")[0])
    return tuple(word for word in map(str.lower, WORD.findall(stem)) if not VARIANT.fullmatch(word))


@cache
def file_labels(words: tuple[str, ...]) -> frozenset[int]:
    """Returns the classes of which the picture is one, or none if its name leaves that open."""
    name = "".join(words)
    for menu in ["", *MENUS]:
        rest = name.removeprefix(menu)
        if concepts := MEANINGS.get(SHORT_FORMS.get(rest, rest)):
            return concepts
    unlisted = len(name) > 3 and not any(word in name if len(word) > 3 else word in words for word in LISTED)
    return frozenset([OTHER] if unlisted and not any(word.isdigit() for word in words) else [])
