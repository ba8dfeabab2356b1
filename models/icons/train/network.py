"""The classifier, and its export to ONNX."""

from pathlib import Path

import numpy as np
import onnx
import torch
from glyph import PLANES, SIDE
from labels import CLASSES
from onnx import numpy_helper
from torch import Tensor, nn

HIDDEN = 512


def block(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(block(width, width), block(width, width)[:-1])

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.branch(features))


class Classifier(nn.Module):
    """About 64 million multiplications. No global pooling: where a stroke lies tells left from right."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            block(PLANES + 4, 32),
            block(32, 64, stride=2),
            block(64, 64),
            block(64, 128, stride=2),
            Residual(128),
            block(128, 256, stride=2),
            Residual(256),
            block(256, 80, kernel=1),
            nn.Flatten(),
            nn.Linear(80 * (SIDE // 8) ** 2, HIDDEN),
            nn.ReLU(),
        )
        self.classes = nn.Linear(HIDDEN, len(CLASSES))

    def forward(self, glyphs: Tensor, grounds: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the classes' scores, and the features that they come from."""
        # The icon's outline and its own colours are the same on any ground.
        body = (4 * glyphs[:, :1]).clamp(max=1)
        colours = body * (glyphs[:, 1:] + grounds[:, :, None, None] - 0.5)
        hidden = self.layers(torch.cat([glyphs, body, colours], dim=1))
        return self.classes(hidden), hidden


class Probabilities(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, glyphs: Tensor, grounds: Tensor) -> Tensor:
        return self.network(glyphs, grounds)[0].softmax(dim=1)


def export(network: nn.Module, path: Path) -> None:
    """Stores the weights as bytes with a scale for each output. The runtime multiplies them out on loading."""
    torch.onnx.export(
        Probabilities(network).cpu().eval(),
        (torch.zeros(1, PLANES, SIDE, SIDE), torch.zeros(1, 3)),
        path,
        input_names=["glyphs", "grounds"],
        output_names=["probabilities"],
        dynamic_axes={"glyphs": {0: "batch"}, "grounds": {0: "batch"}},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load(path)
    for weight in [weight for weight in model.graph.initializer if len(weight.dims) > 1]:
        name, values = weight.name, numpy_helper.to_array(weight)
        scale = np.abs(values).max(axis=tuple(range(1, values.ndim)), keepdims=True, initial=1e-12) / 127
        weight.CopyFrom(numpy_helper.from_array(np.round(values / scale).astype(np.int8), f"{name}.bytes"))
        model.graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
        model.graph.node.insert(0, onnx.helper.make_node("Mul", [f"{name}.whole", f"{name}.scale"], [name]))
        cast = onnx.helper.make_node("Cast", [weight.name], [f"{name}.whole"], to=onnx.TensorProto.FLOAT)
        model.graph.node.insert(0, cast)
    onnx.helper.set_model_props(model, {"classes": "|".join(CLASSES)})
    onnx.save(model, path)
