"""Cuts the colour reader's input from scenes, around boxes that are a little off, as the spotter's are."""

import numpy as np
import torch
from alphabet import SEAM
from numpy.typing import NDArray
from things import HEIGHT, WIDTH
from torch import Tensor
from torch.nn import functional

# As in models/ocr/colour.go.
ROWS, STEP = 32, 2
SPAN, SPAN_PIXELS = 1.4, 2  # a strip is this many of its box's heights tall, and this many pixels
MARGIN, MARGIN_PIXELS = 0.7, 2  # and reaches this far beyond each end
QUIET = 8  # levels added to a strip's deviation, so that a flat one stays flat

FEATURES = (48, 64, 96, 112, 160, 224)
WIDTHS = [80, 128, 192, 288, 448, 704]


def width_numbers(crops: NDArray[np.float32]) -> NDArray[np.int8]:
    """Returns which of WIDTHS each crop needs, or one past them for none."""
    width, height = crops[..., 2] - crops[..., 0], crops[..., 3] - crops[..., 1]
    needed = (width + 2 * (MARGIN * height + MARGIN_PIXELS)) * ROWS / (SPAN * height + SPAN_PIXELS)
    return np.searchsorted(WIDTHS, np.where(height > 0, 1.08 * needed, np.inf)).astype(np.int8)


def cut(pictures: Tensor, crops: Tensor, symbols: Tensor, centres: Tensor, width: int) -> tuple[Tensor, Tensor, Tensor]:
    """Returns a strip for each picture and crop, and the symbol and the zone at each of its steps."""
    count, device = len(crops), crops.device
    tall = crops[:, 3:4] - crops[:, 1:2]
    slip = torch.randn(count, 4, device=device).clamp(-2.5, 2.5) * crops.new_tensor([0.12, 0.06, 0.12, 0.06])
    slip = slip * torch.where(torch.rand(count, 1, device=device) < 0.2, 1.8, 1)
    left, top, right, bottom = (crops[:, :4] + slip * (tall + 2)).split(1, dim=1)
    tall = (bottom - top).clamp(min=4)
    down, margin = (SPAN * tall + SPAN_PIXELS) / ROWS, MARGIN * tall + MARGIN_PIXELS
    start, length = left - margin, (right - left).clamp(min=1) + 2 * margin
    across = torch.maximum(down * (0.07 * torch.randn_like(down)).exp(), length / width)

    x = start + across * (torch.arange(2 * width, device=device) + 0.5) / 2
    y = (top + bottom) / 2 + down * ((torch.arange(2 * ROWS, device=device) + 0.5) / 2 - ROWS / 2)
    grid = torch.stack(torch.broadcast_tensors((2 * x / WIDTH - 1)[:, None], (2 * y / HEIGHT - 1)[:, :, None]), dim=3)
    fine = functional.grid_sample(
        pictures.permute(0, 3, 1, 2).float(), grid, padding_mode="border", align_corners=False
    )
    strips = functional.avg_pool2d(fine, 2)
    used = (torch.arange(width, device=device) < length / across)[:, None, None]
    area = used.sum(dim=3, keepdim=True) * ROWS
    strips = (strips - (strips * used).sum(dim=(2, 3), keepdim=True) / area) * used
    strips = strips / ((strips.square().sum(dim=(1, 2, 3), keepdim=True) / (3 * area)).sqrt() + QUIET)
    strips = strips[:, torch.randperm(3, device=device)] * torch.where(
        torch.rand_like(area, dtype=torch.float32) < 0.2, -1, 1
    )

    steps, order = width // STEP, torch.arange(symbols.shape[1], device=device)
    at = ((centres - start) / across / STEP).long().clamp(min=0)
    at = ((at - order).cummax(dim=1).values + order).clamp(max=steps - 1)  # a step of its own for each
    placed = symbols.new_zeros(count, steps + 1).scatter_(1, torch.where(symbols > 0, at, steps), symbols)[:, :steps]
    middles = start + across * STEP * (torch.arange(steps, device=device) + 0.5)
    return strips, placed, SEAM * ((crops[:, 4:5] < middles) & (middles < crops[:, 5:6]) & (crops[:, 5:6] > 0))
