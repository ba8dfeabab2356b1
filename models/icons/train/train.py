"""Trains the icon classifier, on a GPU if there is one, and writes it as ONNX."""

import argparse
import time
from pathlib import Path

import torch
from corpus import load
from drawn import signs
from network import Classifier, export, resume
from samples import UNIT, Samples, render, training_jobs
from sets import group_of
from torch import Tensor, nn
from torch.nn import functional

BATCH = {"cuda": 2048, "cpu": 256}
PEAK_RATE = 3e-3
# Without normalisation, a weight's rate is this share of its layer's size.
RESUMED_RATE = 8e-3
WARM_UP = 0.05
# A name need not fit its drawing. This much of the probability is granted, so that the network may disagree.
DOUBT = 0.002
SMOOTHING = 0.01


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


def surprise(scores: Tensor, classes: Tensor, doubt: float) -> Tensor:
    """The loss, where a glyph may be any one of its classes."""
    chances = scores.float().log_softmax(dim=1)
    allowed = chances.masked_fill(~classes, -torch.inf).logsumexp(dim=1)
    return -(allowed.exp() + doubt + 1e-12).log().mean() - SMOOTHING * chances.mean()


def fit(samples: Samples, seconds: float, begun: Path | None) -> nn.Module:
    """Trains for a time, not a number of steps, so that the schedule suits any machine."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.manual_seed(0)
    torch.backends.cudnn.benchmark = True
    glyphs, grounds, jobs, classes = (torch.from_numpy(array).to(device) for array in vars(samples).values())
    network = (resume(begun) if begun else Classifier()).to(device, memory_format=torch.channels_last)
    if begun:
        sizes = [(weight, max(weight.square().mean().sqrt().item(), 0.01)) for weight in network.parameters()]
        groups = [{"params": [weight], "peak": RESUMED_RATE * size, "weight_decay": 0} for weight, size in sizes]
    else:
        groups = [{"params": list(network.parameters()), "peak": PEAK_RATE, "weight_decay": 0.1}]
    optimiser = torch.optim.AdamW(groups, fused=True)
    half = device == "cuda" or "avx512_bf16" in Path("/proc/cpuinfo").read_text()
    start, steps = time.monotonic(), 0
    while (done := (time.monotonic() - start) / seconds) < 1:
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        chosen = torch.randint(len(jobs), (BATCH[device],), device=device)
        batch = recolour(distort(glyphs[chosen].float() / UNIT)).contiguous(memory_format=torch.channels_last)
        with torch.autocast(device, torch.bfloat16, enabled=half):
            scores = network(batch, grounds[chosen])
        loss = surprise(scores, classes[jobs[chosen]], DOUBT * (1 if begun else min(4 * done, 1)))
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
    parser.add_argument("--resume", type=Path, help="a model to go on from, which a CPU can do in an hour")
    arguments = parser.parse_args()
    corpus = load(arguments.corpus)
    icons = [icon for icon in corpus.icons if group_of(icon.source) == "training"] + signs()
    start = time.monotonic()
    samples = render(corpus, training_jobs(icons, arguments.samples), seed=0)
    print(f"{len(samples.jobs)} glyphs of {len(icons)} icons in {time.monotonic() - start:.0f} s", flush=True)
    export(fit(samples, arguments.minutes * 60, arguments.resume), arguments.model)


if __name__ == "__main__":
    main()
