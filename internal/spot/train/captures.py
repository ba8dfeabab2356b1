"""Labels the benchmark's tuning shots. Where the tree and the rules disagree, nothing is taught."""

import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TypedDict

import cv2
from stock import Window
from things import (
    CHECKBOX,
    COMBOBOX,
    FIELD,
    ICON,
    MIXED,
    OFF,
    ON,
    RADIO,
    SWITCH,
    TEXT,
    TEXTBOX,
    TOGGLE,
    UNKNOWN,
    Box,
    Thing,
    share,
    union,
)

TOGGLES = {"checkbox": CHECKBOX, "radio": RADIO, "switch": SWITCH}
FIELDS = {"textbox": TEXTBOX, "spinbutton": TEXTBOX, "combobox": COMBOBOX}
MAY_TOGGLE = {*TOGGLES, "menuitemcheckbox", "menuitemradio"}
SURE = 0.8
MOST_BYTES = 60_000  # a window that takes more is mostly a photograph


class Fact(TypedDict):
    Role: str
    Name: str
    States: list[str]
    Bounds: Box


class Seen(TypedDict):
    Role: str
    Text: str
    States: list[str]
    Bounds: Box
    Words: list[Box] | None
    Confidence: float


def state_of(states: list[str]) -> int:
    return MIXED if "mixed" in states else ON if "checked" in states else OFF


def height(box: Box) -> float:
    return box[3] - box[1]


def labels(text: Seen, facts: list[Fact]) -> list[Box]:
    """Parts a text where some of its words are the whole name of an element that the others lie outside."""
    words = list(zip(text["Text"].split(), text["Words"] or [], strict=False))
    named = [
        fact["Bounds"]
        for fact in facts
        if share(text["Bounds"], fact["Bounds"]) > 0
        and fact["Role"] not in ("link", "text")
        and fact["Name"].split() == [word for word, box in words if share(box, fact["Bounds"]) > 0.5] != []
    ]
    runs = groupby((box for _, box in words), lambda box: [share(box, place) > 0.5 for place in named])
    return [union(boxes[0], boxes[-1]) for boxes in (list(run) for _, run in runs)] or [text["Bounds"]]


def texts_and_icons(seen: list[Seen], facts: list[Fact]) -> Iterator[Thing]:
    for s in seen:
        if s["Role"] == "text" and s["Confidence"] >= SURE and len(s["Text"]) > 1 and height(s["Bounds"]) < 80:
            yield from (Thing(TEXT, box) for box in labels(s, facts))
        elif s["Role"] == "icon":
            yield Thing(ICON, s["Bounds"], doubtful=not s["Text"] or height(s["Bounds"]) > 64)
            if not s["Text"]:
                yield Thing(TEXT, s["Bounds"], doubtful=True)
        elif s["Role"] == "text":
            yield from (Thing(kind, s["Bounds"], doubtful=True) for kind in (TEXT, ICON))
    for fact in facts:
        if fact["Role"] in ("button", "img", "icon", "checkbox", "tab") and height(fact["Bounds"]) <= 64:
            yield Thing(ICON, fact["Bounds"], doubtful=True)


def toggles(seen: list[Seen], facts: list[Fact]) -> Iterator[Thing]:
    found = [s for s in seen if s["Role"] in TOGGLES]
    buttons = [fact["Bounds"] for fact in facts if fact["Role"] == "button" and height(fact["Bounds"]) <= 48]
    for s in found:
        if not any(share(s["Bounds"], box) > 0.9 for box in buttons):
            yield Thing(TOGGLE, s["Bounds"], doubtful=True)
    for fact in (fact for fact in facts if fact["Role"] in MAY_TOGGLE):
        box, state = fact["Bounds"], state_of(fact["States"])
        own = [s for s in found if share(s["Bounds"], box) > 0.6]
        if len(own) == 1:
            agreed = state == state_of(own[0]["States"]) or "checked" in fact["States"]
            yield Thing(TOGGLE, own[0]["Bounds"], TOGGLES[own[0]["Role"]], state if agreed else UNKNOWN)
        else:
            yield Thing(TOGGLE, box, doubtful=True)


def fields(seen: list[Seen], facts: list[Fact]) -> Iterator[Thing]:
    frames = [s["Bounds"] for s in seen if s["Role"] in ("textbox", "button") and height(s["Bounds"]) > 10]
    known = [fact for fact in facts if fact["Role"] in FIELDS and height(fact["Bounds"]) <= 66]
    for fact in known:
        box, lists = fact["Bounds"], fact["Role"] == "combobox"
        if not lists and any(other["Role"] == "combobox" and share(box, other["Bounds"]) > 0.9 for other in known):
            continue
        own = [frame for frame in frames if share(frame, box) > 0.6 and share(box, frame) > 0.85]
        sure = "multiline" not in fact["States"] and height(box) <= 44 and box[2] - box[0] >= 1.5 * height(box)
        yield Thing(FIELD, own[0] if own else box, FIELDS[fact["Role"]], doubtful=not sure)
    # Some trees leave fields out, and some call a drop-down a button.
    others = [fact["Bounds"] for fact in facts if fact["Name"] and height(fact["Bounds"]) <= 66]
    for s in seen:
        if s["Role"] == "textbox" and s["Confidence"] >= 0.9 and 10 < height(s["Bounds"]) <= 66:
            yield from [Thing(FIELD, s["Bounds"], doubtful=True)] * all(share(s["Bounds"], b) < 0.5 for b in others)


def windows(examples: Path) -> Iterator[Window]:
    for line in examples.read_text().splitlines():
        example = json.loads(line)
        seen, facts = example["Seen"] or [], example["Truth"] or []
        if len(facts) < 8:
            continue
        left, top, right, bottom = example["Window"]
        picture = cv2.imread(example["Picture"])
        assert picture is not None, example["Picture"]
        encoded = cv2.imencode(".webp", picture[top:bottom, left:right])[1].tobytes()
        things = [*texts_and_icons(seen, facts), *toggles(seen, facts), *fields(seen, facts)]
        if len(encoded) <= MOST_BYTES:
            yield Window(encoded, [thing.moved(1, -left, -top) for thing in things])
