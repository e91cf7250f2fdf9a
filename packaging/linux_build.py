"""The Linux installers: a .deb, and a tar archive that runs wherever it is unpacked."""

import os
import platform
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from string import Template

from freezing import BUILD, DIST, PACKAGING, ROOT, VERSION, check_bundle, freeze, make_environment, need, run, self_test
from linux_depends import depends

WORK = BUILD / "linux"
PARTS = PACKAGING / "linux"
ICON_SIZES = (16, 24, 32, 48, 64, 128, 256)


def _strip(folder: Path) -> None:
    """Only Python's own libraries: those from wheels were relinked, and strip can break such files."""
    inside = folder / "_internal"
    run("strip", "--strip-unneeded", *inside.glob("libpython*"), *inside.glob("python3*/lib-dynload/*.so"))


def _stage(folder: Path, stage: Path, place: str, extras: dict[str, Path]) -> None:
    shutil.rmtree(stage, ignore_errors=True)
    shutil.copytree(folder, stage / place, symlinks=True)
    for name, source in extras.items():
        (stage / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, stage / name)
    run("chmod", "-R", "u=rwX,go=rX", stage)


def _deb(folder: Path, needs: list[str]) -> Path:
    """It needs no install scripts: dpkg's triggers refresh the menus, the icons and the file types."""
    stage, icons = WORK / "deb", "usr/share/icons/hicolor"
    extras = {
        "usr/share/applications/nightscreen.desktop": PARTS / "nightscreen.desktop",
        "usr/share/mime/packages/nightscreen.xml": PARTS / "nightscreen.xml",
        "usr/share/doc/nightscreen/copyright": ROOT / "LICENSE",
        f"{icons}/scalable/apps/nightscreen.svg": ROOT / "resources" / "icons" / "nightscreen.svg",
        **{f"{icons}/{size}x{size}/apps/nightscreen.png": WORK / "icons" / f"{size}.png" for size in ICON_SIZES},
    }
    _stage(folder, stage, "usr/lib/nightscreen", extras)
    (stage / "usr/bin").mkdir()
    (stage / "usr/bin/nightscreen").symlink_to("../lib/nightscreen/nightscreen")
    (stage / "usr/share/doc/nightscreen/licenses").symlink_to("../../../lib/nightscreen/_internal/resources/licenses")
    architecture = run("dpkg", "--print-architecture", capture=True).strip()
    control = Template((PARTS / "control").read_text("utf-8")).substitute(
        version=VERSION,
        architecture=architecture,
        kibibytes=sum(path.lstat().st_size for path in stage.rglob("*")) // 1024,
        depends=", ".join(needs),
    )
    (stage / "DEBIAN").mkdir()
    (stage / "DEBIAN" / "control").write_text(control, "utf-8")
    deb = DIST / f"nightscreen_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", stage, deb, capture=True)
    return deb


def _archive(folder: Path) -> Path:
    stage = WORK / "portable"
    _stage(folder, stage, "Nightscreen", {"Nightscreen/portable.txt": PARTS / "portable.txt"})
    archive = DIST / f"Nightscreen-{VERSION}-linux-{platform.machine()}-portable.tar.xz"
    run("tar", "--owner=0", "--group=0", "--numeric-owner", "--sort=name", "-cJf", archive, "-C", stage, "Nightscreen")
    return archive


def build(freeze_only: bool) -> list[Path]:
    if sys.platform != "linux":
        sys.exit("The Linux installers are built on Linux.")
    os.umask(0o022)
    need("strip", "binutils")
    if not freeze_only:
        need("dpkg-deb", "dpkg")
        need("xz", "xz-utils")
    folder = freeze([str(make_environment())], WORK)
    _strip(folder)
    check_bundle(folder)
    needs = depends(folder)
    self_test([str(folder / "nightscreen")])
    if freeze_only:
        return []
    with ThreadPoolExecutor() as pool:
        packing = pool.submit(_deb, folder, needs), pool.submit(_archive, folder)
    return [job.result() for job in packing]
