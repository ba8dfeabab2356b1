"""Turns an icon's name in its set into a class, using ../concepts.txt."""

import re
from pathlib import Path

HERE = Path(__file__).parent


def table(path: Path) -> list[str]:
    return [line for line in path.read_text().splitlines() if line and not line.startswith("#")]


ROWS = [[cell.strip() for cell in line.split("|")] for line in table(HERE.parent / "concepts.txt")]
OTHER = len(ROWS)  # an icon of no listed concept
NOT_ICON = OTHER + 1
UNLABELLED = NOT_ICON + 1  # no class: its name leaves that open
CLASSES = [row[0] for row in ROWS] + ["other icon", "not an icon"]
MISNAMED = {name for line in table(HERE / "misnamed.txt") for name in line.split()}

# Words that change an icon's look but not its meaning.
STYLE = re.compile(
    r"^(baseline|outline|round|sharp|twotone|ios|md|round)-(?=.)(?!share)"
    r"|(-(outlined?|fill|filled|solid|line|linear|regular|sharp|rounded|round|twotone|o|sm|md|lg|small|big"
    r"|stroke|12|16|20|24|26|28|32|48))+$"
)
# The same, in the sets that come in weights. Elsewhere they have a meaning: text-bold.
WEIGHT = re.compile(r"-((bold-|line-)?duotone(-line)?|bold|broken|light|thin)$")
WEIGHED_SETS = {"iconamoon", "lets-icons", "ph", "si", "solar", "stash"}
DECORATION = re.compile(r"^(circle|circled|square|alt|simple|0?[1-6])$")
# Words that make a different icon of a listed one: bell-off, folder-minus.
MODIFIERS = {"off", "slash", "disabled", "remove", "cancel", "broken", "alert", "arrow", "corner", "turn"}
CHECK_BOXES = {"check-square", "square-check", "checkbox", "check-box", "checkbox-checked", "radio-button-checked"}


def words(name: str) -> frozenset[str]:
    return frozenset(name.split("-"))


DESKTOP = {name: i for i, row in enumerate(ROWS) for name in row[2].split()}
WEB = {name: i for i, row in enumerate(ROWS) for name in row[3].split()}
WEB_BY_WORDS = {words(name): i for name, i in WEB.items() if ":" not in name}
LISTED_WORDS = {words(name.split(":")[-1]) for name in [*WEB, *DESKTOP]}
SINGLE_WORDS = {word for key in WEB_BY_WORDS if len(key) == 1 for word in key}


def unlisted(name: str) -> int | None:
    """Returns OTHER, or None for a name that may be a variant of a listed concept."""
    have = words(name)
    within = [key for key in LISTED_WORDS if key <= have]
    if not within:
        return OTHER
    extra = have - max(within, key=lambda key: (len(key), sorted(key)))
    return OTHER if extra & (MODIFIERS | SINGLE_WORDS) else None


def web_label(icon_set: str, name: str) -> int | None:
    name = STYLE.sub("", WEIGHT.sub("", name) if icon_set in WEIGHED_SETS else name)
    bare = "-".join(word for word in name.split("-") if not DECORATION.match(word))
    if name in CHECK_BOXES:
        return NOT_ICON
    if (own := WEB.get(f"{icon_set}:{name}")) is not None:
        return own
    if not bare or {f"{icon_set}:{name}", f"{icon_set}:{bare}", name} & MISNAMED:
        return None
    for label in (WEB.get(name), WEB_BY_WORDS.get(words(name))):
        if label is not None:
            return label
    return WEB_BY_WORDS.get(words(bare), unlisted(bare))


def desktop_label(theme: str, names: list[str]) -> int:
    """Labels a file that links give several names; the earliest concept wins."""
    if any(f"{theme}:{name}" in MISNAMED or name in MISNAMED for name in names):
        return UNLABELLED
    if listed := [DESKTOP[name] for name in names if name in DESKTOP]:
        return min(listed)
    if names[0].startswith("lo:"):
        commands = [key[3:] for key in DESKTOP if key.startswith("lo:")]
        return UNLABELLED if any(command in name for command in commands for name in names) else OTHER
    return OTHER if all(unlisted(name) == OTHER for name in names) else UNLABELLED
