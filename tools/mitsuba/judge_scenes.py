"""The judge's scenes. Each adds one thing to a diffuse stage, and holds only what both renderers model alike."""

from pathlib import Path

import numpy as np
from glint_side import CHECKOUT, Json, glowing, matt, write_pfm, write_scene

CAMERA = {"eye": [0.4, 1.5, 3.2], "target": [0, 0.45, 0], "fov": 38}
MIRROR = {"metallic": 1, "roughness": 0}
GLASS = {"transmission": 1, "roughness": 0}
SOFT_BOX = {"type": "quad", "position": [-0.5, 3, 0.5], "u": [3, 0, 0], "v": [0, 0, 3], "material": glowing([4, 3, 2])}
GREY_SKY = {"type": "color", "color": [0.5, 0.6, 0.7]}


def stage(material: Json, *more: Json, floor: Json | None = None, **keys: Json | list[Json]) -> Json:
    """A ball and a box of this material, on a floor before a wall."""
    wall = {"type": "quad", "position": [0, 1, -1.2], "u": [3, 0, 0], "v": [0, 2, 0], "material": matt([0.3, 0.5, 0.7])}
    ball = {"type": "sphere", "position": [-0.6, 0.61, 0], "radius": 0.6, "material": material}
    box = {"type": "box", "position": [0.7, 0.46, 0], "size": 0.9, "rotate": [0, 30, 0], "material": material}
    return {
        "cameras": [CAMERA],
        "objects": [wall, ball, box, *more],
        "ground": {"height": 0, "size": 8, "material": floor or matt([0.7, 0.6, 0.5])},
        "environment": {"type": "none"},
        **keys,
    }


def write_sky(path: Path) -> str:
    """Few and uneven texels, so that any shift or mirroring of them shows."""
    pixels = np.random.default_rng(1).uniform(0, 1, (8, 16, 3)) ** 3
    pixels[2, 10] = [30, 24, 16]
    write_pfm(path, pixels)
    return str(path)


def write_scenes(folder: Path) -> dict[str, str]:
    clay = matt([0.8, 0.4, 0.3])
    pattern = {"file": str(CHECKOUT / "scenes" / "validation" / "pattern.png")}
    textured = {**matt([1, 0.9, 0.8]), "textures": {"base_color": pattern}}
    turned = {**pattern, "scale": [0.3, 0.5], "rotation": 25, "offset": [0.2, 0.1], "wrap": "mirror"}
    clamped = {**matt(1), "textures": {"base_color": {**pattern, "scale": 2, "wrap": "clamp", "filter": "nearest"}}}
    poster = {"type": "quad", "position": [0, 1.2, -1.1], "u": [2, 0, 0], "v": [0, 0.8, 0], "material": clamped}
    knot = {"type": "model", "file": str(CHECKOUT / "scenes" / "models" / "knot.obj"), "position": [0, 0.5, 1]}
    bulb = {"type": "sphere", "position": [1, 2.6, 1], "radius": 0.4, "material": glowing([20, 30, 40])}
    lamp = {"position": [1, 2.5, 1.5], "intensity": 12, "color": [1, 0.9, 0.7]}
    cone = {"direction": [-1.2, -2.2, -1.5], "inner_angle": 10, "outer_angle": 35}
    sun = {"type": "directional", "direction": [1, -1.5, -0.7], "intensity": 3}
    sky = {"type": "file", "file": write_sky(folder / "sky.pfm"), "rotation": 40, "strength": 1.5}
    parallel = {"eye": CAMERA["eye"], "target": CAMERA["target"], "orthographic_height": 2}
    scenes = {
        "diffuse": stage(clay, environment=GREY_SKY),
        "two-segments": stage(clay, SOFT_BOX, render={"max_depth": 2}),
        "mirrored-mesh": stage(clay, SOFT_BOX, {**knot, "scale": [-0.5, 0.4, 0.3], "material": matt(0.8)}),
        "mirror": stage(MIRROR, SOFT_BOX, environment=GREY_SKY),
        "glass": stage(GLASS, SOFT_BOX, environment=GREY_SKY),
        "diamond": stage({**GLASS, "ior": "diamond", "base_color": [0.6, 0.9, 0.8]}, environment=GREY_SKY),
        "absorption": stage({**GLASS, "absorption": [0.2, 1, 3]}, SOFT_BOX, environment=GREY_SKY),
        "textures": stage(textured, SOFT_BOX, poster, floor={**matt(1), "textures": {"base_color": turned}}),
        "quad-emitter": stage(clay, SOFT_BOX),
        "sphere-emitter": stage(clay, bulb),
        "point-light": stage(clay, lights=[{"type": "point", **lamp}]),
        "spot-light": stage(clay, lights=[{"type": "spot", **lamp, **cone}]),
        "directional-light": stage(clay, lights=[sun]),
        "environment-map": stage(clay, environment=sky),
        "all-lights": stage(clay, SOFT_BOX, bulb, lights=[{"type": "point", **lamp}, sun], environment=sky),
        "lens": stage(clay, environment=sky, cameras=[{**CAMERA, "aperture": 0.3, "focus_distance": 2}]),
        "orthographic": stage(clay, environment=sky, cameras=[parallel]),
    }
    return {name: write_scene(folder / f"{name}.json", scene) for name, scene in scenes.items()}
