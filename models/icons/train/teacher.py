"""The large network that the classifier learns from. It has seen photographs, and so knows a printer in any style."""

import torch
from labels import CLASSES
from torch import Tensor, nn
from torch.nn import functional
from transformers import Dinov2Model

PRETRAINED = "facebook/dinov2-small"
FEATURES = 2 * 384
SIDE = 112  # eight patches
MEAN, SPREAD = 0.45, 0.226  # of what it was trained on
PEAK_RATE, LAYER_DECAY = 3e-4, 0.88


class Teacher(nn.Module):
    def __init__(self, pretrained: str) -> None:
        super().__init__()
        self.body = Dinov2Model.from_pretrained(pretrained, drop_path_rate=0.1)
        self.norm = nn.LayerNorm(FEATURES, elementwise_affine=False)
        self.classes = nn.Linear(FEATURES, len(CLASSES))

    def forward(self, glyphs: Tensor, grounds: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the classes' scores, and the features that they come from."""
        colours = glyphs[:, 1:]
        gain = (0.5 / colours.abs().amax(dim=(1, 2, 3), keepdim=True)).clamp(1, 8)
        pictures = functional.interpolate(grounds[:, :, None, None] + colours * gain, SIDE, mode="bilinear")
        tokens = self.body((pictures - MEAN) / SPREAD).last_hidden_state
        features = self.norm(torch.cat([tokens[:, 0], tokens[:, 1:].mean(dim=1)], dim=1))
        return self.classes(features), features

    def rates(self) -> list[tuple[nn.Module, float]]:
        """Returns each part with its peak rate. The first layers have least to learn."""
        parts = [self.body.layernorm, *reversed(self.body.encoder.layer), self.body.embeddings]
        return [(self.classes, 3 * PEAK_RATE), *((part, PEAK_RATE * LAYER_DECAY**i) for i, part in enumerate(parts))]
