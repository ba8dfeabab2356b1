"""Varies glyphs on the device, each time that they are shown."""

import torch
from torch import Tensor
from torch.nn import functional


def distort(glyphs: Tensor) -> Tensor:
    """Bends most glyphs a little, as another designer might. Never a flip: direction is meaning."""
    count, device = len(glyphs), glyphs.device
    amount = torch.rand(count, 1, 1, device=device).mul(1.3).sub(0.3).clamp(min=0)
    change = torch.randn(count, 2, 3, device=device) * (0.04 + 0.06 * torch.eye(2, 3, device=device))
    bend = functional.interpolate(torch.randn(count, 2, 4, 4, device=device), glyphs.shape[2:], mode="bilinear")
    grid = placed(glyphs, torch.eye(2, 3, device=device) + change * amount * 0.7)
    return functional.grid_sample(
        glyphs, grid + bend.permute(0, 2, 3, 1) * amount[..., None] * 0.06, align_corners=False
    )


def reshape(glyphs: Tensor, unlisted: Tensor) -> Tensor:
    """Turns and narrows some icons of no concept. Few are drawn narrow, so all such would seem a battery or a phone."""
    turn, narrow, side, width = torch.rand(4, len(glyphs), 1, 1, 1, device=glyphs.device)
    unlisted = unlisted[:, None, None, None]
    glyphs = torch.where(unlisted & (turn < 0.1), glyphs.transpose(2, 3), glyphs)
    squeeze = 1 + (unlisted & (narrow < 0.2)) * (0.2 + width) * torch.cat([side < 0.6, side >= 0.6], dim=1)
    grid = placed(glyphs, torch.eye(2, 3, device=glyphs.device) * squeeze[..., 0])
    return functional.grid_sample(glyphs, grid, align_corners=False)


def placed(glyphs: Tensor, affine: Tensor) -> Tensor:
    """As affine_grid, whose many thin matrix products are slow on a GPU."""
    side = glyphs.shape[2]
    centres = (torch.arange(side, device=glyphs.device) + 0.5) * 2 / side - 1
    across, down, shift = affine[:, None, None].unbind(dim=4)
    return across * centres[:, None] + down * centres[:, None, None] + shift


def recolour(glyphs: Tensor) -> Tensor:
    """Varies the weight of the ink and the strength of the colours, and hides the colours of some glyphs."""
    power, gain, keep = torch.rand(3, len(glyphs), 1, 1, 1, device=glyphs.device)
    ink = glyphs[:, :1].clamp(min=0) ** (0.5 * power - 0.25).exp()
    return torch.cat([ink, glyphs[:, 1:] * (0.6 + 0.6 * gain) * (keep > 0.1)], dim=1)
