#!/usr/bin/env python3
"""Measures Glint's rendered reflectance against angle, and plots it over Schlick's curve and the exact equations.

The status is 1 if a measurement is further from its curve than noise explains.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable, Sequence
from math import cos, radians, sin, sqrt
from pathlib import Path

from pictures import read_exr, render

ANGLES = range(0, 90, 4)  # degrees from the normal
# The name, the near and far indices, the panel and the colour.
BOUNDARIES = [
    ("Air to diamond, 2.417", 1, 2.417, 0, "#b4451f"),
    ("Air to glass, 1.5", 1, 1.5, 0, "#1d7f4e"),
    ("Air to water, 1.333", 1, 1.333, 0, "#2166b5"),
    ("Glass to air", 1.5, 1, 1, "#1d7f4e"),
    ("Water to air", 1.333, 1, 1, "#2166b5"),
]


def cosines(eta: float, angle: float) -> tuple[float, float]:
    """Of the arriving and the refracted ray. The second is 0 under total internal reflection."""
    return cos(radians(angle)), sqrt(max(0, 1 - (sin(radians(angle)) / eta) ** 2))


def exact(eta: float, angle: float) -> float:
    near, far = cosines(eta, angle)
    return (((near - eta * far) / (near + eta * far)) ** 2 + ((eta * near - far) / (eta * near + far)) ** 2) / 2


def schlick(eta: float, angle: float) -> float:
    head_on = ((eta - 1) / (eta + 1)) ** 2
    return head_on + (1 - head_on) * (1 - min(cosines(eta, angle))) ** 5


def tolerance(reflectance: float, samples: int) -> float:
    """Five standard errors, since a sample either reflects or does not, and a little for rounding."""
    return 5 * sqrt(max(0, reflectance * (1 - reflectance)) / samples) + 1e-4


def solid(ior: float, absorption: float = 0) -> dict[str, float]:
    return {"transmission": 1, "roughness": 0, "ior": ior, "absorption": absorption}


def measure(near: float, far: float, mode: str, options: list[str]) -> Sequence[float]:
    """Each angle has a tilted block that absorbs all that enters it. Radiance is 1 all round, so a pixel on the block
    is its reflectance. Blocks are a pixel wide and tilt about the row's axis, so none reflects another."""
    blocks = [
        {
            "type": "box",
            "size": [1, 80, 20],
            "position": [i - (len(ANGLES) - 1) / 2, 10 * sin(radians(angle)), -10 * cos(radians(angle))],
            "rotate": [angle, 0, 0],
            "material": solid(far, absorption=100),
        }
        for i, angle in enumerate(ANGLES)
    ]
    glow = {"base_color": 0, "specular": 0, "emission": 1, "double_sided": True}
    scene = {
        "version": 1,
        "cameras": [{"eye": [0, 0, 60], "target": [0, 0, 0], "orthographic_height": 1}],
        "objects": [
            *blocks,
            {"type": "sphere", "radius": 200, "material": glow},
            {"type": "sphere", "radius": 300, "material": solid(near)},
        ],
        "environment": {"type": "none"},
        "render": {"size": [len(ANGLES), 1], "fresnel": mode},
    }
    with tempfile.TemporaryDirectory() as scratch:
        source, picture = Path(scratch) / "blocks.json", Path(scratch) / "blocks.exr"
        source.write_text(json.dumps(scene))
        render(source, *options, "-o", picture)
        return read_exr(picture)["G"]


def place(panel: int, angle: float, reflectance: float) -> tuple[float, float]:
    return round(56 + 390 * panel + angle * 11 / 3, 1), round(310 - 270 * reflectance, 1)


def text(x: float, y: float, words: object, anchor: str = "middle", colour: str = "#333") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def line(points: Sequence[tuple[float, float]], colour: str, dashed: bool = False) -> str:
    listed, dashes = " ".join(f"{x:g},{y:g}" for x, y in points), ' stroke-dasharray="4 3"' if dashed else ""
    return f'<polyline points="{listed}" fill="none" stroke="{colour}"{dashes}/>'


def dots(points: Sequence[tuple[float, float]], colour: str, hollow: bool) -> str:
    circles = "".join(f'<circle cx="{x:g}" cy="{y:g}" r="2.2"/>' for x, y in points)
    return f'<g stroke="{colour}" fill="{"#fff" if hollow else colour}">{circles}</g>'


def axes(panel: int) -> list[str]:
    parts = [text(place(panel, 45, 0)[0], 347, "Angle from the normal")]
    for angle in range(0, 91, 15):
        x, y = place(panel, angle, 0)
        parts += [line([(x, y), place(panel, angle, 1)], "#e4e4e4"), text(x, y + 17, f"{angle}°")]
    for percent in range(0, 101, 25):
        x, y = place(panel, 0, percent / 100)
        parts += [line([(x, y), place(panel, 90, percent / 100)], "#e4e4e4"), text(x - 6, y + 4, f"{percent}%", "end")]
    return parts


def legend() -> list[str]:
    parts = []
    for x, name, mode in ((56, "Exact equations", "exact"), (446, "Schlick's curve", "schlick")):
        parts += [line([(x, 18), (x + 24, 18)], "#333", mode == "schlick"), text(x + 30, 22, name, "start")]
        parts += [
            dots([(x + 150, 18)], "#333", mode == "schlick"),
            text(x + 160, 22, f"Glint, --fresnel {mode}", "start"),
        ]
    for number, (name, _, _, panel, colour) in enumerate(BOUNDARIES):
        row = sum(earlier[3] == panel for earlier in BOUNDARIES[:number])
        parts.append(text(place(panel, 3, 0)[0], 60 + 18 * row, name, "start", colour))
    return parts


def curve(formula: Callable[[float, float], float], eta: float, panel: int) -> list[tuple[float, float]]:
    """Steps of a twentieth of a degree find the critical angle; only points a few pixels apart are kept."""
    points = [place(panel, 0, formula(eta, 0))]
    for step in range(1, 1801):
        x, y = place(panel, step / 20, formula(eta, step / 20))
        reaches_top = y == place(panel, 0, 1)[1] != points[-1][1]
        if reaches_top or step == 1800 or abs(x - points[-1][0]) + abs(y - points[-1][1]) > 9:
            points.append((x, y))
    return points


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plot", type=Path, help="the SVG file to write")
    parser.add_argument("--device", help="as for glint render")
    parser.add_argument("--spp", type=int, default=65536, help="samples an angle (default: %(default)s)")
    arguments = parser.parse_args()
    options = ["--spp", str(arguments.spp), *(["--device", arguments.device] if arguments.device else [])]

    parts, failures = [*axes(0), *axes(1), *legend()], 0
    for name, near, far, panel, colour in BOUNDARIES:
        for mode, formula in (("schlick", schlick), ("exact", exact)):
            measured = list(zip(ANGLES, measure(near, far, mode, options)))
            pairs = [(value, formula(far / near, angle)) for angle, value in measured]
            agrees = all(abs(value - ideal) <= tolerance(ideal, arguments.spp) for value, ideal in pairs)
            failures += not agrees
            largest = max(abs(value - ideal) for value, ideal in pairs)
            print(f"{name:24}{mode:9}largest difference {largest:.5f}  {'ok' if agrees else 'FAILED'}", flush=True)
            parts.append(line(curve(formula, far / near, panel), colour, mode == "schlick"))
            parts.append(dots([place(panel, *point) for point in measured], colour, mode == "schlick"))

    head = '<svg xmlns="http://www.w3.org/2000/svg" width="800" height="360" font-family="sans-serif" font-size="13">'
    page = "\n".join([head, '<rect width="800" height="360" fill="#fff"/>', *parts, "</svg>\n"])
    try:
        arguments.plot.write_text(page, encoding="utf-8")
    except OSError as error:
        parser.error(f"cannot write {arguments.plot}: {error.strerror}")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
