"""The spotter's network, its loss, and its export to ONNX."""

from pathlib import Path

import torch
from reader import block, halve
from things import CELL, FIELD, IGNORED, KINDS, MOST_THINGS, TOGGLE
from torch import Tensor, nn
from torch.nn import functional

# For each cell: whether it is in the core of each kind, how far the sides of each are, a toggle's
# role, its state, and a field's role.
OUTPUTS = [KINDS, 4 * KINDS, 3, 3, 2]
UNIT = 8  # pixels, of a distance
FURTHEST = 40  # a side that is further off is not taught
CORE_WEIGHTS = [1, 5, 0.7, 1.5]  # small and rare kinds count for more


class Residual(nn.Module):
    def __init__(self, width: int, kernel: tuple[int, int] = (3, 3), reach: int = 1) -> None:
        super().__init__()
        padding = (kernel[0] // 2 * reach, kernel[1] // 2 * reach)
        self.branch = nn.Sequential(
            nn.Conv2d(width, width, kernel, padding=padding, dilation=reach, bias=False), nn.BatchNorm2d(width)
        )

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.branch(features))


class Spotter(nn.Module):
    """Takes N x 3 x H x W levels from -1 to 1, with sides that are multiples of 16."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            nn.Conv2d(3, 16, 4, 2, 1, bias=False),
            nn.BatchNorm2d(16),
            nn.ReLU(),
            block(16, 32, stride=(2, 2)),
            Residual(32),
        )
        self.middle = nn.Sequential(block(32, 64, stride=(2, 2)), Residual(64))
        self.coarse = nn.Sequential(
            block(64, 96, stride=(2, 2)),
            Residual(96),
            Residual(96, (1, 7), 2),
            Residual(96, (5, 1)),
            Residual(96, (1, 5), 3),
            block(96, 64, (1, 1)),
        )
        self.middle_again = nn.Sequential(Residual(64), block(64, 32, (1, 1)))
        self.head = nn.Sequential(Residual(32), nn.Conv2d(32, sum(OUTPUTS), 1))
        nn.init.constant_(self.head[1].bias[:KINDS], -4)  # most cells are empty

    def forward(self, levels: Tensor) -> Tensor:
        fine = self.fine(levels)
        middle = self.middle(fine)
        middle = self.middle_again(middle + functional.interpolate(self.coarse(middle), scale_factor=2))
        return self.head(fine + functional.interpolate(middle, scale_factor=2))


def choosing(scores: Tensor, truth: Tensor, weights: Tensor) -> Tensor:
    loss = functional.cross_entropy(scores, truth.long().clamp(min=0), reduction="none", label_smoothing=0.004)
    return (loss * weights * (truth >= 0)).sum()


def misspotting(scores: Tensor, owners: Tensor, things: Tensor) -> Tensor:
    """The loss, given what things.chart returns."""
    cores, sides, roles, states, fields = scores.float().split(OUTPUTS, dim=1)
    count, _, rows, columns = owners.shape
    taught = owners != IGNORED
    numbers = (owners * taught).long()
    inside, flat = numbers > 0, numbers.view(count, -1)
    weights = taught * scores.new_tensor(CORE_WEIGHTS, dtype=torch.float32)[:, None, None]
    loss = functional.binary_cross_entropy_with_logits(cores, inside.float(), weights, reduction="sum")

    truth = things.gather(1, flat[..., None].expand(-1, -1, 6)).view(count, KINDS, rows, columns, 6).movedim(4, 2)
    areas = things.new_zeros(count, MOST_THINGS).scatter_add_(1, flat, torch.ones_like(flat, dtype=things.dtype))
    weights = inside * areas.gather(1, flat).view_as(inside).rsqrt()
    y, x = torch.meshgrid(
        *((torch.arange(n, device=owners.device) + 0.5) * CELL for n in (rows, columns)), indexing="ij"
    )
    distances = (truth[:, :, :4] - torch.stack([x, y, x, y])) * things.new_tensor([-1, -1, 1, 1])[:, None, None]
    errors = functional.smooth_l1_loss(sides.view_as(distances) * UNIT, distances, reduction="none", beta=0.5)
    loss = loss + 6 * (errors / (distances.abs() + 6) * (distances < FURTHEST) * weights[:, :, None]).sum()
    loss = loss + 4 * choosing(roles, truth[:, TOGGLE, 4], weights[:, TOGGLE])
    loss = loss + 12 * choosing(states, truth[:, TOGGLE, 5], weights[:, TOGGLE])
    by_arrow = (distances[:, FIELD, 2] < FURTHEST) & (truth[:, FIELD, 2] <= columns * CELL)
    loss = loss + 12 * choosing(fields, truth[:, FIELD, 4], weights[:, FIELD] * by_arrow)
    return loss / (count * rows * columns) * 10


def export(spotter: nn.Module, path: Path) -> None:
    torch.onnx.export(
        spotter.cpu().eval(),
        (torch.zeros(1, 3, 64, 64),),
        path,
        input_names=["levels"],
        output_names=["scores"],
        dynamic_axes={"levels": {2: "height", 3: "width"}, "scores": {2: "rows", 3: "columns"}},
        opset_version=17,
        dynamo=False,
    )
    halve(path)
