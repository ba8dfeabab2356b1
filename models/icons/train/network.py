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


class Classifier(nn.Module):
    """About 33 million multiplications. No global pooling: where a stroke lies tells left from right."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            block(PLANES + 4, 24),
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

    def forward(self, glyphs: Tensor, grounds: Tensor) -> Tensor:
        """Adds the icon's outline and its own colours, which are the same on any ground."""
        body = (4 * glyphs[:, :1]).clamp(max=1)
        colours = body * (glyphs[:, 1:] + grounds[:, :, None, None] - 0.5)
        return self.layers(torch.cat([glyphs, body, colours], dim=1))


class Probabilities(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, glyphs: Tensor, grounds: Tensor) -> Tensor:
        return self.network(glyphs, grounds).softmax(dim=1)


def resume(path: Path) -> Classifier:
    """Returns an exported network, whose normalisation is folded into its convolutions."""
    graph, network = onnx.load(path).graph, Classifier()
    weights = {w.name.removesuffix(".half"): torch.tensor(numpy_helper.to_array(w)).float() for w in graph.initializer}
    for part in list(network.modules()):
        if isinstance(part, nn.Sequential) and isinstance(part[1], nn.BatchNorm2d):
            part[1] = nn.Identity()
    layers = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d | nn.Linear)]
    for layer, node in zip(layers, [node for node in graph.node if node.op_type in ("Conv", "Gemm")], strict=True):
        weight = weights[node.input[1]]
        layer.weight.data.zero_()[:, : weight.shape[1]] = weight  # it may have had fewer inputs
        layer.bias = nn.Parameter(weights[node.input[2]])
    return network


def export(network: nn.Module, path: Path) -> None:
    """Stores the weights as float16 behind casts, which the runtime folds away on loading."""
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
    for weight in model.graph.initializer:
        name = weight.name
        weight.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weight).astype(np.float16), f"{name}.half"))
        model.graph.node.insert(0, onnx.helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.helper.set_model_props(model, {"classes": "|".join(CLASSES)})
    onnx.save(model, path)
