"""Runs glint, and reads and writes pictures, with the standard library alone."""

import shutil
import struct
import subprocess
import sys
import zlib
from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ZIP_ROWS = 16  # in a block of an EXR file


def render(scene: Path, *options: str | Path) -> None:
    """Uses the glint on PATH, or else this checkout's build. Ends the program if that fails."""
    glint = shutil.which("glint") or shutil.which("glint", path=ROOT / "build")
    if not glint:
        sys.exit("glint is neither on PATH nor in build/; tools/demo builds it")
    run = subprocess.run([glint, "render", scene, *options], stderr=subprocess.PIPE, text=True)
    if run.returncode:
        sys.exit(run.stderr.rstrip() or f"glint ended with status {run.returncode}")


def srgb_byte(linear: float) -> int:
    linear = min(max(linear, 0), 1)
    return round(255 * (12.92 * linear if linear < 0.0031308 else 1.055 * float(linear ** (1 / 2.4)) - 0.055))


def write_png(path: Path, width: int, rgb: Iterable[int]) -> None:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    data, stride = bytes(rgb), 3 * width
    rows = [data[at : at + stride] for at in range(0, len(data), stride)]
    steps = b"".join(b"\1" + bytes((a - b) & 255 for a, b in zip(row, bytes(3) + row)) for row in rows)
    header = struct.pack(">IIBBBBB", width, len(rows), 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(steps), b"IEND")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks)))


def unzip_block(packed: bytes) -> bytes:
    """EXR deflates the differences, plus 128, between the even bytes and then the odd ones."""
    steps = zlib.decompress(packed)
    unbiased = steps[:1] + steps[1:].translate(bytes(i ^ 128 for i in range(256)))
    halves = bytes([total & 255 for total in accumulate(unbiased)])
    block = bytearray(len(halves))
    block[0::2], block[1::2] = halves[: len(halves) // 2], halves[len(halves) // 2 :]
    return bytes(block)


def read_exr(path: Path) -> dict[str, Sequence[float]]:
    """The channels of a file that Glint wrote, by name, with the top row first."""
    data, at, attributes = path.read_bytes(), 8, {}
    while data[at]:
        name, kind, _ = data[at : at + 512].split(b"\0", 2)
        at += len(name) + len(kind) + 6
        (size,) = struct.unpack_from("<I", data, at - 4)
        attributes[name] = data[at : at + size]
        at += size

    channels, listing = {}, attributes[b"channels"]
    while listing[0]:
        name, listing = listing.split(b"\0", 1)
        channels[name.decode()], listing = array("f"), listing[16:]

    left, top, right, bottom = struct.unpack("<4i", attributes[b"dataWindow"])
    stride = 4 * (right - left + 1)
    for number, first in enumerate(range(top, bottom + 1, ZIP_ROWS)):
        (start,) = struct.unpack_from("<Q", data, at + 1 + 8 * number)
        (size,) = struct.unpack_from("<I", data, start + 4)
        block, rows = data[start + 8 : start + 8 + size], min(ZIP_ROWS, bottom + 1 - first)
        if size < rows * len(channels) * stride:
            block = unzip_block(block)
        for line, values in enumerate([*channels.values()] * rows):
            values.frombytes(block[line * stride : (line + 1) * stride])
    return {**channels}
