"""Time and error, and their measurement for Glint."""

from itertools import count
from statistics import fmean

import numpy as np
from glint_side import GlintRenderer, Json, Picture

PROBE_SAMPLES = 16
REFERENCE_PICTURES = 8
REPEATS = 3
MOST_REPEATS = 24  # of quick pictures, whose error a few fireflies can decide
RUNG_SHARE = 0.04  # of the budget, for those at one count of samples

seeds = count(1)  # no two pictures share one


class Reference:
    """A converged picture, as the mean of independent ones, whose spread tells the noise that is left in it."""

    def __init__(self, pictures: list[Picture], exposure: float) -> None:
        stack = np.stack([picture.pixels for picture in pictures]).astype(np.float64)
        self.pixels = stack.mean(axis=0)
        self.weights = 1 / (self.pixels**2 + 0.01 / 4**exposure)
        self.own_error = float(np.mean(stack.var(axis=0, ddof=1) / len(stack) * self.weights))

    def measure(self, pictures: list[Picture]) -> Json:
        """The mean time and relative MSE of pictures that are independent of the reference."""
        error = fmean(float(np.mean((picture.pixels - self.pixels) ** 2 * self.weights)) for picture in pictures)
        return {"seconds": fmean(picture.seconds for picture in pictures), "error": error - self.own_error}


def say(name: str, what: str, run: Json) -> None:
    print(f"{name:16} {what:52} {1000 * run['seconds']:9.2f} ms  error {run['error']:.3e}", flush=True)


def time_glint(name: str, renderer: GlintRenderer, exposure: float, budget: float) -> tuple[Reference, Json]:
    """Doubles the samples for as long as the pictures, with a reference of the largest, fit the budget."""
    renderer.render(PROBE_SAMPLES, next(seeds))
    ladder: dict[int, list[Picture]] = {}
    samples = 1
    while True:
        pictures = ladder[samples] = [renderer.render(samples, next(seeds)) for _ in range(REPEATS)]
        while len(pictures) < MOST_REPEATS and sum(picture.seconds for picture in pictures) < RUNG_SHARE * budget:
            pictures.append(renderer.render(samples, next(seeds)))
        next_seconds = 2 * min(picture.seconds for picture in pictures)
        if samples >= PROBE_SAMPLES and next_seconds * (2 * REPEATS + REFERENCE_PICTURES) > budget:
            break
        samples *= 2
    reference = Reference([renderer.render(samples, next(seeds)) for _ in range(REFERENCE_PICTURES)], exposure)
    runs = [{"samples": samples, **reference.measure(pictures)} for samples, pictures in ladder.items()]
    for run in runs[-5:]:
        say(name, f"Glint: {run['samples']} spp", run)
    return reference, {"runs": runs}
