"""Checks Glint's pictures against Mitsuba's (docs/mitsuba.md)."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from glint_side import DEFAULT_PEER, Array, GlintScene, Picture, write_pfm
from judge_scenes import write_scenes
from mitsuba_side import MitsubaRenderer, Tuning

TOLERANCE = 0.005
STANDARD_ERROR = TOLERANCE / 8  # wanted of each side's mean, which puts the tolerance 5.6 deviations out
TILE_DEVIATIONS = 5  # of noise that a tile may differ by, beyond the tolerance
TILE_SIDE = 8
SIZE = "32x24"
SAMPLES = 64  # a pixel, in each independent picture
FEWEST_PICTURES, MOST_PICTURES = 16, 512


@dataclass
class Estimate:
    pictures: Array

    def means(self) -> tuple[Array, Array]:
        """Of each channel, with its standard error."""
        return mean_and_error(self.pictures.mean(axis=(1, 2)))

    def tiles(self) -> tuple[Array, Array]:
        count, height, width, _ = self.pictures.shape
        tiled = self.pictures.reshape(count, height // TILE_SIDE, TILE_SIDE, width // TILE_SIDE, TILE_SIDE, 3)
        return mean_and_error(tiled.mean(axis=(2, 4)))

    def is_converged(self) -> bool:
        means, errors = self.means()
        return bool((errors <= STANDARD_ERROR * means).all())


def mean_and_error(values: Array) -> tuple[Array, Array]:
    return values.mean(axis=0), values.std(axis=0, ddof=1) / np.sqrt(len(values))


def converge(render: Callable[[int], Picture]) -> Estimate:
    pictures: list[Array] = []
    while True:
        pictures += [render(len(pictures) + 1 + index).pixels for index in range(FEWEST_PICTURES)]
        estimate = Estimate(np.array(pictures, np.float64))
        if estimate.is_converged() or len(pictures) >= MOST_PICTURES:
            return estimate


def print_verdict(name: str, device: str, ours: Estimate, theirs: Estimate) -> bool:
    """Tiles catch what leaves the mean alone, such as a mirrored texture."""
    (our_means, our_errors), (their_means, their_errors) = ours.means(), theirs.means()
    scale = np.maximum(their_means, 1e-30)
    differences = (our_means - their_means) / scale
    channel = np.argmax(abs(differences))
    (our_tiles, our_noise), (their_tiles, their_noise) = ours.tiles(), theirs.tiles()
    allowed = TOLERANCE * np.maximum(their_tiles, their_means) + TILE_DEVIATIONS * np.hypot(our_noise, their_noise)
    bad_tiles = (abs(our_tiles - their_tiles) > allowed).any(axis=2)

    verdict = "agree"
    if abs(differences[channel]) > TOLERANCE or bad_tiles.any():
        verdict = "DIFFER"
    if not (ours.is_converged() and theirs.is_converged()):
        verdict = "TOO NOISY"
    noise = np.hypot(our_errors, their_errors)[channel] / scale[channel]
    figures = f"{differences[channel]:+8.2%} {noise:7.2%} {bad_tiles.sum():6} of {bad_tiles.size}"
    print(f"{name:20} {device:10} {figures}  {verdict}", flush=True)
    return verdict == "agree"


def judge(name: str, file: str, folder: Path, options: argparse.Namespace) -> bool:
    scene = GlintScene(options.peer, [file, "--size", SIZE, "--exposure", "0"])
    scene.export(folder)
    print((folder / "notes.txt").read_text(), end="", file=sys.stderr)
    theirs = converge(partial(MitsubaRenderer(folder, options.variant).render, Tuning(SAMPLES)))
    verdicts = []
    for device in options.devices:
        with scene.renderer(None if device == "default" else device) as renderer:
            ours = converge(partial(renderer.render, SAMPLES))
        verdicts.append(print_verdict(name, device, ours, theirs))
        if options.pictures:
            options.pictures.mkdir(parents=True, exist_ok=True)
            pair = np.hstack([ours.pictures.mean(axis=0), theirs.pictures.mean(axis=0)])
            write_pfm(options.pictures / f"{name}-{device}.pfm", pair)
    return all(verdicts)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("scenes", nargs="*", metavar="SCENE", help="names of the judge's own scenes, or files; all its own if none")
    add("--devices", nargs="+", default=["default", "cpu"], metavar="DEVICE", help="Glint's")
    add("--variant", default="scalar_rgb", help="Mitsuba's")
    add("--peer", type=Path, default=DEFAULT_PEER, help="the glint_peer program")
    add("--pictures", type=Path, help="a folder for pairs of pictures, with Glint's on the left")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    print(f"{'Scene':20} {'Device':10} {'Means':>8} {'Noise':>7} {'Tiles off':>12}", flush=True)
    with TemporaryDirectory() as work:
        own = write_scenes(Path(work))
        verdicts = [
            judge(Path(name).stem, own.get(name, name), Path(work) / str(index), options)
            for index, name in enumerate(options.scenes or own)
        ]
    print(f"{sum(verdicts)} of {len(verdicts)} scenes agree within {TOLERANCE:.1%}.")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (RuntimeError, OSError) as error:
        print(f"judge: {error}", file=sys.stderr)
        sys.exit(2)
