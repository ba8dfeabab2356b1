"""The reader's network, and its export to ONNX."""

from pathlib import Path

import numpy as np
import onnx
import torch
from alphabet import GROUPS, ZONES
from batches import HEIGHT
from onnx import numpy_helper
from torch import Tensor, nn

WIDTH = 160  # of the features at each step
KERNEL_SIZE = 0.05  # the root mean square that the optimiser's rate suits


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
            block(32, 32),
            block(32, 64, stride=(2, 2)),
            block(64, 64),
            block(64, 96, stride=(2, 1)),
            block(96, WIDTH, (HEIGHT // 8, 1)),
            *(Context(reach) for reach in (1, 2, 4, 1, 3, 1)),
            # Two steps from each column of features, as narrow letters stand closer than those.
            nn.Conv2d(WIDTH, 2 * 96, 1),
            nn.ReLU(),
        )
        self.symbols, self.zones = nn.Linear(96, len(GROUPS)), nn.Linear(96, ZONES)

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor]:
        steps = self.body(ink).permute(0, 2, 3, 1).reshape(ink.shape[0], -1, 96)
        return self.symbols(steps), self.zones(steps)


class Probabilities(nn.Module):
    def __init__(self, reader: nn.Module) -> None:
        super().__init__()
        self.reader = reader

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor]:
        symbols, zones = self.reader(ink)
        return symbols.softmax(dim=2), zones.softmax(dim=2)


@torch.no_grad()
def resume(path: Path, ink: Tensor) -> Reader:
    """Returns an exported reader. Its normalisation, which was folded into the convolutions, is measured on ink."""
    graph, reader = onnx.load(path).graph, Reader().eval()
    weights = {w.name.removesuffix(".half"): torch.tensor(numpy_helper.to_array(w)).float() for w in graph.initializer}
    convolutions = [layer for layer in reader.modules() if isinstance(layer, nn.Conv2d)]
    nodes = dict(zip(convolutions, (node for node in graph.node if node.op_type == "Conv"), strict=True))
    for layer, node in nodes.items():
        for own, name in zip(layer.parameters(), node.input[1:], strict=False):
            own.copy_(weights[name])
    products = (node for node in graph.node if node.op_type == "MatMul")
    for name, node in zip(("symbols", "zones"), products, strict=True):
        getattr(reader, name).load_state_dict(
            {"weight": weights[node.input[1]].T, "bias": weights[f"reader.{name}.bias"]}
        )

    def unfold(part: nn.Sequential, inputs: tuple[Tensor]) -> None:
        layer, norm = part[0], part[1]
        assert isinstance(layer, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d)
        size = layer.weight.square().mean(dim=(1, 2, 3)).sqrt().clamp(min=1e-6) / KERNEL_SIZE
        layer.weight /= size[:, None, None, None]
        variance, mean = torch.var_mean(layer(*inputs), dim=(0, 2, 3))
        norm.running_mean, norm.running_var = mean, variance
        norm.weight.copy_(size * (variance + norm.eps).sqrt())
        norm.bias.copy_(size * mean + weights[nodes[layer].input[2]])

    blocks = [p for p in reader.modules() if isinstance(p, nn.Sequential) and isinstance(p[1], nn.BatchNorm2d)]
    hooks = [part.register_forward_pre_hook(unfold) for part in blocks]
    reader(ink)
    for hook in hooks:
        hook.remove()
    return reader.train()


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
