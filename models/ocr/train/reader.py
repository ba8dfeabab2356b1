"""The reader's network, and its export to ONNX."""

from pathlib import Path

import numpy as np
import onnx
import torch
from alphabet import GROUPS, ZONES
from batches import HEIGHT
from onnx import numpy_helper
from torch import Tensor, nn

WIDTH = 192  # of the features at each column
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

    def __init__(self, reach: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(
            nn.Conv2d(WIDTH, WIDTH, (1, 7), padding=(0, 3 * reach), dilation=(1, reach), groups=WIDTH, bias=False),
            block(WIDTH, 2 * WIDTH, (1, 1)),
            block(2 * WIDTH, WIDTH, (1, 1))[:-1],
        )

    def forward(self, features: Tensor) -> Tensor:
        return features + self.branch(features)


class Reader(nn.Module):
    """Takes ink of N x 1 x HEIGHT x W. Returns scores of symbols and of zones, for W / 2 steps."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            block(1, 32, (5, 5), (2, 2)),
            block(32, 48),
            block(48, 80, stride=(2, 2)),
            block(80, 80),
            block(80, 128, stride=(2, 1)),
            block(128, WIDTH, (HEIGHT // 8, 1)),
            *(Context(reach) for reach in (1, 2, 4, 1, 8, 3, 1)),
            # Two steps from each column of features, as narrow letters stand closer than those.
            nn.Conv2d(WIDTH, 2 * STEP_WIDTH, 1),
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


def export(reader: nn.Module, path: Path) -> None:
    """Stores the weights as float16 behind casts, which the runtime folds away on loading."""
    torch.onnx.export(
        Probabilities(reader).cpu().eval(),
        (torch.zeros(1, 1, HEIGHT, 64),),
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
    model = onnx.load(path)
    for weight in model.graph.initializer:
        name = weight.name
        weight.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weight).astype(np.float16), f"{name}.half"))
        model.graph.node.insert(0, onnx.helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.save(model, path)
