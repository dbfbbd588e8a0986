"""Races Glint against Mitsuba to equal error (docs/mitsuba.md)."""

import argparse
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from math import log
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from glint_side import DEFAULT_PEER, GlintScene, Json, write_pfm
from race_scenes import SCENES
from timing import Reference, time_glint

SIDES = ("glint", "mitsuba")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("--data", type=Path, default=os.getenv("GLINT_TEST_DATA", "."), help="holds the models and sky19.exr")
    add("--scenes", nargs="+", choices=list(SCENES), default=list(SCENES), metavar="NAME", help="which to race on")
    add("--size", default="640x360", help="of the pictures")
    add("--max-depth", type=int, default=64, help="path segments")
    add("--seconds", type=float, default=14, help="of rendering a scene, at most, for Mitsuba; Glint gets a third")
    add("--variant", default="cuda_ad_rgb", help="Mitsuba's")
    add("--device", help="Glint's")
    add("--peer", type=Path, default=DEFAULT_PEER, help="the glint_peer program")
    add("--sides", nargs="*", choices=SIDES, default=SIDES, help="which to time; the rest is read from --results")
    add("--results", type=Path, default=DEFAULT_PEER.parent / "race", help="the folder of glint.json and mitsuba.json")
    add("--pictures", type=Path, help="a folder for each side's converged pictures")
    return parser.parse_args()


class Results:
    """One side's results by scene, kept in a file as they come. Those of another size or depth do not count."""

    def __init__(self, side: str, options: argparse.Namespace) -> None:
        self.side, self.pictures = side, options.pictures
        self.path = options.results / f"{side}.json"
        self.conditions = {"size": options.size, "max_depth": options.max_depth}
        self.scenes: Json = json.loads(self.path.read_text()) if self.path.exists() else {}

    def add(self, name: str, reference: Reference, result: Json) -> None:
        converged = {"mean": float(reference.pixels.mean()), "reference_error": reference.own_error}
        self.scenes[name] = {"conditions": self.conditions, **converged, **result}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(json.dumps(self.scenes, indent=1) + "\n")
        if self.pictures:
            self.pictures.mkdir(parents=True, exist_ok=True)
            write_pfm(self.pictures / f"{name}-{self.side}.pfm", reference.pixels)

    def has(self, name: str) -> bool:
        return name in self.scenes and self.scenes[name]["conditions"] == self.conditions


def seconds_to_reach(error: float, runs: list[Json]) -> tuple[float, bool]:
    """Interpolates in logarithms from the last run that is still worse, so that a lucky one does not count. Past the
    last run, error is taken to fall as 1 / time, and the flag is set."""
    worse = [index for index, run in enumerate(runs) if run["error"] > error]
    if not worse:
        return runs[0]["seconds"], False
    if worse[-1] == len(runs) - 1:
        return runs[-1]["seconds"] * runs[-1]["error"] / error, True
    before, after = runs[worse[-1] : worse[-1] + 2]
    share = log(before["error"] / error) / log(before["error"] / after["error"])
    return before["seconds"] * (after["seconds"] / before["seconds"]) ** share, False


def print_table(names: list[str], glint: Results, mitsuba: Results) -> None:
    names = [name for name in names if glint.has(name) and mitsuba.has(name)]
    if not names:
        print("No scene has results from both sides yet.")
        return
    print("\n| Scene | Relative MSE | Mitsuba, ms | Glint, ms | Sooner | Means differ | Mitsuba's best |")
    print("| --- | ---: | ---: | ---: | ---: | ---: | --- |")
    ratios = []
    for name in names:
        ours, theirs = glint.scenes[name], mitsuba.scenes[name]
        seconds, is_extrapolated = seconds_to_reach(theirs["error"], ours["runs"])
        ratios.append(theirs["seconds"] / seconds)
        print(
            f"| {name} | {theirs['error']:.2e} | {1000 * theirs['seconds']:.1f} "
            f"| {1000 * seconds:.1f}{' (extrapolated)' if is_extrapolated else ''} | {ratios[-1]:.2f}x "
            f"| {ours['mean'] / theirs['mean'] - 1:+.1%} | {theirs['tuning']} |"
        )
    print(f"\nGeometric mean over {len(names)} scenes: Glint is {geometric_mean(ratios):.2f}x sooner.")


def race(options: argparse.Namespace, work: Path, glint: Results, mitsuba: Results) -> None:
    shared = ["--size", options.size, "--max-depth", str(options.max_depth)]
    files = {name: SCENES[name](options.data, work) + shared for name in options.scenes}

    def export(name: str) -> float:
        return float(GlintScene(options.peer, [*files[name], "--exposure", "auto"]).export(work / name)["exposure"])

    with ThreadPoolExecutor() as threads:
        exposures = dict(zip(files, threads.map(export, files)))
    if "glint" in options.sides:
        for name, arguments in files.items():
            with GlintScene(options.peer, [*arguments, "--exposure", "0"]).renderer(options.device) as renderer:
                glint.add(name, *time_glint(name, renderer, exposures[name], options.seconds / 3))
    if "mitsuba" in options.sides:
        from tuning import MitsubaPool, time_mitsuba  # here, so that Glint alone can be timed without Mitsuba

        with ExitStack() as stack:
            pool = MitsubaPool({name: work / name for name in files}, options.variant, stack)
            for name, reference, result in time_mitsuba(pool, exposures, options.seconds):
                mitsuba.add(name, reference, {"variant": options.variant, **result})


def main() -> None:
    options = parse_options()
    glint, mitsuba = Results("glint", options), Results("mitsuba", options)
    if options.sides:
        with TemporaryDirectory() as work:
            race(options, Path(work), glint, mitsuba)
    print_table(options.scenes, glint, mitsuba)


if __name__ == "__main__":
    try:
        main()
    except (RuntimeError, OSError) as error:
        print(f"race: {error}", file=sys.stderr)
        sys.exit(2)
