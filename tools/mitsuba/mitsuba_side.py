"""Mitsuba's side of a comparison: builds its scene from what glint_peer exported, and renders it."""

import json
import time
from dataclasses import dataclass
from importlib import import_module
from itertools import count
from math import acos, ceil, degrees, pi, sqrt, tan
from pathlib import Path
from typing import Any

import numpy as np
from geometry import meshes_by_material, read_array, write_ply
from glint_side import Array, Json, Picture

# Untyped, so that checking the types needs neither.
dr: Any = import_module("drjit")
mi: Any = import_module("mitsuba")

SMOOTHEST_ALPHA = 0.001  # below this, Glint's lobes are perfect
SPOT_TEXELS = 512


@dataclass(frozen=True)
class Tuning:
    samples: int  # a pixel, in one launch
    sampler: str = "multijitter"
    roulette_depth: int = 5

    def sample_count(self) -> int:
        """The orthogonal sampler takes only the square of a prime."""
        if self.sampler != "orthogonal":
            return self.samples
        sides = count(max(2, ceil(sqrt(self.samples))))
        return next(side**2 for side in sides if all(side % factor for factor in range(2, side)))

    def __str__(self) -> str:
        return f"{self.sample_count()} spp, {self.sampler}, roulette from {self.roulette_depth}"


def rgb(color: Any) -> Json:
    return {"type": "rgb", "value": [float(channel) for channel in color]}


def linear_bitmap(pixels: Array) -> Any:
    return mi.Bitmap(np.ascontiguousarray(pixels, np.float32))


def base_color(folder: Path, scene: Json, material: Json, power: float = 1) -> Json:
    color, texture = np.array(material["color"]), material["texture"]
    if not texture:
        return {"type": "srgb", "color": mi.ScalarColor3f(*color**power), "unbounded": True}
    rows = read_array(folder, scene["images"][texture["image"]])
    texels = np.ascontiguousarray(rows.reshape(len(rows), -1, 4)[..., :3])
    bitmap = mi.Bitmap(texels)  # 8-bit sRGB, for Mitsuba to store as it likes
    is_raw = bool((color != 1).any()) or power != 1
    if is_raw:
        linear = np.array(bitmap.convert(component_format=mi.Struct.Type.Float32, srgb_gamma=False))
        bitmap = linear_bitmap((linear * color) ** power)
    return {
        "type": "bitmap",
        "bitmap": bitmap,
        "raw": is_raw,
        "filter_type": "nearest" if texture["nearest"] else "bilinear",
        "wrap_mode": texture["wrap"],
        "to_uv": mi.ScalarTransform3f([*texture["transform"], [0, 0, 1]]),
    }


def finish(name: str, material: Json) -> Json:
    """Mitsuba's smooth plugin of this name, or its rough one."""
    alpha = material["roughness"] ** 2
    return (
        {"type": name} if alpha < SMOOTHEST_ALPHA else {"type": "rough" + name, "distribution": "ggx", "alpha": alpha}
    )


def dielectric(name: str, material: Json) -> Json:
    return {**finish(name, material), "int_ior": material["ior"], "ext_ior": 1.0}


def diffuse_albedo(plastic: Json) -> float:
    """Of a white plastic, seen head-on. Needs a scalar variant."""
    white, hit = mi.load_dict({**plastic, "diffuse_reflectance": 1.0}), mi.SurfaceInteraction3f()
    hit.wi = [0, 0, 1]
    context = mi.BSDFContext()
    context.type_mask = int(mi.BSDFFlags.DiffuseReflection)
    cosines = np.sqrt((np.arange(64) + 0.5) / 64)
    return float(np.mean([pi * white.eval(context, hit, [sqrt(1 - c**2), 0, c])[0] / c for c in cosines]))


def restore_plastics(materials: list[Json]) -> None:
    """Mitsuba's plastic loses diffuse light as it roughens, a fifth at alpha 0.2. A brighter colour makes that up."""
    mi.set_variant("scalar_rgb")
    for material in materials:
        if material["kind"] == "plastic":
            smooth = diffuse_albedo(dielectric("plastic", {**material, "roughness": 0}))
            material["color"] = np.array(material["color"]) * smooth / diffuse_albedo(dielectric("plastic", material))


def conductor_index(head_on: float) -> complex:
    """Of the indices with this reflectance head-on, the one whose curve is nearest to Schlick's."""
    r = min(max(head_on, 1e-4), 1 - 1e-4)
    real = np.geomspace((1 - sqrt(r)) / (1 + sqrt(r)), (1 + sqrt(r)) / (1 - sqrt(r)), 256)[:, None]
    index = real + 1j * np.sqrt(np.maximum(0, (r * (real + 1) ** 2 - (real - 1) ** 2) / (1 - r)))
    cosine = np.linspace(0.02, 1, 50)
    inside = np.sqrt(index**2 - 1 + cosine**2)
    reflectance = sum(abs((outside - inside) / (outside + inside)) ** 2 for outside in (cosine, index**2 * cosine)) / 2
    misfit = (cosine * (reflectance - r - (1 - r) * (1 - cosine) ** 5) ** 2).sum(axis=1)
    return complex(index[np.argmin(misfit), 0])


def conductor(material: Json) -> Json:
    indices = np.array([conductor_index(channel) for channel in material["color"]])
    return {**finish("conductor", material), "eta": rgb(indices.real), "k": rgb(indices.imag)}


def bsdf(folder: Path, scene: Json, material: Json) -> Json:
    kind = material["kind"]
    color = base_color(folder, scene, material, 0.5 if kind == "glass" else 1)
    if kind == "glass":
        return {**dielectric("dielectric", material), "specular_transmittance": color}
    if kind == "thin glass":
        return {**dielectric("thindielectric", {**material, "roughness": 0}), "specular_transmittance": color}
    if kind == "metal":
        front = conductor(material)
    elif kind == "plastic":
        front = {**dielectric("plastic", material), "diffuse_reflectance": color}
    else:
        front = {"type": "diffuse", "reflectance": color}
    return {"type": "twosided", "front": front}


def absorbs(material: Json) -> bool:
    return material["kind"] == "glass" and any(material["absorption"])


def medium(material: Json) -> Json:
    absorption = np.array(material["absorption"])
    scale = float(absorption.max())  # Mitsuba wants the colour within [0, 1]
    return {"type": "homogeneous", "albedo": 0.0, "sigma_t": rgb(absorption / scale), "scale": scale}


def sphere_shape(sphere: Json) -> Json:
    x, y, z = sphere["center"]
    r = sphere["radius"]
    # Turned so that its texture coordinates are Glint's.
    to_world = mi.ScalarTransform4f([[0, -r, 0, x], [0, 0, r, y], [-r, 0, 0, z], [0, 0, 0, 1]])
    return {"type": "sphere", "to_world": to_world}


def shapes(folder: Path, scene: Json) -> list[Json]:
    """Emitters are picked by their power, and together as often as any one other light."""
    materials = scene["materials"]
    parts = [(sphere_shape(s), s["material"], 4 * pi * s["radius"] ** 2) for s in scene["spheres"]]
    for number, (index, mesh) in enumerate(meshes_by_material(folder, scene)):
        path = folder / f"{number}.ply"
        write_ply(path, mesh, with_uvs=materials[index]["texture"] is not None)
        shape = {"type": "ply", "filename": str(path), "face_normals": mesh.normals is None}
        parts.append((shape, index, float(np.linalg.norm(mesh.area_normals(), axis=1).sum())))

    bsdfs = {index: mi.load_dict(bsdf(folder, scene, materials[index])) for index in {part[1] for part in parts}}
    media = {index: mi.load_dict(medium(materials[index])) for index in bsdfs if absorbs(materials[index])}
    powers = [area * sum(materials[index]["emission"]) for _, index, area in parts]
    for (shape, index, _), power in zip(parts, powers):
        material = materials[index]
        shape["bsdf"] = bsdfs[index]
        if power > 0:
            weight = power / sum(powers)
            shape["emitter"] = {"type": "area", "radiance": rgb(material["emission"]), "sampling_weight": weight}
        if index in media:
            shape["interior"] = media[index]
    return [shape for shape, _, _ in parts]


def spot(light: Json) -> Json:
    """Mitsuba's spots fade along another curve, so this one has a hard edge and projects Glint's curve."""
    cos_inner, cos_outer = light["cos_inner"], light["cos_outer"]
    across = tan(acos(cos_outer)) * ((np.arange(SPOT_TEXELS) + 0.5) * 2 / SPOT_TEXELS - 1)
    cosine = 1 / np.sqrt(1 + across**2 + across[:, None] ** 2)
    fade = np.clip((cosine - cos_outer) / max(0.001, cos_inner - cos_outer), 0, 1) ** 2
    position, direction = np.array(light["position"]), np.array(light["direction"])
    up = np.eye(3)[np.argmin(abs(direction))]
    return {
        "type": "spot",
        "to_world": mi.ScalarTransform4f().look_at(position, position + direction, up),
        "cutoff_angle": degrees(acos(cos_outer)),
        "beam_width": degrees(acos(cos_outer)),
        "intensity": rgb(light["intensity"]),
        "texture": {"type": "bitmap", "bitmap": linear_bitmap(fade[..., None]), "raw": True},
    }


def punctual_light(light: Json) -> Json:
    if light["type"] == "point":
        return {"type": "point", "position": light["position"], "intensity": rgb(light["intensity"])}
    if light["type"] == "directional":
        return {"type": "directional", "direction": light["direction"], "irradiance": rgb(light["intensity"])}
    return spot(light)


def environment(folder: Path, scene: Json) -> Json:
    rows = read_array(folder, scene["environment"])
    pixels = rows.reshape(len(rows), -1, 3)
    if pixels.size == 3:
        return {"type": "constant", "radiance": rgb(pixels[0, 0])}
    # Mitsuba's first and last rows lie on the poles, and Glint's half a row from them. With a row added at every
    # edge between rows, both interpolate the same function.
    padded = np.concatenate([pixels[:1], pixels, pixels[-1:]])
    doubled = np.empty((2 * len(pixels) + 1, *pixels.shape[1:]), np.float32)
    doubled[0::2], doubled[1::2] = (padded[:-1] + padded[1:]) / 2, pixels
    # Mitsuba's middle column faces +Z.
    to_world = mi.ScalarTransform4f().rotate([0, 1, 0], 180 + scene["settings"]["environment_rotation"])
    return {"type": "envmap", "bitmap": linear_bitmap(doubled), "to_world": to_world}


def camera(settings: Json) -> Json:
    view, width, height = settings["camera"], settings["width"], settings["height"]
    to_world = mi.ScalarTransform4f().look_at(view["eye"], view["target"], view["up"])
    film = {"type": "hdrfilm", "width": width, "height": height, "rfilter": {"type": "box"}}
    common = {"film": film, "near_clip": 1e-3, "far_clip": 1e6}
    if view["orthographic_height"]:
        half_width = view["orthographic_height"] * width / height / 2
        return {**common, "type": "orthographic", "to_world": to_world.scale([half_width, half_width, 1])}
    pinhole = {**common, "type": "perspective", "to_world": to_world, "fov": view["fov"], "fov_axis": "y"}
    lens = {"type": "thinlens", "aperture_radius": view["aperture"], "focus_distance": view["focus_distance"]}
    return {**pinhole, **lens} if view["aperture"] else pinhole


class MitsubaRenderer:
    def __init__(self, folder: Path, variant: str) -> None:
        scene = json.loads((folder / "scene.json").read_text())
        restore_plastics(scene["materials"])
        mi.set_variant(variant)
        parts = shapes(folder, scene) + [punctual_light(light) for light in scene["lights"]]
        if scene["environment"]:
            parts.append(environment(folder, scene))
        self.scene = mi.load_dict({"type": "scene", **{f"part{i}": part for i, part in enumerate(parts)}})
        self.settings = scene["settings"]
        self.integrator = "volpathmis" if any("interior" in part for part in parts) else "path"
        self.is_compiled = not variant.startswith("scalar")
        dr.set_flag(dr.JitFlag.KernelHistory, self.is_compiled)

    def render(self, tuning: Tuning, seed: int) -> Picture:
        """A compiled variant's time is that of its kernels alone, without tracing, compiling or launching them."""
        sampler = {"type": tuning.sampler, "sample_count": tuning.sample_count()}
        sensor = mi.load_dict({**camera(self.settings), "sampler": sampler})
        depths = {"max_depth": self.settings["max_depth"], "rr_depth": tuning.roulette_depth}
        integrator = mi.load_dict({"type": self.integrator, **depths})
        if self.is_compiled:
            dr.sync_thread()
            dr.kernel_history()
        start = time.perf_counter()
        pixels = np.array(integrator.render(self.scene, sensor, seed=seed))
        seconds = time.perf_counter() - start
        if self.is_compiled:
            seconds = sum(kernel["execution_time"] for kernel in dr.kernel_history()) / 1000
            dr.flush_malloc_cache()  # other processes share the device
        return Picture(np.nan_to_num(pixels, posinf=0), seconds)
