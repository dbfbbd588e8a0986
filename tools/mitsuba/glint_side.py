"""Glint's side of a comparison: drives glint_peer, which reduces a scene to what Mitsuba can match."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Json = dict[str, Any]

CHECKOUT = Path(__file__).resolve().parents[2]
DEFAULT_PEER = CHECKOUT / "build" / "glint_peer"


@dataclass
class Picture:
    pixels: Array  # linear; rows from the top, columns, RGB
    seconds: float  # of rendering alone


@dataclass
class GlintRenderer:
    requests: IO[bytes]
    answers: IO[bytes]

    def render(self, samples: int, seed: int) -> Picture:
        self.requests.write(f"{samples} {seed}\n".encode())
        self.requests.flush()
        header = self.answers.readline().split()
        if not header:
            raise RuntimeError("glint_peer ended early")
        width, height = int(header[1]), int(header[2])
        pixels = np.frombuffer(self.answers.read(12 * width * height), np.float32)
        return Picture(pixels.reshape(height, width, 3), float(header[0]))


@dataclass
class GlintScene:
    peer: Path
    arguments: list[str]  # the scene file and any of Glint's rendering options

    def export(self, folder: Path) -> Json:
        """Writes the scene for Mitsuba, and gives its settings. Glint's notes go to notes.txt there."""
        folder.mkdir(parents=True, exist_ok=True)
        done = subprocess.run([self.peer, *self.arguments, "--export", folder], stderr=subprocess.PIPE, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr.strip())
        (folder / "notes.txt").write_text(done.stderr)
        settings: Json = json.loads((folder / "scene.json").read_text())["settings"]
        return settings

    @contextmanager
    def renderer(self, device: str | None) -> Iterator[GlintRenderer]:
        command = [str(self.peer), *self.arguments, *(["--device", device] if device else [])]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            assert process.stdin and process.stdout
            yield GlintRenderer(process.stdin, process.stdout)


def matt(color: float | list[float]) -> Json:
    return {"base_color": color, "specular": 0}


def glowing(radiance: float | list[float]) -> Json:
    return {**matt(0), "emission": radiance}


def write_scene(path: Path, scene: Json) -> str:
    path.write_text(json.dumps({"version": 1, **scene}))
    return str(path)


def write_pfm(path: Path, pixels: Array) -> None:
    height, width, _ = pixels.shape
    path.write_bytes(f"PF\n{width} {height}\n-1\n".encode() + pixels[::-1].astype("<f4").tobytes())
