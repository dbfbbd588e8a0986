#!/usr/bin/env python3
"""Writes the models that the bundled scenes place, into scenes/models/."""

from collections.abc import Callable, Sequence
from math import copysign, cos, hypot, pi, sin, tau
from pathlib import Path

Point = tuple[float, float, float]
Rings = list[list[Point]]
Profile = list[tuple[float, float]]  # radius and height, from the bottom of the axis round the outside


def add(a: Point, b: Point, factor: float = 1) -> Point:
    return (a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2])


def cross(a: Point, b: Point) -> Point:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(a: Point) -> Point:
    return add((0, 0, 0), a, 1 / hypot(*a))


class Model:
    """An OBJ file, whose faces share the corners that are written alike."""

    def __init__(self, smooth: bool) -> None:
        self.indices: dict[str, int] = {}
        self.statements = ["s 1" if smooth else "s off"]

    def face(self, corners: Sequence[Point]) -> None:
        lines = dict.fromkeys("v " + " ".join(f"{round(x, 4) + 0.0:g}" for x in corner) for corner in corners)
        if len(lines) >= 3:
            numbers = (self.indices.setdefault(line, len(self.indices) + 1) for line in lines)
            self.statements.append("f " + " ".join(map(str, numbers)))

    def skin(self, rings: Rings) -> "Model":
        for lower, upper in zip(rings, rings[1:]):
            for i in range(len(lower)):
                self.face([lower[i - 1], lower[i], upper[i], upper[i - 1]])
        return self

    def write(self, name: str) -> None:
        path = Path(__file__).resolve().parent.parent / "scenes" / "models" / f"{name}.obj"
        path.write_text("\n".join(["# Made by tools/scene_models.py", *self.indices, *self.statements, ""]))


def ring(radius: float, height: float, count: int, phase: float = 0) -> list[Point]:
    angles = (tau * (i + phase) / count for i in range(count))
    return [(radius * sin(angle), height, radius * cos(angle)) for angle in angles]


def lathe(profile: Profile, count: int) -> Model:
    return Model(smooth=True).skin([ring(radius, height, count) for radius, height in profile])


def arc(radius: float, height: float, size: float, start: float, end: float, steps: int) -> Profile:
    """Part of a circle in a profile; angles are degrees anticlockwise from outwards."""
    angles = ((start + (end - start) * i / steps) * pi / 180 for i in range(steps + 1))
    return [(radius + size * cos(angle), height + size * sin(angle)) for angle in angles]


def tumbler() -> Model:
    foot, lip = arc(0.37, 0.04, 0.04, -90, -3, 3), arc(0.472, 1.382, 0.018, -3, 177, 4)
    return lathe([(0, 0), *foot, *lip, *arc(0.315, 0.22, 0.07, -3, -90, 3), (0, 0.15)], 64)


def water() -> Model:
    """Reaches into the tumbler's wall, so that no air lies between them, and climbs it a little."""
    return lathe(
        [(0, 0.1), (0.38, 0.1), (0.39, 0.12), (0.452, 1.04), (0.44, 1.035), (0.42, 1.01), (0.38, 1), (0, 1)], 48
    )


def rod() -> Model:
    return lathe([*arc(0, 0.025, 0.025, -90, 0, 3), *arc(0, 1.775, 0.025, 0, 90, 3)], 16)


def ice() -> Model:
    """A unit cube with rounded edges."""

    def bulge(curve: Callable[[float], float], angle: float) -> float:
        value = round(curve(angle), 9)
        return copysign(float(abs(value) ** 0.25), value)

    around = [tau * i / 32 for i in range(32)]
    upwards = [pi * (i / 16 - 0.5) for i in range(17)]
    rings = [
        [(bulge(cos, b) * bulge(sin, a) / 2, bulge(sin, b) / 2, bulge(cos, b) * bulge(cos, a) / 2) for a in around]
        for b in upwards
    ]
    return Model(smooth=True).skin(rings)


def knot() -> Model:
    """A trefoil, standing in the XY plane."""

    def path(t: float) -> Point:
        return ((sin(t) + 2 * sin(2 * t)) / 3, (2 * cos(2 * t) - cos(t)) / 3, -sin(3 * t) / 3)

    rings: Rings = []
    for t in (tau * i / 168 for i in range(168)):
        along = unit(add(path(t + 1e-4), path(t - 1e-4), -1))
        side = unit(cross(along, (0, 0, 1)))
        up = cross(side, along)
        rings.append([add(add(path(t), side, x), up, z) for x, _, z in ring(0.19, 0, 18, 0.5)])
    return Model(smooth=True).skin([*rings, rings[0]])


def gem() -> Model:
    """A brilliant of radius 1, with its point at the origin."""
    model, count = Model(smooth=False), 8
    tip: Point = (0, 0, 0)
    girdle, halves = ring(1, 0.86, 2 * count), ring(0.3, 0.86 * 0.3 * cos(pi / count), count, 0.5)
    stars, table = ring(0.76, 0.86 + 0.69 * (1 - 0.76 * cos(pi / count)), count, 0.5), ring(0.55, 1.17, count)
    for i in range(count):
        before, main, after = girdle[2 * i - 1], girdle[2 * i], girdle[2 * i + 1]
        model.face([tip, halves[i], main, halves[i - 1]])
        model.face([halves[i - 1], main, before])
        model.face([halves[i], after, main])
        model.face([main, stars[i], table[i], stars[i - 1]])
        model.face([before, main, stars[i - 1]])
        model.face([main, after, stars[i]])
        model.face([table[i - 1], stars[i - 1], table[i]])
    model.face(table)
    return model


def prism() -> Model:
    """Equilateral and of height 1, with an edge at z = 1."""
    foot, top = ring(1, 0, 3), ring(1, 1, 3)
    return Model(smooth=False).skin([ring(0, 0, 3), foot, top, ring(0, 1, 3)])


def colonnade() -> Model:
    """Twelve columns of height 1 on a circle of radius 1, and the beam that they carry."""
    model = Model(smooth=False)
    column = [(0.07, 0), (0.07, 0.05), (0.05, 0.07), (0.042, 0.92), (0.07, 0.96), (0.07, 1)]
    for foot in ring(1, 0, 12, 0.5):
        model.skin([[add(foot, point) for point in ring(radius, height, 10)] for radius, height in column])
    beam = [(0.92, 1), (1.08, 1), (1.08, 1.14), (0.92, 1.14), (0.92, 1)]
    return model.skin([ring(radius, height, 60) for radius, height in beam])


if __name__ == "__main__":
    for make in (tumbler, water, rod, ice, knot, gem, prism, colonnade):
        make().write(make.__name__)
