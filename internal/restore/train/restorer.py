"""Trains the network that takes the noise of compression out of a screen, and writes it as ONNX."""

import argparse
import re
import time
from pathlib import Path

import torch
from pairs import Picture, cut
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 32
DIFFUSIONS = 4
BATCH = 8
PEAK_RATE = 2.5e-3
WARM_UP = 0.01
RIM = 4  # pixels at a crop's edge, which lack their surroundings
FAINT_EDGE, STRONG_EDGE = 6, 60
FLAT_WEIGHT, BORDER_WEIGHT = 3, 3


class Restorer(nn.Module):
    """Takes and gives levels from 0 to 1. Its work is done at half the size, for 12,000 multiplications a pixel."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(3, WIDTH, 4, bias=False)
        self.mix = nn.Conv2d(2 * WIDTH, WIDTH, 1)
        self.branches = nn.ModuleList(
            nn.Sequential(nn.Conv2d(WIDTH, WIDTH, 3, padding=1), nn.ReLU(), nn.Conv2d(WIDTH, WIDTH, 3, padding=1))
            for _ in range(2)
        )
        # For each of four pixels: three corrections, and whether it is one surface with those left of and above it.
        self.last = nn.Conv2d(WIDTH, 4 * 5, 3, padding=1)
        nn.init.zeros_(self.last.weight)
        nn.init.zeros_(self.last.bias)

    def forward(self, pixels: Tensor) -> Tensor:
        # Filters that sum to zero see the same on any ground.
        weight = self.first.weight - self.first.weight.mean(dim=(2, 3), keepdim=True)
        steps = functional.conv2d(functional.pad(pixels, (1, 1, 1, 1), "replicate"), 4 * weight, stride=2)
        features = self.mix(torch.cat([torch.tanh(8 * steps), steps.abs()], dim=1))  # faint steps, and strong ones
        for branch in self.branches:
            features = features + branch(features)
        outputs = functional.pixel_shuffle(self.last(features), 2)
        return diffuse(pixels + outputs[:, :3] / 8, torch.sigmoid(4 * outputs[:, 3:]) / 4)


def diffuse(pixels: Tensor, gates: Tensor) -> Tensor:
    """Evens out neighbours as far as their gates are open. Corrections alone never make a surface quite flat."""
    pad = functional.pad
    for _ in range(DIFFUSIONS):
        across = (pixels[..., 1:] - pixels[..., :-1]) * gates[:, :1, :, 1:]
        down = (pixels[:, :, 1:] - pixels[:, :, :-1]) * gates[:, 1:, 1:]
        pixels = pixels + pad(across, (0, 1)) - pad(across, (1, 0)) + pad(down, (0, 0, 0, 1)) - pad(down, (0, 0, 1, 0))
    return pixels


def edges_of(pixels: Tensor) -> Tensor:
    """The range of brightness in each square of four pixels, out of 255, which is what shapes are found by."""
    gray = 255 * (pixels * torch.tensor([0.3, 0.59, 0.11]).view(3, 1, 1)).sum(1, keepdim=True)[..., RIM:-RIM, RIM:-RIM]
    corners = torch.stack([gray[..., 1:, 1:], gray[..., 1:, :-1], gray[..., :-1, 1:], gray[..., :-1, :-1]])
    return corners.amax(0) - corners.amin(0)


def loss_of(restored: Tensor, clean: Tensor) -> Tensor:
    """A wrong step counts most where there should be none, and in a faint border, which one gap undoes."""
    error = (restored - clean)[..., RIM:-RIM, RIM:-RIM] * 255
    true, found = edges_of(clean), edges_of(restored)
    steps = functional.smooth_l1_loss(found, true, beta=2, reduction="none") * FLAT_WEIGHT / (1 + true / 8)
    border = (true >= FAINT_EDGE) & (functional.max_pool2d(true, 5, stride=1, padding=2) < STRONG_EDGE)
    gaps = torch.relu(true.clamp(max=2 * FAINT_EDGE) - found) * border * BORDER_WEIGHT
    return functional.smooth_l1_loss(error, torch.zeros_like(error), beta=2) + (steps + gaps).mean()


def wrong_edges(pixels: Tensor, clean: Tensor) -> int:
    return int(((edges_of(pixels) >= FAINT_EDGE) != (edges_of(clean) >= FAINT_EDGE)).sum())


def fit(pairs: Picture, seconds: float) -> nn.Module:
    """Trains for a time, not a number of steps, so that the schedule suits any machine."""
    torch.manual_seed(0)
    data = torch.from_numpy(pairs).permute(0, 1, 4, 2, 3)
    network = Restorer().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.01, betas=(0.9, 0.99), fused=True)
    start, steps, before, after = time.monotonic(), 0, 0, 0
    while (done := (time.monotonic() - start) / seconds) < 1:
        optimiser.param_groups[0]["lr"] = PEAK_RATE * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        clean, compressed = (data[torch.randint(len(data), (BATCH,))].float() / 255).unbind(1)
        restored = network(compressed.contiguous(memory_format=torch.channels_last))
        loss = loss_of(restored, clean)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 10)
        optimiser.step()
        steps += 1
        if steps % 10 == 0:
            before, after = before + wrong_edges(compressed, clean), after + wrong_edges(restored, clean)
        if steps % 5000 == 0:
            print(f"{done:.0%}: {steps} steps, {after / before:.3f} of the wrong edges are left", flush=True)
            before = after = 0
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shots", type=Path, help="the captures of the sight benchmark")
    parser.add_argument("apps", type=Path, help="its apps.go, which lists the tuning set")
    parser.add_argument("model", type=Path)
    parser.add_argument("--minutes", type=float, default=20)
    arguments = parser.parse_args()
    tuning = re.findall(r'Name: "([^"]+)",(?! HeldOut)', arguments.apps.read_text())
    shots = sorted(path for app in tuning for path in arguments.shots.glob(f"{app}/*.png"))
    if not shots:
        parser.error("no captures; run make bench-sight first")
    pairs = cut(shots, regions=50, seed=0)
    print(f"{len(pairs)} pairs from {len(shots)} shots", flush=True)
    torch.onnx.export(
        fit(pairs, arguments.minutes * 60).eval(),
        (torch.zeros(1, 3, 64, 64),),
        arguments.model,
        input_names=["compressed"],
        output_names=["restored"],
        dynamic_axes={"compressed": {2: "height", 3: "width"}},
        opset_version=17,
        dynamo=False,
    )


if __name__ == "__main__":
    main()
