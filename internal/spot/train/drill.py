"""Trains the spotter and the colour reader on the same scenes, on a GPU if there is one, and writes them as ONNX."""

import argparse
import time
from pathlib import Path
from random import Random

import material
import numpy as np
import reader
import spotter
import stock
import strips
import torch
from scenes import MOST_CROPS, Mill, Scenes
from teach import PEAK_RATE, PLACING, Optimiser, misreading
from torch import Tensor, nn

SCENES = {"cuda": 96, "cpu": 4}  # in a batch
COLUMNS = {"cuda": 110_000, "cpu": 3_000}
WARM_UP = 200  # steps


class Ring:
    """The latest scenes, on the device."""

    def __init__(self, first: Scenes, capacity: int, device: str) -> None:
        self.device, self.capacity, self.added = device, capacity - capacity % len(first.pictures), 0
        self.arrays = {
            name: torch.empty((capacity, *array.shape[1:]), dtype=torch.from_numpy(array).dtype, device=device)
            for name, array in vars(first).items()
        }
        self.widths, self.random = np.zeros((capacity, MOST_CROPS), np.int8), np.random.default_rng(0)
        self.lines = np.zeros(len(strips.WIDTHS) + 1)  # of each width
        self.add(first)

    def add(self, scenes: Scenes) -> None:
        at = slice(self.added % self.capacity, self.added % self.capacity + len(scenes.pictures))
        for name, array in vars(scenes).items():
            self.arrays[name][at] = torch.from_numpy(array)
        self.widths[at] = strips.width_numbers(scenes.crops)
        self.lines += np.bincount(self.widths[at].ravel(), minlength=len(self.lines))
        self.added += len(scenes.pictures)

    def spotting(self, network: nn.Module) -> Tensor:
        count = SCENES[self.device]
        chosen = torch.randint(min(self.added, self.capacity), (count,), device=self.device)
        pictures, owners, things = (self.arrays[name][chosen] for name in ("pictures", "owners", "things"))
        # Light and dark stay as they are: they tell a raised button from a sunken field.
        gain, lift = torch.randn(2, count, 1, 1, 1, device=self.device) * 0.1
        levels = (pictures[..., torch.randperm(3, device=self.device)] / 127.5 - 1) * (1 - gain.abs()) + lift / 2
        with torch.autocast(self.device, torch.bfloat16):
            scores = network(levels.permute(0, 3, 1, 2))
        return spotter.misspotting(scores.contiguous(), owners, things)

    def reading(self, network: nn.Module, number: int, placing: float) -> Tensor:
        width, widths = strips.WIDTHS[number], self.widths[: min(self.added, self.capacity)].ravel()
        count = COLUMNS[self.device] // width
        tried = self.random.integers(len(widths), size=int(1.3 * count * self.lines.sum() / self.lines[number]) + 2000)
        chosen = torch.from_numpy(np.resize(tried[widths[tried] == number], count)).to(self.device)
        crops, symbols, centres = (self.arrays[name].flatten(0, 1)[chosen] for name in ("crops", "symbols", "centres"))
        cut, placed, zoned = strips.cut(
            self.arrays["pictures"][chosen // MOST_CROPS], crops, symbols.long(), centres, width
        )
        lengths = (placed > 0).sum(dim=1).cpu()
        with torch.autocast(self.device, torch.bfloat16):
            scores, zones = network(cut.contiguous(memory_format=torch.channels_last))
        return misreading(scores, zones, placed, zoned, lengths, placing)


def fit(mill: Mill, networks: nn.ModuleDict, capacity: int, seconds: float, weights: Path | None) -> None:
    """Trains for a time, not a number of steps, so that the schedule suits any machine."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    if device == "cuda":
        torch.set_num_threads(1)  # the other cores render
    torch.backends.cudnn.benchmark = True
    ring, chance = Ring(mill.take(), capacity, device), Random(0)
    networks.to(device, memory_format=torch.channels_last)
    spotting, reading = Optimiser(networks["spotter"]), Optimiser(networks["reader"])
    start, steps, losses = time.monotonic(), 0, torch.zeros(2, device=device)
    while (done := (time.monotonic() - start) / seconds) < 1:
        if mill.ready():
            ring.add(mill.take())
        rate = PEAK_RATE * min(steps / WARM_UP, 1 - done)
        number = chance.choices(range(len(strips.WIDTHS)), list(ring.lines[:-1] * strips.WIDTHS))[0]
        reading.step(misread := ring.reading(networks["reader"], number, 0.3 * max(1 - done / PLACING, 0.03)), rate)
        spotting.step(misspotted := ring.spotting(networks["spotter"]), rate)
        steps, losses = steps + 1, losses + torch.stack([misspotted, misread]).detach()
        if steps % 250 == 0:
            print(f"{done:.0%}: {steps} steps, {ring.added} scenes, losses {(losses / 250).tolist()}", flush=True)
            losses.zero_()
        if weights is not None and steps % 1000 == 0:
            torch.save(networks.state_dict(), weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("material", "stock", "spotter", "reader"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--scenes", type=int, default=120_000, help="to keep, 340 kB of memory each")
    parser.add_argument("--minutes", type=float, default=21, help="of training; give a CPU thousands")
    parser.add_argument("--weights", type=Path, help="a file to go on from if it exists, and to save to")
    arguments = parser.parse_args()
    resumed = arguments.weights is not None and arguments.weights.exists()
    mill = Mill(material.load(arguments.material), stock.load(arguments.stock), 10**9 * resumed)
    torch.manual_seed(0)
    networks = nn.ModuleDict({"spotter": spotter.Spotter(), "reader": reader.Reader(3, strips.ROWS, strips.FEATURES)})
    if resumed:
        networks.load_state_dict(torch.load(arguments.weights, "cpu"))
    fit(mill, networks, arguments.scenes, arguments.minutes * 60, arguments.weights)
    if arguments.weights is not None:
        torch.save(networks.cpu().state_dict(), arguments.weights)
    spotter.export(networks["spotter"], arguments.spotter)
    reader.export(networks["reader"], arguments.reader, 3, strips.ROWS)


if __name__ == "__main__":
    main()
