#!/usr/bin/env python3
"""Writes the awkward and the large scenes of docs/performance.md into a folder. Needs numpy.

View them all with --up y --eye 0,1.5,4 --target 0,0.5,0 --fov 60. Each awkward one is also an STL file, with instances
copied and no masks, for tracers that read nothing else.
"""

import argparse
import json
import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]

random = np.random.default_rng(1)


def grid(columns: int, rows: int) -> tuple[Floats, Floats, Indices]:
    """Points of the unit square, and the triangles between them."""
    v, u = np.divmod(np.arange((rows + 1) * (columns + 1)), columns + 1)
    corner = np.flatnonzero((u < columns) & (v < rows))[:, None]
    faces = (corner + np.array([0, columns + 1, columns + 2, 0, columns + 2, 1])).reshape(-1, 3)
    return u / columns, v / rows, faces


def rock(steps: int) -> Floats:
    """The corners of 4 * steps^2 triangles on a bumpy ball of radius about 1."""
    u, v, faces = grid(2 * steps, steps)
    ring = np.sin(np.pi * v)
    points = np.stack([ring * np.sin(2 * np.pi * u), np.cos(np.pi * v), ring * np.cos(2 * np.pi * u)], axis=1)
    bumps = 0.1 * np.sin(7 * points).prod(axis=1) + 0.02 * np.sin(53 * points).prod(axis=1)
    return np.asarray((points * (1 + bumps[:, None]))[faces])


def floor(reach: float) -> Floats:
    u, v, faces = grid(1, 1)
    return np.asarray(reach * np.stack([2 * u - 1, 0 * u, 2 * v - 1], axis=1)[faces])


def write_stl(path: Path, *parts: Floats) -> None:
    corners = np.concatenate(parts)
    records = np.zeros(len(corners), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])
    records["corners"] = corners
    path.write_bytes(bytes(80) + struct.pack("<I", len(corners)) + records.tobytes())


def write_ply(path: Path, vertices: Floats, faces: Indices) -> None:
    """The columns of `vertices` are x, y and z, and perhaps s and t."""
    properties = "".join(f"property float {name}\n" for name in "xyzst"[: vertices.shape[1]])
    header = (
        f"ply\nformat binary_little_endian 1.0\nelement vertex {len(vertices)}\n{properties}"
        f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n"
    )
    records = np.zeros(len(faces), [("count", "u1"), ("corners", "<i4", 3)])
    records["count"], records["corners"] = 3, faces
    path.write_bytes(header.encode() + vertices.astype("<f4").tobytes() + records.tobytes())


def write_obj(path: Path, vertices: Floats, faces: Indices) -> None:
    with path.open("w") as file:
        np.savetxt(file, vertices, "v %.6f %.6f %.6f")
        np.savetxt(file, faces + 1, "f %d %d %d")


def write_scene(path: Path, objects: list[dict[str, object]]) -> None:
    ground = {"type": "quad", "u": [40, 0, 0], "v": [0, 0, -40]}
    path.write_text(json.dumps({"version": 1, "objects": [*objects, ground], "environment": {"type": "daylight"}}))


def write_slivers(folder: Path, count: int = 5000) -> None:
    start = random.uniform([-2, 0, -2], [2, 0.3, 1], (count, 3))
    end = start + random.choice([-1, 1], (count, 3)) * [1.5, 0, 1.5] + [0, 1.5, 0] + random.normal(0, 0.2, (count, 3))
    write_stl(folder / "slivers.stl", np.stack([start, end, end + random.normal(0, 0.004, (count, 3))], 1), floor(20))


def write_foliage(folder: Path, count: int = 200_000, side: int = 128) -> None:
    u, v, quad = grid(1, 1)
    crowns = random.uniform([-4, 1, -5], [4, 2, 0], (20, 3))
    centres = random.choice(crowns, count) + random.normal(0, 0.3, (count, 3))
    edges = random.normal(0, 0.03, (count, 2, 3))
    points = (centres[:, None] + np.stack([u, v], axis=1) @ edges).reshape(-1, 3)
    faces = (4 * np.arange(count)[:, None, None] + quad).reshape(-1, 3)
    write_ply(folder / "leaves.ply", np.column_stack([points, np.tile(u, count), np.tile(v, count)]), faces)
    write_stl(folder / "foliage.stl", points[faces], floor(20))

    x, y, _ = grid(side - 1, side - 1)
    texels = np.tile(np.array([40, 150, 60, 0], np.uint8), (side * side, 1))  # blue, green, red, alpha
    texels[np.abs(y - 0.5) < 0.35 * np.sin(np.pi * x), 3] = 255
    (folder / "leaf.tga").write_bytes(struct.pack("<2xB9xHHBB", 2, side, side, 32, 8) + texels.tobytes())
    leaf = {"alpha_cutoff": 0.5, "textures": {"base_color": "leaf.tga", "alpha": "leaf.tga"}}
    write_scene(folder / "foliage.json", [{"type": "model", "file": "leaves.ply", "material": leaf}])


def write_instances(folder: Path, count: int = 100_000) -> None:
    stone, places = rock(4), random.uniform([-6, 0, -9], [6, 2, 2], (count, 3))
    sizes = random.uniform(0.01, 0.03, count)
    write_stl(folder / "stone.stl", stone)
    copies = places[:, None, None] + sizes[:, None, None, None] * stone
    write_stl(folder / "instances.stl", copies.reshape(-1, 3, 3), floor(20))
    model = {"type": "model", "file": "stone.stl", "up": "y"}
    write_scene(
        folder / "instances.json",
        [{**model, "position": place, "scale": size} for place, size in zip(places.tolist(), sizes.tolist())],
    )


def terrain(triangles: int) -> tuple[Floats, Indices]:
    side = round((triangles / 2) ** 0.5)
    u, v, faces = grid(side, side)
    x, z = 12 * u - 6, 12 * v - 8
    height = sum(0.3 / 2**k * np.sin(2.1**k * x + k) * np.sin(2.1**k * z + 2 * k) for k in range(8))
    return np.stack([x, height, z], axis=1), faces


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    write_stl(folder / "ground.stl", rock(250) + [0, 1, 0], floor(10_000))
    write_slivers(folder)
    write_foliage(folder)
    write_instances(folder)
    points, faces = terrain(1_000_000)
    write_ply(folder / "terrain-1m.ply", points, faces)
    write_obj(folder / "terrain-1m.obj", points, faces)
    points, faces = terrain(10_000_000)
    write_ply(folder / "terrain-10m.ply", points, faces)
    write_stl(folder / "terrain-10m.stl", points[faces])


if __name__ == "__main__":
    main()
