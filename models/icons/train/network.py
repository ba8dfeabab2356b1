"""The classifier, and its export to ONNX."""

from pathlib import Path

import numpy as np
import onnx
import torch
from glyph import PLANES, SIDE
from labels import CLASSES
from onnx import numpy_helper
from torch import Tensor, nn


def block(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(block(width, width), block(width, width)[:-1])

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.branch(features))


def build() -> nn.Sequential:
    """About 32 million multiplications. No global pooling: where a stroke lies tells left from right."""
    return nn.Sequential(
        block(PLANES, 24),
        block(24, 48, stride=2),
        block(48, 48),
        block(48, 96, stride=2),
        Residual(96),
        block(96, 176, stride=2),
        Residual(176),
        block(176, 64, kernel=1),
        nn.Flatten(),
        nn.Dropout(0.1),
        nn.Linear(64 * (SIDE // 8) ** 2, 384),
        nn.ReLU(),
        nn.Dropout(0.1),
        nn.Linear(384, len(CLASSES)),
    )


def export(network: nn.Module, path: Path) -> None:
    """Stores the weights as float16 behind casts, which the runtime folds away on loading."""
    whole = nn.Sequential(network, nn.Softmax(dim=1)).cpu().eval()
    example = (torch.zeros(1, PLANES, SIDE, SIDE),)
    torch.onnx.export(
        whole,
        example,
        path,
        input_names=["glyphs"],
        output_names=["probabilities"],
        dynamic_axes={"glyphs": {0: "batch"}},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load(path)
    for weight in model.graph.initializer:
        name = weight.name
        weight.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weight).astype(np.float16), f"{name}.half"))
        model.graph.node.insert(0, onnx.helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.helper.set_model_props(model, {"classes": "|".join(CLASSES)})
    onnx.save(model, path)
