"""Finds Mitsuba's best settings for each of the race's scenes, and measures their time and error."""

from collections.abc import Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from math import floor, log
from multiprocessing import get_context
from pathlib import Path

from glint_side import Json, Picture
from mitsuba_side import MitsubaRenderer, Tuning
from timing import MOST_REPEATS, PROBE_SAMPLES, REFERENCE_PICTURES, REPEATS, Reference, say, seeds

SAMPLERS = ("independent", "stratified", "multijitter", "orthogonal", "ldsampler")
ROULETTE_DEPTHS = (1, 2, 3, 5, 8, 16)
RUNS_IN_BUDGET = 18  # all the work on a scene, in units of its largest batch
FINAL_SHARE = REPEATS / RUNS_IN_BUDGET  # of the budget, for measuring the winner

loaded: dict[Path, MitsubaRenderer] = {}  # in a worker


def render_in_worker(folder: Path, variant: str, tuning: Tuning, seed: int) -> Picture:
    if folder not in loaded:
        loaded[folder] = MitsubaRenderer(folder, variant)
    return loaded[folder].render(tuning, seed)


@dataclass
class MitsubaPool:
    """A process for each scene. They compile at once, since that takes longer than rendering, and are timed in turn."""

    folders: dict[str, Path]
    variant: str
    stack: ExitStack

    def __post_init__(self) -> None:
        self.workers = {
            name: self.stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for name in self.folders
        }

    def start(self, name: str, tuning: Tuning) -> Future[Picture]:
        return self.workers[name].submit(render_in_worker, self.folders[name], self.variant, tuning, next(seeds))

    def render(self, name: str, tuning: Tuning, repeats: int) -> list[Picture]:
        return [self.start(name, tuning).result() for _ in range(repeats)]

    def try_out(self, plans: dict[str, list[Tuning]]) -> dict[str, dict[Tuning, list[Picture]]]:
        """Two pictures of each tuning, both with the time of the one that had the device to itself."""
        started = {(name, tuning): self.start(name, tuning) for name, plan in plans.items() for tuning in plan}
        untimed = {key: future.result() for key, future in started.items()}
        tried: dict[str, dict[Tuning, list[Picture]]] = {name: {} for name in plans}
        for (name, tuning), first in untimed.items():
            second = self.start(name, tuning).result()
            tried[name][tuning] = [replace(first, seconds=second.seconds), second]
        return tried


def largest_batch(probe: Picture, budget: float) -> int:
    """A power of four, which ldsampler needs. A launch holds under 2^32 samples, and each has a state in memory."""
    fitting = PROBE_SAMPLES * budget / RUNS_IN_BUDGET / probe.seconds
    most = 2**29 * 3 / probe.pixels.size
    return int(4 ** max(2, floor(log(min(fitting, most), 4))))


def time_mitsuba(
    pool: MitsubaPool, exposures: dict[str, float], budget: float
) -> Iterable[tuple[str, Reference, Json]]:
    """Picks the sampler, the roulette depth and the batch in turn, each for the least product of time and error."""
    probe = Tuning(PROBE_SAMPLES)
    probes = pool.try_out({name: [probe] for name in exposures})
    largest = {name: largest_batch(probes[name][probe][0], budget) for name in exposures}
    print("Mitsuba's largest batches:", ", ".join(f"{name} {spp}" for name, spp in largest.items()), flush=True)
    started = {n: [pool.start(n, Tuning(spp)) for _ in range(REFERENCE_PICTURES)] for n, spp in largest.items()}
    references = {n: Reference([f.result() for f in futures], exposures[n]) for n, futures in started.items()}

    best = {name: Tuning(samples // 4) for name, samples in largest.items()}
    trials: dict[str, dict[Tuning, Json]] = {name: {} for name in exposures}

    def choose(plans: dict[str, list[Tuning]]) -> None:
        new = {name: [tuning for tuning in plan if tuning not in trials[name]] for name, plan in plans.items()}
        for name, tried in pool.try_out(new).items():
            runs = trials[name]
            for tuning, pictures in tried.items():
                runs[tuning] = {"tuning": str(tuning), **references[name].measure(pictures)}
            best[name] = min(runs, key=lambda tuning: runs[tuning]["seconds"] * runs[tuning]["error"])
            say(name, f"Mitsuba so far: {best[name]}", runs[best[name]])

    choose({n: [replace(tuning, sampler=sampler) for sampler in SAMPLERS] for n, tuning in best.items()})
    choose({n: [replace(tuning, roulette_depth=depth) for depth in ROULETTE_DEPTHS] for n, tuning in best.items()})
    choose({n: [replace(tuning, samples=largest[n] // part) for part in (16, 1)] for n, tuning in best.items()})
    for name, tuning in best.items():
        # Fresh seeds, since the winner's own were lucky. Batches are independent, so n of them have 1 / n of the error.
        batches = largest[name] // tuning.samples
        fitting = int(FINAL_SHARE * budget / (batches * trials[name][tuning]["seconds"]))
        one = references[name].measure(pool.render(name, tuning, batches * min(max(fitting, REPEATS), MOST_REPEATS)))
        run = {"seconds": one["seconds"] * batches, "error": one["error"] / batches, "tuning": f"{batches} x {tuning}"}
        say(name, f"Mitsuba: {run['tuning']}", run)
        yield name, references[name], {**run, "trials": list(trials[name].values())}
