"""Fills a column of a scene with rows of labels and controls, all in one invented style."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random

import cv2
import numpy as np
from alphabet import SPACE
from clutter import floats
from lettering import Finish, Hand, Label
from paint import against, colour, lay, plate, under
from phrases import Writer
from things import (
    CHECKBOX,
    COMBOBOX,
    FIELD,
    ICON,
    MIXED,
    OFF,
    ON,
    SWITCH,
    TEXT,
    TEXTBOX,
    TOGGLE,
    Box,
    Picture,
    Thing,
    union,
)
from toggles import Knob, Toggle, arrow
from typeset import Floats, Letter


@dataclass
class Crop:
    """A box for the colour reader, and what it should read there."""

    box: Box
    letters: list[Letter] = field(default_factory=list)
    seam: tuple[float, float] = (0, 0)


@dataclass
class Page:
    canvas: Floats
    things: list[Thing] = field(default_factory=list)
    crops: list[Crop] = field(default_factory=list)


class Panel:
    def __init__(self, page: Page, box: Box, hand: Hand, writer: Writer, icons: list[Picture], chance: Random) -> None:
        self.page, self.hand, self.writer, self.icons, self.chance = page, hand, writer, icons, chance
        self.left, self.y, self.right, self.bottom = map(round, box)
        self.size, pixels = hand.size, under(page.canvas, box)
        self.ground = pixels.mean(axis=0)
        self.finish = Finish(pixels, self.size, chance)
        self.button, self.well = plate(self.ground, chance, raised=True), plate(self.ground, chance, raised=False)
        self.lead = chance.choice([1.0, 1.15, 1.3, 1.5, 1.8, 2.2])
        self.gap = round(self.size * chance.uniform(0.25, 0.9))
        self.tall = round(max(self.size * chance.uniform(1.25, 2.2), self.size + 4))
        self.column = self.left + round((self.right - self.left) * chance.uniform(0.4, 0.6))
        self.grouped, self.ruled = chance.random() < 0.15, self.lead > 1.2 and chance.random() < 0.3
        self.colon = ":" * (chance.random() < 0.4)

    def fill(self) -> None:
        groups: dict[Callable[[int], None], float] = {
            self.labels: 4,
            self.toggles: 7,
            self.switches: 1.5,
            self.fields: 4,
            self.buttons: 2,
            self.sliders: 1.2,
            self.choices: 1,
            self.captions: 2.5,
            self.toolbar: 1.2,
            self.tabs: 2.5,
        }
        while self.y < self.bottom - self.size:
            top = self.y
            self.chance.choices(list(groups), list(groups.values()))[0](self.chance.randint(1, 4))
            if self.grouped and self.y > top:
                replace(self.well, opacity=0, thickness=1, radius=0).draw(
                    self.page.canvas, (self.left - 5, top - 2, self.right + 5, self.y + 2)
                )
                self.y += 7
            self.y += self.chance.choice([0, 0, 2, self.gap, 3 * self.gap])

    def rows(self, count: int, least: float = 0) -> list[int]:
        """Returns the middles of the next rows that fit."""
        pitch, middles = round(max(self.size * self.lead + 1, least)), []
        for _ in range(count):
            middles += [self.y + pitch // 2] * (self.y + pitch <= self.bottom)
            self.y += pitch
            if self.ruled and middles and self.y <= self.bottom:
                lay(
                    self.page.canvas,
                    np.full((1, max(self.right - self.left, 1)), 0.4, np.float32),
                    self.well.border,
                    self.left,
                    self.y - 1,
                )
        return middles

    def label(self, room: float, end: str = "", text: str | None = None) -> Label | None:
        text = text or self.writer.label(self.hand.typeface.font.letters, self.chance)
        most = int(room / (0.5 * self.size * self.hand.wide / self.hand.tall))
        for _ in range(3):
            text = text if len(text) <= most else text[: most + 1].rsplit(" ", 1)[0][:most].strip()
            label = self.hand.set(text + end) if text else None
            if label is None or label.width <= room:
                return label
            most = int(len(text) * room / label.width)
        return None

    def write(self, label: Label | None, x: float, middle: int, align: float = 0) -> Crop | None:
        """Align is the share of the label that lies before x."""
        if label is None:
            return None
        left, baseline = round(x - align * label.width), middle + round(0.33 * self.size)
        box = label.box(left, baseline)
        fade = 0.55 if self.chance.random() < 0.06 else 1
        self.finish.draw(
            self.page.canvas, label.ink, left, round(box[1]), under(self.page.canvas, box).mean(axis=0), fade
        )
        if self.chance.random() < 0.04 and (one := self.chance.choice(label.letters)).symbol != SPACE:  # a mnemonic
            rule = np.ones((1, max(round(one.end - one.start), 1)), np.float32)
            lay(self.page.canvas, rule, self.finish.fill, left + round(one.start), baseline + 1)
        crop = Crop(box, [replace(one, start=one.start + left, end=one.end + left) for one in label.letters])
        self.page.things.append(Thing(TEXT, box))
        self.page.crops.append(crop)
        return crop

    def sign(self, alpha: Floats, paint: Floats | None, x: float, middle: int) -> Box:
        """Draws an icon around a point."""
        left, top = round(x - alpha.shape[1] / 2), middle - len(alpha) // 2
        if paint is None:
            paint = against(
                under(self.page.canvas, (x - 4, middle - 4, x + 4, middle + 4)).mean(axis=0), 80, self.chance
            )
        lay(self.page.canvas, alpha, paint, left, top)
        x, y, width, height = cv2.boundingRect((alpha > 0.25).astype(np.uint8))
        box = (left + x, top + y, left + x + width, top + y + height)
        self.page.things.append(Thing(ICON, box, doubtful=max(width, height) < 7))
        self.page.crops += [Crop(box)] * (height > 6 and self.chance.random() < 0.1)
        return box

    def icon(self, side: int, x: float, middle: int) -> Box:
        image = floats(self.chance.choice(self.icons))
        zoom = side / max(image.shape[:2])
        image = floats(cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
        return self.sign(image[..., 3] / 255, image[..., :3] if np.ptp(image[..., :3]) > 80 else None, x, middle)

    def labels(self, count: int) -> None:
        align, middles = self.chance.choice([0, 0, 0.5, 1]), self.rows(count + 1)
        for middle in middles:
            if len(middles) > 2 and middle == middles[1] and self.chance.random() < 0.4:
                reach = (middles[1] - middles[0]) / 2
                selected = replace(self.button, thickness=0, opacity=0.9, fill=against(self.ground, 25, self.chance))
                selected.draw(self.page.canvas, (self.left - 3, middle - reach, self.right, middle + reach))
            self.write(self.label(self.right - self.left), self.left + align * (self.right - self.left), middle, align)

    def beside(self, count: int, width: int, height: int, before: float) -> list[tuple[int, int]]:
        """Labels rows for small controls, and returns the corner of each control."""
        chance, corners = self.chance, []
        label_first, snug = chance.random() < before, chance.random() < 0.2
        align, room = chance.choice([0, 0, 0, 1]), self.right - self.left - width - self.gap
        for middle in self.rows(count, height + 2):
            if (label := self.label(room, self.colon * label_first)) is None:
                continue
            if not label_first:
                self.write(label, self.left + width + self.gap, middle)
                left = self.left
            else:
                self.write(label, self.left + align * room, middle, align)
                left = self.left + label.width + self.gap if snug and not align else self.right - width
            corners.append((left, middle - height // 2))
        return corners

    def toggles(self, count: int) -> None:
        chance, look = self.chance, Toggle(self.ground, self.size, self.chance)
        for left, top in self.beside(count + 1, look.width, look.height, 0.35):
            state = chance.choices([OFF, ON, MIXED], [48, 48, 4 * (look.role == CHECKBOX)])[0]
            box = look.draw(self.page.canvas, left, top, state)
            self.page.things.append(Thing(TOGGLE, box, look.role, state))
            self.page.crops += [Crop(box)] * (chance.random() < 0.05)
            for crop in reversed(self.page.crops):  # as if the spotter had taken it for the label's first letter
                if crop.letters and crop.box[0] == box[2] + self.gap and crop.box[3] > top and chance.random() < 0.05:
                    crop.box = union(crop.box, box)

    def switches(self, count: int) -> None:
        look = Knob(self.ground, self.size, self.chance)
        for left, top in self.beside(count, look.width, look.height, 0.7):
            state = self.chance.choice([OFF, ON])
            box = look.draw(self.page.canvas, left, top, look.width, state)
            self.page.things.append(Thing(TOGGLE, box, SWITCH, state))

    def sliders(self, count: int) -> None:
        chance, look = self.chance, Knob(self.ground, self.size, self.chance)
        width, bar = max(self.right - self.column, 4 * look.height), chance.random() < 0.3
        for left, top in self.beside(count, width, look.height, 1):
            if bar:  # of progress
                self.well.draw(self.page.canvas, (left, top, left + width, top + look.height))
                done = np.ones((look.height - 4, round((width - 4) * chance.uniform(0.15, 1))), np.float32)
                lay(self.page.canvas, done, against(self.well.fill, 40, chance, vivid=True), left + 2, top + 2)
            else:
                look.draw(self.page.canvas, left, top, width, chance.choice([0, 1, chance.random(), chance.random()]))

    def fields(self, count: int) -> None:
        chance, canvas, above = self.chance, self.page.canvas, self.chance.random() < 0.3
        left, align = self.left if above else self.column, chance.choice([0, 1])
        side, pad = (
            max(round(self.size * chance.uniform(0.5, 0.85)), 6),
            round(chance.uniform(0.2, 0.7) * self.size) + 1,
        )
        filled, fixed, box_of_list = (
            chance.random() < 0.65,
            chance.random() < 0.4,
            chance.choice([self.well, self.button]),
        )
        knob, inset = chance.choice([self.button, plate(self.ground, chance, raised=True)]), chance.choice([0, 0, 1, 2])
        centred = chance.random() < 0.2
        for _ in range(count):
            for middle in self.rows(above):
                self.write(self.label(self.right - left, self.colon), left, middle)
            for middle in self.rows(1, self.tall + 3):
                if not above:
                    room = left - self.gap - self.left
                    self.write(self.label(room, self.colon), self.left + align * room, middle, align)
                kind = chance.choices(["text", "down", "pair"], [5, 4, 1])[0]
                right = (
                    self.right if chance.random() < 0.7 else min(left + self.tall * chance.randint(3, 6), self.right)
                )
                box = (left, middle - self.tall // 2, right, middle + (self.tall + 1) // 2)
                if right - left < 2.5 * self.tall:
                    continue
                lists = kind == "down" or (kind == "pair" and chance.random() < 0.3)
                (box_of_list if lists else self.well).draw(canvas, box)
                self.page.things.append(Thing(FIELD, box, COMBOBOX if lists else TEXTBOX))
                end = right - (self.tall if kind != "text" else pad)
                if kind != "text":
                    if fixed:
                        knob.draw(canvas, (end + inset, box[1] + inset, right - inset, box[3] - inset))
                    self.sign(arrow(kind, side, filled), None, end + self.tall / 2, middle)
                if kind != "text" or chance.random() < 0.7:
                    text = None if lists else self.entry(stepped=kind == "pair")
                    place = 0.5 * (centred and kind != "text")
                    self.write(
                        self.label(end - left - pad, text=text), left + pad + place * (end - left - pad), middle, place
                    )

    def entry(self, stepped: bool) -> str | None:
        """Returns a number or a password, or None for any label."""
        chance, masks = self.chance, sorted(self.hand.typeface.font.letters & set("*•●"))
        if stepped or chance.random() < 0.2:
            return str(chance.randrange(10 ** chance.randint(1, 4)))
        return chance.choice(masks) * chance.randint(3, 12) if masks and chance.random() < 0.1 else None

    def buttons(self, count: int) -> None:
        across = self.chance.choice([1, 1, 2, 3])
        width, apart = (self.right - self.left) // across, self.chance.choice([0, 2, self.gap])
        for middle in self.rows(count, self.tall + apart):
            for left in range(self.left, self.left + across * width, width):
                if (label := self.label(width - apart - 6)) is not None:
                    box = (left, middle - self.tall // 2, left + width - apart, middle + (self.tall + 1) // 2)
                    self.button.draw(self.page.canvas, box)
                    self.write(label, (box[0] + box[2]) / 2, middle, 0.5)

    def choices(self, count: int) -> None:
        """Values between two arrows, or by themselves."""
        side, filled, arrows = max(round(0.8 * self.size), 7), self.chance.random() < 0.6, self.chance.random() < 0.6
        kinds = self.chance.choice([("left", "right"), ("left", "right"), ("down", "up"), ("down", "plus")])
        reach = round(side * self.chance.uniform(0.65, 1)) * (self.chance.random() < 0.5)  # of a button around each
        for middle in self.rows(count, 2 * reach + 2):
            self.write(self.label(self.column - self.left - 2 * side, self.colon), self.left, middle)
            self.write(self.label(self.right - self.column - 4 * side), (self.column + self.right) / 2, middle, 0.5)
            for kind, x in list(zip(kinds, (self.column + side / 2, self.right - side / 2), strict=True)) * arrows:
                if reach:
                    self.button.draw(self.page.canvas, (x - reach, middle - reach, x + reach, middle + reach))
                self.sign(arrow(kind, side, filled), None, x, middle)

    def captions(self, count: int) -> None:
        """Labels after icons, bullets or the swatches of a legend."""
        chance, side = self.chance, max(round(self.size * self.chance.uniform(0.9, 1.6)), 10)
        kind, radius = chance.choices(["icon", "swatch", "bullet"], [8, 1.5, 1])[0], chance.choice([0, 2, 99])
        for middle in self.rows(count + 1, side + 1):
            start = self.left + side + self.gap
            crop = self.write(self.label(self.right - start), start, middle)
            if kind == "icon":
                box = self.icon(side, self.left + side / 2, middle)
                if crop is not None and chance.random() < 0.1:
                    crop.box = union(crop.box, box)
                continue
            reach, x = side * (0.4 if kind == "swatch" else 0.16), self.left + side / 2
            fill = colour(chance, vivid=True) if kind == "swatch" else self.finish.fill
            spot = replace(
                self.well, fill=fill, opacity=1, thickness=min(self.well.thickness, 1), bevel=0, radius=radius
            )
            spot.draw(self.page.canvas, box := (x - reach, middle - reach, x + reach, middle + reach))
            self.page.things.append(Thing(ICON, box, doubtful=True))

    def toolbar(self, count: int) -> None:
        side, framed = self.chance.choice([12, 16, 16, 20, 24, 32, 40]), self.chance.random() < 0.5
        cell = side + self.chance.randint(4, 12)
        for middle in self.rows(1, cell + 2):
            for left in range(self.left, self.right - cell, cell + self.chance.choice([0, 2, 6]))[: 2 * count]:
                if framed:
                    self.button.draw(
                        self.page.canvas, (left, middle - cell // 2, left + cell, middle + (cell + 1) // 2)
                    )
                self.icon(side, left + cell / 2, middle)

    def tabs(self, count: int) -> None:
        """Labels close together in a row, or in the columns of a table."""
        chance = self.chance
        gap = self.hand.space + self.size * chance.uniform(0.4, 1.4)
        width = (self.right - self.left) / chance.randint(2, 4)
        for middle in self.rows(count if (table := chance.random() < 0.4) else 1):
            x, before = float(self.left), None
            while (crop := self.write(self.label(min(self.right - x, width - gap)), x, middle)) is not None:
                if before is not None and (seam := (before.box[2], crop.box[0]))[1] - seam[0] < 2.5 * self.size:
                    letters = [*before.letters, Letter(SPACE, *seam), *crop.letters]
                    self.page.crops.append(Crop(union(before.box, crop.box), letters, seam))
                x, before = x + width if table else crop.box[2] + gap, crop
