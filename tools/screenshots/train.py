"""Trains the screenshot reader's network on cells that it draws, and writes the weights.

It takes about ten minutes of one core. The run is seeded, but another processor or other versions
of the fonts and libraries can give slightly different weights.

It needs `pip install torch==2.13.0`, and these Debian packages: fonts-cantarell, fonts-comic-neue,
fonts-dejavu-core, fonts-dejavu-extra, fonts-freefont-ttf, fonts-inter, fonts-lato,
fonts-liberation, fonts-open-sans, fonts-quicksand, fonts-roboto-unhinted and fonts-urw-base35.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from sapper.minesweeper.screenshot import network
from sapper.minesweeper.screenshot.cells import SIZE
from tools.screenshots.drawing import draw_cells

BATCH = 128
HIDDEN = 128
CHECKED = 4000


def build() -> Any:
    layers, before, side = [], 4, SIZE
    for channels, kernel, stride in network.CONVOLUTIONS:
        convolution = nn.Conv2d(before, channels, kernel, stride, padding=1, bias=False)
        layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before, side = channels, side // stride
    layers += [nn.Flatten(), nn.Linear(before * side * side, HIDDEN), nn.ReLU()]
    model = nn.Sequential(*layers, nn.Linear(HIDDEN, len(network.CLASSES)))
    return model.to(memory_format=torch.channels_last)


def export(model: Any) -> dict[str, Any]:
    """Fold each batch normalization into its convolution, and put the channels last."""
    arrays = {}
    for layer in range(len(network.CONVOLUTIONS)):
        folded = nn.utils.fuse_conv_bn_eval(model[3 * layer], model[3 * layer + 1])
        arrays[f"kernel{layer}"] = folded.weight.permute(2, 3, 1, 0)
        arrays[f"bias{layer}"] = folded.bias
    hidden, output = model[-3], model[-1]
    by_channel = hidden.weight.reshape(HIDDEN, network.CONVOLUTIONS[-1][0], -1)
    arrays |= {
        "hidden": by_channel.permute(2, 1, 0).reshape(-1, HIDDEN),
        "hidden_bias": hidden.bias,
    }
    arrays |= {"output": output.weight.T, "output_bias": output.bias}
    return {name: array.detach().contiguous().half().numpy() for name, array in arrays.items()}


def train(seed: int, count: int, steps: int) -> Any:
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    rng = np.random.default_rng(seed)
    cells, labels = draw_cells(seed, count)
    print(f"Drew {count} cells.", flush=True)
    model = build()
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 5e-3, steps, pct_start=0.1)
    blank = np.isin(labels, [network.CLASSES.index(name) for name in ("covered", "opened")])
    for step in range(steps):
        chosen = rng.integers(count, size=BATCH)
        batch = cells[chosen]
        # Some symbols get other colours. Blanks keep theirs, which are part of what they are.
        recoloured = np.flatnonzero(~blank[chosen[: BATCH // 4]])
        batch[recoloured] = batch[recoloured][..., rng.permutation(3)]
        batch[recoloured[::3]] ^= 255
        inputs = torch.from_numpy(network.features(batch)).permute(0, 3, 1, 2)
        with torch.autocast("cpu", torch.bfloat16):
            scores = model(inputs)
        wanted = torch.from_numpy(labels[chosen])
        loss = nn.functional.cross_entropy(scores.float(), wanted, label_smoothing=0.005)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        if step % 500 == 0:
            print(f"Step {step}: loss {loss.item():.3f}", flush=True)
    return model.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cells", type=int, default=260_000)
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--output", default=Path(network.__file__).with_name("weights.npz"))
    options = parser.parse_args()
    model = train(options.seed, options.cells, options.steps)
    np.savez_compressed(options.output, **export(model))
    cells, labels = draw_cells(options.seed + 1, CHECKED)
    with torch.no_grad():
        scores = model(torch.from_numpy(network.features(cells)).permute(0, 3, 1, 2))
    right = scores.argmax(1).numpy() == labels
    for index, name in enumerate(network.CLASSES):
        print(f"{name}: {right[labels == index].mean():.1%} of new cells are read right")


if __name__ == "__main__":
    main()
