#!/usr/bin/env python3
"""Writes the textures that the scenes in scenes/fresnel/ use. All of them tile."""

from collections.abc import Callable
from math import cos, floor, hypot, pi, sin, tau
from random import Random

from pictures import ROOT, srgb_byte, write_png

Colour = tuple[float, ...]
LATTICE = [Random(i).random() for i in range(64 * 64)]


def mix(a: Colour, b: Colour, share: float) -> Colour:
    share = min(max(share, 0), 1)
    return tuple(x + (y - x) * share for x, y in zip(a, b))


def noise(u: float, v: float, cells: int) -> float:
    """Smooth, from 0 to 1, with this many cells to the unit."""
    i, j = floor(u * cells), floor(v * cells)
    s, t = (x * x * (3 - 2 * x) for x in (u * cells - i, v * cells - j))
    a, b, c, d = (LATTICE[(j + y) % cells % 64 * 64 + (i + x) % cells % 64] for y in (0, 1) for x in (0, 1))
    return (a + (b - a) * s) * (1 - t) + (c + (d - c) * s) * t


def billows(u: float, v: float) -> float:
    return sum(noise(u, v, 4 << octave) / (2 << octave) for octave in range(4))


def normal(slope_u: float, slope_v: float) -> Colour:
    return tuple(0.5 + 0.5 * x / hypot(slope_u, slope_v, 1) for x in (-slope_u, -slope_v, 1))


def sky(u: float, v: float) -> Colour:
    """Latitude and longitude. The clouds lie on a level sheet."""
    height = max(0, cos(pi * v))
    reach = 0.3 * sin(pi * v) / (height + 0.3)
    cover = (billows(reach * cos(tau * u), reach * sin(tau * u)) - 0.5) * 5 if height else 0
    return mix(mix((0.62, 0.72, 0.85), (0.1, 0.27, 0.7), height**0.5), (1, 0.98, 0.94), cover)


def ripples(u: float, v: float) -> Colour:
    waves = [(3, 1, 0), (-2, 3, 1), (1, -5, 2), (5, 4, 4), (-7, 2, 3)]
    slopes = [(i, j, cos(tau * (i * u + j * v) + phase) / hypot(i, j) / 5) for i, j, phase in waves]
    return normal(sum(i * slope for i, _, slope in slopes), sum(j * slope for _, j, slope in slopes))


def clay(u: float, v: float) -> Colour:
    return mix((0.2, 0.045, 0.025), (0.46, 0.14, 0.06), billows(u, v) + noise(u, v, 64) * 0.7 - 0.35)


def kraft(u: float, v: float) -> Colour:
    """Brown paper, with the flutes under it showing through."""
    return mix((0.33, 0.19, 0.085), (0.45, 0.29, 0.14), noise(u, v, 64) * 0.5 + 0.25 + 0.2 * sin(tau * 8 * u))


def write(paint: Callable[[float, float], Colour], width: int, height: int, encode: Callable[[float], int]) -> None:
    texels = (paint((x + 0.5) / width, (y + 0.5) / height) for y in range(height) for x in range(width))
    write_png(ROOT / f"scenes/fresnel/{paint.__name__}.png", width, (encode(x) for texel in texels for x in texel))


if __name__ == "__main__":
    write(sky, 384, 192, srgb_byte)
    write(ripples, 96, 96, lambda value: round(255 * value))
    write(clay, 96, 96, srgb_byte)
    write(kraft, 96, 96, srgb_byte)
