"""An exported scene's triangles, as one world-space PLY file for each material, which Mitsuba traces fastest."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from glint_side import Array, Json


@dataclass
class Mesh:
    triangles: Array
    positions: Array
    normals: Array | None
    uvs: Array

    def area_normals(self) -> Array:
        """Each points to its triangle's front, and is as long as its area."""
        a, b, c = (self.positions[self.triangles[:, corner]] for corner in range(3))
        return np.asarray(np.cross(b - a, c - a) / 2)


def read_array(folder: Path, place: Json) -> Array:
    rows, columns = place["shape"]
    values = np.fromfile(folder / "arrays.bin", place["type"], rows * columns, offset=place["offset"])
    return values.reshape(rows, columns)


def world_mesh(folder: Path, source: Json, instance: Json) -> Mesh:
    axes = np.array(instance["axes"])
    triangles = read_array(folder, source["triangles"])
    positions = read_array(folder, source["positions"]) @ axes + instance["origin"]
    uvs = read_array(folder, source["uvs"]) if source["uvs"] else np.zeros((len(positions), 2))
    mesh = Mesh(triangles if np.linalg.det(axes) > 0 else triangles[:, ::-1], positions, None, uvs)
    if source["normals"]:
        mesh.normals = front_normals(mesh, read_array(folder, source["normals"]) @ np.linalg.inv(axes).T)
    return mesh


def front_normals(mesh: Mesh, normals: Array) -> Array:
    """Unit vertex normals on the front's side, as Glint shades with. A zero stands for the triangles' own."""
    fronts = np.zeros_like(normals)
    np.add.at(fronts, mesh.triangles, mesh.area_normals()[:, None])
    normals = np.where(normals.any(axis=1, keepdims=True), normals, fronts)
    normals = np.where((normals * fronts).sum(axis=1, keepdims=True) < 0, -normals, normals)
    return np.asarray(normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30))


def joined(meshes: list[Mesh]) -> Mesh:
    starts = np.cumsum([0] + [len(mesh.positions) for mesh in meshes])
    normals = [mesh.normals for mesh in meshes if mesh.normals is not None]
    return Mesh(
        np.concatenate([mesh.triangles + start for mesh, start in zip(meshes, starts)]),
        np.concatenate([mesh.positions for mesh in meshes]),
        np.concatenate(normals) if normals else None,
        np.concatenate([mesh.uvs for mesh in meshes]),
    )


def meshes_by_material(folder: Path, scene: Json) -> list[tuple[int, Mesh]]:
    groups: dict[tuple[int, bool], list[Mesh]] = defaultdict(list)
    for instance in scene["instances"]:
        source = scene["meshes"][instance["mesh"]]
        groups[source["material"], source["normals"] is None].append(world_mesh(folder, source, instance))
    return [(material, joined(meshes)) for (material, _), meshes in groups.items()]


def write_ply(path: Path, mesh: Mesh, with_uvs: bool) -> None:
    columns = {"x y z": mesh.positions}
    if mesh.normals is not None:
        columns["nx ny nz"] = mesh.normals
    if with_uvs:
        columns["u v"] = mesh.uvs
    faces = np.empty(len(mesh.triangles), [("count", "u1"), ("corners", "<i4", 3)])
    faces["count"], faces["corners"] = 3, mesh.triangles
    header = [
        "ply",
        "format binary_little_endian 1.0",
        f"element vertex {len(mesh.positions)}",
        *(f"property float {name}" for names in columns for name in names.split()),
        f"element face {len(faces)}",
        "property list uchar int vertex_indices",
        "end_header\n",
    ]
    vertices = np.hstack(list(columns.values())).astype("<f4")
    path.write_bytes("\n".join(header).encode() + vertices.tobytes() + faces.tobytes())
