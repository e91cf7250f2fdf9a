"""Draws the application's icon for every system: `python app_icons.py FOLDER`. It needs PySide6."""

import struct
import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

SOURCE = Path(__file__).resolve().parent.parent / "resources" / "icons" / "nightscreen.svg"
ICO_SIZES = (16, 24, 32, 48, 64, 128, 256)
ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic13": 256, b"ic09": 512, b"ic10": 1024}


def draw(size: int, path: Path) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(SOURCE)).render(painter)
    if not image.save(str(path)):
        sys.exit(f"Could not write {path}.")
    return path.read_bytes()


def ico(pictures: dict[int, bytes]) -> bytes:
    directory, offset = struct.pack("<3H", 0, 1, len(ICO_SIZES)), 6 + 16 * len(ICO_SIZES)
    for size in ICO_SIZES:
        # A side of 256 is written as 0.
        directory += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(pictures[size]), offset)
        offset += len(pictures[size])
    return directory + b"".join(pictures[size] for size in ICO_SIZES)


def icns(pictures: dict[int, bytes]) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    return chunk(b"icns", b"".join(chunk(kind, pictures[size]) for kind, size in ICNS_SIZES.items()))


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pictures = {size: draw(size, folder / f"{size}.png") for size in {*ICO_SIZES, *ICNS_SIZES.values()}}
    (folder / "nightscreen.ico").write_bytes(ico(pictures))
    (folder / "nightscreen.icns").write_bytes(icns(pictures))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
