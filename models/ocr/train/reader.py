"""The reader's network, and its export to ONNX."""

from pathlib import Path

import numpy as np
import onnx
import torch
from alphabet import GROUPS, ZONES
from batches import HEIGHT
from onnx import numpy_helper
from torch import Tensor, nn

FEATURES = (32, 48, 80, 80, 128, 192)  # layer by layer; the last are those of a column
STEP_WIDTH = 128


def block(
    inputs: int, outputs: int, kernel: tuple[int, int] = (3, 3), stride: tuple[int, int] = (1, 1)
) -> nn.Sequential:
    padding = (kernel[0] // 2 if kernel[1] > 1 else 0, kernel[1] // 2)
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()
    )


class Context(nn.Module):
    """Lets a step see its neighbours, which tell an l from an I and a space from a wider gap."""

    def __init__(self, width: int, reach: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(
            nn.Conv2d(width, width, (1, 7), padding=(0, 3 * reach), dilation=(1, reach), groups=width, bias=False),
            block(width, 2 * width, (1, 1)),
            block(2 * width, width, (1, 1))[:-1],
        )

    def forward(self, features: Tensor) -> Tensor:
        return features + self.branch(features)


class Reader(nn.Module):
    """Takes N x planes x height x W. Returns scores of symbols and of zones, for W / 2 steps."""

    def __init__(self, planes: int = 1, height: int = HEIGHT, features: tuple[int, ...] = FEATURES) -> None:
        super().__init__()
        first, second, third, fourth, fifth, width = features
        self.body = nn.Sequential(
            block(planes, first, (5, 5), (2, 2)),
            block(first, second),
            block(second, third, stride=(2, 2)),
            block(third, fourth),
            block(fourth, fifth, stride=(2, 1)),
            block(fifth, width, (height // 8, 1)),
            *(Context(width, reach) for reach in (1, 2, 4, 1, 8, 3, 1)),
            # Two steps from each column of features, as narrow letters stand closer than those.
            nn.Conv2d(width, 2 * STEP_WIDTH, 1),
            nn.ReLU(),
        )
        self.symbols, self.zones = nn.Linear(STEP_WIDTH, len(GROUPS)), nn.Linear(STEP_WIDTH, ZONES)

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor]:
        steps = self.body(ink).permute(0, 2, 3, 1).reshape(ink.shape[0], -1, STEP_WIDTH)
        return self.symbols(steps), self.zones(steps)


class Probabilities(nn.Module):
    def __init__(self, reader: nn.Module) -> None:
        super().__init__()
        self.reader = reader

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor]:
        symbols, zones = self.reader(ink)
        return symbols.softmax(dim=2), zones.softmax(dim=2)


def export(reader: nn.Module, path: Path, planes: int = 1, height: int = HEIGHT) -> None:
    torch.onnx.export(
        Probabilities(reader).cpu().eval(),
        (torch.zeros(1, planes, height, 64),),
        path,
        input_names=["ink"],
        output_names=["symbols", "zones"],
        dynamic_axes={
            "ink": {0: "lines", 3: "width"},
            **{name: {0: "lines", 1: "steps"} for name in ("symbols", "zones")},
        },
        opset_version=17,
        dynamo=False,
    )
    halve(path)


def halve(path: Path) -> None:
    """Stores a model's weights as float16 behind casts, which the runtime folds away on loading."""
    model = onnx.load(path)
    for weight in model.graph.initializer:
        name = weight.name
        weight.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weight).astype(np.float16), f"{name}.half"))
        model.graph.node.insert(0, onnx.helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.save(model, path)
