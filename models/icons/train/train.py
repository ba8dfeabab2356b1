"""Trains a teacher and then the icon classifier, on a GPU if there is one, and writes the classifier as ONNX."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import torch
from augment import distort, recolour, reshape
from corpus import load
from drawn import signs
from labels import OTHER
from network import HIDDEN, Classifier, export
from samples import UNIT, VOCABULARY, Samples, render, training_jobs
from sets import group_of
from teacher import FEATURES, PRETRAINED, Teacher
from torch import Tensor, nn
from torch.nn import functional

PEAK_RATE = 3e-3
WARM_UP = 0.05
# A name need not fit its drawing. This much of the probability is granted, so that the network may disagree.
DOUBT = 0.002
OTHER_DOUBT = 0.02  # many an unlisted name is drawn as a plain cross or tick
SMOOTHING = 0.01
TEMPERATURE = 2  # at which the teacher's second guesses count too


class Lessons:
    """The samples, on the device."""

    def __init__(self, samples: Samples) -> None:
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.batch = 1024 if self.device == "cuda" else 128
        arrays = (torch.from_numpy(array).to(self.device) for array in vars(samples).values())
        self.glyphs, self.grounds, self.jobs, self.classes, self.words = arrays
        self.unlisted = self.classes[:, OTHER] & (self.classes.sum(dim=1) == 1)

    def choose(self, count: int) -> Tensor:
        return torch.randint(len(self.jobs), (count,), device=self.device)

    def varied(self, chosen: Tensor) -> Tensor:
        return distort(reshape(self.glyphs[chosen] / UNIT, self.unlisted[self.jobs[chosen]]))

    def surprise(self, scores: Tensor, chosen: Tensor, done: float) -> Tensor:
        """The loss, where a glyph may be any one of its classes."""
        chances = scores.float().log_softmax(dim=1)
        allowed = chances.masked_fill(~self.classes[self.jobs[chosen]], -torch.inf).logsumexp(dim=1)
        doubt = torch.where(self.unlisted[self.jobs[chosen]], OTHER_DOUBT, DOUBT) * min(4 * done, 1)
        return -(allowed.exp() + doubt + 1e-12).log().mean() - SMOOTHING * chances.mean()

    def wording(self, scores: Tensor, chosen: Tensor) -> Tensor:
        """The loss on the words of each icon's name, which say something even of those with no label."""
        words = self.words[self.jobs[chosen]]
        return functional.cross_entropy(scores.float(), words / words.sum(dim=1, keepdim=True).clamp(min=1))


def fit(rates: list[tuple[nn.Module, float]], loss_at: Callable[[float], Tensor], seconds: float) -> None:
    """Trains for a time, not a number of steps, so that the schedule suits any machine."""
    groups = [
        {"params": [weight for weight in part.parameters() if (weight.ndim in (2, 4)) == decays], "peak": peak}
        | {"weight_decay": 0.1 * decays}
        for part, peak in rates
        for decays in (True, False)
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    weights = [weight for part, _ in rates for weight in part.parameters()]
    loss_at(0).backward()  # compiling is not timed
    start, steps = time.monotonic(), 0
    while (done := (time.monotonic() - start) / seconds) < 1:
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        optimiser.zero_grad()
        loss = loss_at(done)
        loss.backward()
        nn.utils.clip_grad_norm_(weights, 1)
        optimiser.step()
        steps += 1
        if steps % 1000 == 0:
            print(f"{done:.0%}: {steps} steps, loss {loss.item():.3f}", flush=True)


def prepared(network: nn.Module, device: str) -> Callable[[Tensor, Tensor], tuple[Tensor, Tensor]]:
    network.to(device, memory_format=torch.channels_last).train()
    return torch.autocast(device, torch.bfloat16)(torch.compile(network, disable=device == "cpu"))


def train_teacher(lessons: Lessons, pretrained: str, seconds: float) -> Teacher:
    teacher, words = Teacher(pretrained), nn.Linear(FEATURES, VOCABULARY).to(lessons.device)
    run = prepared(teacher, lessons.device)

    def loss_at(done: float) -> Tensor:
        chosen = lessons.choose(lessons.batch)
        scores, features = run(lessons.varied(chosen), lessons.grounds[chosen])
        return lessons.surprise(scores, chosen, done) + 0.5 * lessons.wording(words(features.float()), chosen)

    fit([*teacher.rates(), (words, PEAK_RATE / 3)], loss_at, seconds)
    return teacher.eval()


@torch.no_grad()
def opinions(teacher: Teacher, lessons: Lessons) -> tuple[Tensor, Tensor]:
    """Returns the teacher's scores and features for every sample. Asking at each showing would take far longer."""
    teacher.bfloat16()
    batches = zip(lessons.glyphs.split(4 * lessons.batch), lessons.grounds.split(4 * lessons.batch), strict=True)
    answers = [teacher(glyphs.bfloat16() / UNIT, grounds.bfloat16()) for glyphs, grounds in batches]
    return torch.cat([scores for scores, _ in answers]), torch.cat([features for _, features in answers])


def train_classifier(lessons: Lessons, taught_scores: Tensor, taught_features: Tensor, seconds: float) -> Classifier:
    classifier, features = Classifier(), nn.Linear(HIDDEN, FEATURES).to(lessons.device)
    run = prepared(classifier, lessons.device)

    def loss_at(done: float) -> Tensor:
        chosen = lessons.choose(4 * lessons.batch)
        scores, hidden = run(recolour(lessons.varied(chosen)), lessons.grounds[chosen])
        taught = (taught_scores[chosen].float() / TEMPERATURE).softmax(dim=1)
        return (
            0.3 * lessons.surprise(scores, chosen, done)
            + TEMPERATURE * functional.cross_entropy(scores.float() / TEMPERATURE, taught)
            + 2 * functional.mse_loss(features(hidden.float()), taught_features[chosen].float())
        )

    fit([(classifier, PEAK_RATE), (features, PEAK_RATE)], loss_at, seconds)
    return classifier.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("--samples", type=int, default=1_600_000, help="glyphs to render, 7 kB of memory each")
    parser.add_argument("--minutes", type=float, default=3, help="for each of the two networks; give a CPU thousands")
    parser.add_argument("--teacher", default=PRETRAINED, help="the name or folder of a small DINOv2")
    arguments = parser.parse_args()
    corpus = load(arguments.corpus)
    icons = [icon for icon in corpus.icons if group_of(icon.source) == "training"] + signs()
    start = time.monotonic()
    lessons = Lessons(render(corpus, training_jobs(icons, arguments.samples), seed=0))
    print(f"{len(lessons.jobs)} glyphs of {len(icons)} icons in {time.monotonic() - start:.0f} s", flush=True)
    torch.manual_seed(0)
    torch.set_float32_matmul_precision("high")
    torch.backends.cudnn.benchmark = True
    scores, features = opinions(train_teacher(lessons, arguments.teacher, arguments.minutes * 60), lessons)
    export(train_classifier(lessons, scores, features, arguments.minutes * 60), arguments.model)


if __name__ == "__main__":
    main()
