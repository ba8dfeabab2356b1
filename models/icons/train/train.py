"""Trains the icon classifier, on a GPU if there is one, and writes it as ONNX."""

import argparse
import time
from pathlib import Path

import torch
from corpus import load
from drawn import signs
from network import build, export
from samples import UNIT, Samples, render, training_jobs
from sets import CALIBRATION_SETS, TEST_SETS
from torch import Tensor, nn
from torch.nn import functional

BATCH = {"cuda": 2048, "cpu": 128}
PEAK_RATE = {"cuda": 3e-3, "cpu": 2e-3}
WARM_UP = 0.05


def distort(glyphs: Tensor) -> Tensor:
    """Bends most glyphs a little, as another designer might. Never a flip: direction is meaning."""
    count, device = len(glyphs), glyphs.device
    amount = torch.rand(count, 1, 1, device=device).mul(1.3).sub(0.3).clamp(min=0)
    spread = torch.tensor([[0.1, 0.04, 0.04], [0.04, 0.1, 0.04]], device=device)
    affine = torch.eye(2, 3, device=device) + torch.randn(count, 2, 3, device=device) * spread * amount * 0.7
    grid = functional.affine_grid(affine, list(glyphs.shape), align_corners=False)
    bend = functional.interpolate(torch.randn(count, 2, 4, 4, device=device), glyphs.shape[2:], mode="bilinear")
    grid = grid + bend.permute(0, 2, 3, 1) * amount[..., None] * 0.06
    return functional.grid_sample(glyphs, grid, align_corners=False)


def recolour(glyphs: Tensor) -> Tensor:
    """Varies the weight of the ink and the strength of the colours, and hides the colours of some glyphs."""
    power, gain, keep = torch.rand(3, len(glyphs), 1, 1, 1, device=glyphs.device)
    ink = glyphs[:, :1].clamp(min=0) ** (0.5 * power - 0.25).exp()
    return torch.cat([ink, glyphs[:, 1:] * (0.6 + 0.6 * gain) * (keep > 0.1)], dim=1)


def fit(samples: Samples, seconds: float) -> nn.Module:
    """Trains for a time, not a number of steps, so that the schedule suits any machine."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.manual_seed(0)
    torch.backends.cudnn.benchmark = True
    glyphs, labels = torch.from_numpy(samples.glyphs).to(device), torch.from_numpy(samples.labels).to(device)
    network = build().to(device, memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    half = device == "cuda" or "avx512_bf16" in Path("/proc/cpuinfo").read_text()
    start, steps = time.monotonic(), 0
    while (done := (time.monotonic() - start) / seconds) < 1:
        optimiser.param_groups[0]["lr"] = PEAK_RATE[device] * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        chosen = torch.randint(len(labels), (BATCH[device],), device=device)
        batch = recolour(distort(glyphs[chosen].float() / UNIT)).contiguous(memory_format=torch.channels_last)
        with torch.autocast(device, torch.bfloat16, enabled=half):
            loss = functional.cross_entropy(network(batch), labels[chosen], label_smoothing=0.01)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        steps += 1
        if steps % 1000 == 0:
            print(f"{done:.0%}: {steps} steps, loss {loss.item():.3f}", flush=True)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("--samples", type=int, default=3_000_000, help="glyphs to render, 4 kB of memory each")
    parser.add_argument("--minutes", type=float, default=5, help="of training; give a CPU hundreds")
    arguments = parser.parse_args()
    corpus = load(arguments.corpus)
    icons = [icon for icon in corpus.icons if icon.source not in CALIBRATION_SETS | TEST_SETS] + signs()
    start = time.monotonic()
    samples = render(corpus, training_jobs(icons, arguments.samples), seed=0)
    print(f"{len(samples.labels)} glyphs of {len(icons)} icons in {time.monotonic() - start:.0f} s", flush=True)
    export(fit(samples, arguments.minutes * 60), arguments.model)


if __name__ == "__main__":
    main()
