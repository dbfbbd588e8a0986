"""The race's scenes. Each function gives a scene file and the options that light it."""

from collections.abc import Callable
from colorsys import hsv_to_rgb
from pathlib import Path

import numpy as np
from geometry import Mesh, write_ply
from glint_side import CHECKOUT, Json, glowing, matt, write_scene

EMITTER_COLORS = 8
EMITTERS = 10_000


def find(data: Path, name: str) -> str:
    for path in data.rglob(name):
        return str(path)
    raise RuntimeError(f"there is no {name} under {data}")


def glass(_data: Path, folder: Path) -> list[str]:
    """Clear glass on a floor, with the caustics of a soft box."""

    def model(name: str, position: list[float], scale: float, ior: str) -> Json:
        material = {"transmission": 1, "roughness": 0, "ior": ior}
        file = str(CHECKOUT / "scenes" / "models" / name)
        return {"type": "model", "file": file, "position": position, "scale": scale, "material": material}

    clear = {"transmission": 1, "roughness": 0}
    objects = [
        model("tumbler.obj", [0, 0.001, 0.3], 1, "glass"),
        model("knot.obj", [-1.6, 0.72, -0.3], 0.75, "flint"),
        model("gem.obj", [0.9, 0.001, 1.3], 0.36, "diamond"),
        {"type": "sphere", "position": [1.6, 0.601, -0.2], "radius": 0.6, "material": clear},
        {"type": "sphere", "position": [-0.8, 0.301, 1.4], "radius": 0.3, "material": {**clear, "roughness": 0.25}},
        {"type": "quad", "position": [-2, 4, -1.5], "u": [1.5, 0, 0], "v": [0, 0, 1.5], "material": glowing(30)},
    ]
    floor = {**matt(1), "textures": {"base_color": {"checker": [0.6, 0.25]}}}
    scene = {
        "cameras": [{"eye": [0, 2.8, 6], "target": [0, 0.6, 0.2], "fov": 27}],
        "objects": objects,
        "ground": {"height": 0, "size": 40, "material": floor},
        "environment": {"type": "color", "color": [0.1, 0.12, 0.15]},
    }
    return [write_scene(folder / "glass.json", scene)]


def emitters(_data: Path, folder: Path) -> list[str]:
    """A hall of pillars under small glowing triangles, which face every way and differ a hundredfold in power."""
    random = np.random.default_rng(1)
    count = EMITTERS // EMITTER_COLORS
    objects: list[Json] = []
    for color in range(EMITTER_COLORS):
        centers = random.uniform([-20, 0.5, -20], [20, 5, 20], (count, 1, 3))
        corners = centers + random.normal(size=(count, 3, 3)) * 0.01 * 10 ** random.uniform(size=(count, 1, 1))
        file = folder / f"emitters{color}.ply"
        write_ply(file, Mesh(np.arange(3 * count).reshape(-1, 3), corners.reshape(-1, 3), None, np.empty(0)), False)
        radiance = [40 * channel for channel in hsv_to_rgb(color / EMITTER_COLORS, 0.7, 1)]
        objects.append({"type": "model", "file": str(file), "material": glowing(radiance)})
    objects.append({"type": "box", "position": [0, 3, 0], "size": [42, 6, 42], "material": "stone"})
    for x in range(-18, 19, 6):
        for z in range(-18, 19, 6):
            objects.append({"type": "box", "position": [x, 3, z], "size": [1, 6, 1], "material": "stone"})
            if x < 18:
                objects.append({"type": "sphere", "position": [x + 3, 0.7, z], "radius": 0.7, "material": "steel"})
    scene = {
        "cameras": [{"eye": [3, 2.5, 20.8], "target": [2, 1.2, 8], "fov": 45}],
        "materials": {"stone": matt(0.55), "steel": {"base_color": 0.7, "metallic": 1, "roughness": 0.3}},
        "objects": objects,
        "environment": {"type": "none"},
    }
    return [write_scene(folder / "emitters.json", scene)]


# From the folder of test data, and one to write in.
SCENES: dict[str, Callable[[Path, Path], list[str]]] = {
    "cornell-box": lambda data, _: [find(data, "cornell-box.glb"), "--env", "none"],
    "veach-mis": lambda data, _: [find(data, "veach-mis.glb"), "--env", "none"],
    "breakfast-room": lambda data, _: [find(data, "breakfast-room.glb"), "--sun", "0.887,0.289,0.360"],
    "grey-white-room": lambda data, _: [
        find(data, "grey-white-room.glb"),
        *("--env", find(data, "sky19.exr"), "--env-rotation", "270"),
    ],
    "sponza": lambda data, _: [find(data, "sponza.glb"), "--daylight", "on"],
    "glass": glass,
    "emitters": emitters,
}
