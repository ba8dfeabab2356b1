"""Trains the reader, on a GPU if there is one, and writes it as ONNX."""

import argparse
import time
from pathlib import Path
from random import Random

import torch
from alphabet import BLANK, ZONES
from batches import HEIGHT, STEP, WIDTHS, Lines, Press
from material import load
from reader import Reader, export
from torch import Tensor, nn
from torch.nn import functional

COLUMNS = {"cuda": 300_000, "cpu": 10_000}  # in a batch
PEAK_RATE = 3e-3
WARM_UP = 300  # steps
# For this share of the time, each letter is also taught at its centre, which places words. A trace of that stays.
PLACING = 0.25


def misreading(
    symbols: Tensor, zones: Tensor, placed: Tensor, zoned: Tensor, lengths: Tensor, placing: float
) -> Tensor:
    """The loss of a reader's scores, given the symbol and the zone at each step, and each line's count of symbols."""
    scores = symbols.log_softmax(dim=2, dtype=torch.float32)
    text = placed.gather(1, (placed == BLANK).byte().argsort(dim=1, stable=True))[:, : max(int(lengths.max()), 1)]
    steps = torch.full_like(lengths, scores.shape[1])
    loss = functional.ctc_loss(scores.transpose(0, 1), text, steps, lengths, reduction="sum", zero_infinity=True)
    truth = functional.one_hot(zoned, ZONES)
    loss = loss - 0.3 * (zones.float().log_softmax(dim=2) * truth).sum()
    loss = loss - placing * scores.gather(2, placed[..., None]).sum()
    return loss / placed.numel() * 10


class Pool:
    """The latest lines of one width, on the device."""

    def __init__(self, width: int, capacity: int, device: str) -> None:
        self.ink = torch.empty((capacity, HEIGHT, width), dtype=torch.uint8, device=device)
        self.symbols = torch.empty((capacity, width // STEP), dtype=torch.int16, device=device)
        self.zones = torch.empty((capacity, width // STEP), dtype=torch.uint8, device=device)
        self.lengths = torch.empty(capacity, dtype=torch.int64)
        self.batch, self.added = COLUMNS[device] // width, 0

    def add(self, lines: Lines) -> None:
        at = torch.arange(self.added, self.added + len(lines.ink)) % len(self.ink)
        self.lengths[at] = torch.from_numpy((lines.symbols != BLANK).sum(axis=1))
        at = at.to(self.ink.device)
        for kept, new in [(self.ink, lines.ink), (self.symbols, lines.symbols), (self.zones, lines.zones)]:
            kept[at] = torch.from_numpy(new).to(kept.device)
        self.added += len(lines.ink)

    def loss(self, reader: nn.Module, placing: float) -> Tensor:
        device = self.ink.device
        chosen = torch.randint(min(self.added, len(self.ink)), (self.batch,))
        lengths, chosen = self.lengths[chosen], chosen.to(device, non_blocking=True)
        # Each showing has another weight of stroke.
        power = torch.randn(self.batch, 1, 1, 1, device=device).mul(0.12).exp()
        ink = (self.ink[chosen][:, None] / 255) ** power
        with torch.autocast(device.type, torch.bfloat16):
            symbols, zones = reader(ink.contiguous(memory_format=torch.channels_last))
        return misreading(symbols, zones, self.symbols[chosen].long(), self.zones[chosen].long(), lengths, placing)


class Optimiser:
    """Muon for the convolutions, which learn from far fewer lines with it, and AdamW for the rest."""

    def __init__(self, reader: nn.Module) -> None:
        self.reader = reader
        self.kernels = [weight for weight in reader.parameters() if weight.ndim == 4 and weight.shape[1] > 1]
        self.matrices = [self.flat(weight.detach()) for weight in self.kernels]
        others = [weight for weight in reader.parameters() if weight.ndim < 4 or weight.shape[1] == 1]
        self.parts = [
            torch.optim.Muon(self.matrices, weight_decay=0.05, momentum=0.92, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True),
        ]

    @staticmethod
    def flat(kernel: Tensor) -> Tensor:
        return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)

    def step(self, loss: Tensor, rate: float) -> None:
        self.reader.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.reader.parameters(), 1)
        for matrix, kernel in zip(self.matrices, self.kernels, strict=True):
            assert kernel.grad is not None
            matrix.grad = self.flat(kernel.grad)
        for part in self.parts:
            part.param_groups[0]["lr"] = rate
            part.step()


def fit(press: Press, capacity: int, seconds: float) -> nn.Module:
    """Trains for a time, not a number of steps, so that the schedule suits any machine."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.manual_seed(0)
    if device == "cuda":
        torch.set_num_threads(1)  # the other cores render
    torch.backends.cudnn.benchmark = True
    pools, chance = [Pool(width, round(share * capacity), device) for width, share in WIDTHS.items()], Random(0)
    reader = Reader().to(device, memory_format=torch.channels_last)
    optimiser = Optimiser(reader)
    start, steps, shown = time.monotonic(), 0, 0
    while (done := (time.monotonic() - start) / seconds) < 1:
        made = sum(pool.added for pool in pools)
        if steps == 0 or (press.ready() and shown > 2 * made):
            for pool, lines in zip(pools, press.take(), strict=True):
                pool.add(lines)
        pool = chance.choices(pools, [pool.added / pool.batch for pool in pools])[0]
        loss = pool.loss(reader, 0.3 * max(1 - done / PLACING, 0.03))
        optimiser.step(loss, PEAK_RATE * min(steps / WARM_UP, 1 - done))
        steps, shown = steps + 1, shown + pool.batch
        if steps % 500 == 0:
            print(f"{done:.0%}: {steps} steps, {shown} showings of {made} lines, loss {loss.item():.3f}", flush=True)
    return reader


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("--lines", type=int, default=4_000_000, help="to keep, 6 kB of memory each")
    parser.add_argument("--minutes", type=float, default=12, help="of training; give a CPU thousands")
    arguments = parser.parse_args()
    press = Press(load(arguments.material), test=False)
    export(fit(press, arguments.lines, arguments.minutes * 60), arguments.model)


if __name__ == "__main__":
    main()
