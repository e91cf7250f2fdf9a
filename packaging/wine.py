"""Windows on a Debian machine: wine 10 in a Debian 13 chroot, since wine 8 cannot open a Qt 6.9 window."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from freezing import PINS, ROOT, need, run

# Outside the checkout: a wine prefix links to the root folder, which traps tools that follow links.
CHROOT = Path("/var/cache/nightscreen-wine")
PYTHON = Path("/opt/python")
PYTHON_VERSION = "3.11"
PACKAGES = (
    "wine wine64 fonts-dejavu-core libxext6 libxrender1 libxrandr2 libxi6 libxcursor1 libxfixes3 libxcomposite1 "
    "libxinerama1"
)
# The mounts are private to the command, so they end with it and the chroot is always safe to delete.
ENTER = """
set -e
root=$1 project=$2; shift 2
mkdir -p "$root$project" "$root/tmp/.X11-unix" /tmp/.X11-unix
mount -t proc proc "$root/proc"
mount --bind "$project" "$root$project"
mount --bind /tmp/.X11-unix "$root/tmp/.X11-unix"
exec chroot "$root" env -i -C "$project" "$@"
"""
# Python under wine cannot start with its output in a file.
THROUGH_A_PIPE = 'wine "$@" 2>&1 | cat'


def outside(path: Path) -> Path:
    """Where this machine finds a path of the chroot."""
    return CHROOT / path.relative_to("/")


@dataclass(frozen=True)
class Prefix:
    """One make-believe Windows computer. It sees the checkout on drive Z, at the same path."""

    folder: Path
    variables: tuple[str, ...]

    def inside(self, *words: str) -> list[str]:
        variables = (
            "PATH=/usr/bin:/bin",
            "HOME=/root",
            "LANG=C.UTF-8",
            "WINEDEBUG=-all",
            "WINEDLLOVERRIDES=mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d",
            f"WINEPREFIX={self.folder}",
            *self.variables,
        )
        return ["unshare", "--mount", "sh", "-c", ENTER, "sh", str(CHROOT), str(ROOT), *variables, *words]

    def command(self, *words: str | Path) -> list[str]:
        return self.inside("bash", "-o", "pipefail", "-c", THROUGH_A_PIPE, "bash", *map(str, words))


@contextmanager
def fresh_prefix(*variables: str) -> Iterator[Prefix]:
    _make_chroot()
    prefix = Prefix(Path(f"/tmp/prefix-{os.getpid()}-{os.urandom(4).hex()}"), variables)
    outside(prefix.folder).mkdir()
    try:
        # Wine's services inherit the output of whatever starts them, and would hold a later command's pipe open.
        run(*prefix.inside("sh", "-c", "(wineserver -p && wineboot -i) >/dev/null 2>&1"))
        yield prefix
    finally:
        subprocess.run(prefix.inside("sh", "-c", "wineserver -k; wineserver -w"))
        shutil.rmtree(outside(prefix.folder))


@contextmanager
def virtual_screen() -> Iterator[str]:
    """The name of a new X display."""
    command = (need("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def python() -> Iterator[list[str]]:
    """The command of a Windows Python that holds the pins."""
    _make_chroot()
    _make_python()
    with fresh_prefix(f"WINEPATH={PYTHON};{PYTHON}/Library/bin") as prefix:
        yield prefix.command(PYTHON / "python.exe")


def _make_chroot() -> None:
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        sys.exit("Build for Windows on Windows, or as root on Debian, where wine runs in a chroot.")
    stamp = CHROOT / "ready"
    if stamp.exists() and stamp.read_text() == PACKAGES:
        return
    debootstrap = need("debootstrap", "debootstrap")
    print(f"Setting up wine in {CHROOT}. This needs the network, once.", flush=True)
    shutil.rmtree(CHROOT, ignore_errors=True)
    wanted = ("Origin: Debian", "Label: Debian", "Identifier: Packages")
    mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", *wanted, capture=True).split()
    run("unshare", "--mount", debootstrap, "--variant=minbase", "trixie", CHROOT, *mirrors[:1], capture=True)
    install = f"apt-get update -qq && apt-get install -y -qq --no-install-recommends {PACKAGES} 2>&1 && apt-get clean"
    run("chroot", CHROOT, "sh", "-c", install, env={"DEBIAN_FRONTEND": "noninteractive"}, capture=True)
    stamp.write_text(PACKAGES)


def _make_python() -> None:
    folder = outside(PYTHON)
    stamp, pins = folder / "ready", PINS.read_text("utf-8")
    if stamp.exists() and stamp.read_text("utf-8") == PYTHON_VERSION + pins:
        return
    micromamba = shutil.which("micromamba") or sys.exit("The build needs micromamba, to fetch a Windows Python.")
    shutil.rmtree(folder, ignore_errors=True)
    source = ("--platform", "win-64", "--override-channels", "-c", "conda-forge")
    run(micromamba, "create", "-y", "-q", "-p", folder, *source, f"python={PYTHON_VERSION}", capture=True)
    # These hold only pip and its like, and Windows cannot tell `lib` from `Lib`.
    for name in ("lib", "bin"):
        shutil.rmtree(folder / name, ignore_errors=True)
    # pip weighs markers against the machine it runs on, whatever --platform says.
    swapped = folder / "requirements.txt"
    swapped.write_text("'linux'".join(part.replace("'linux'", "'win32'") for part in pins.split("'win32'")), "utf-8")
    pip = (sys.executable, "-m", "pip", "install", "-q", "--disable-pip-version-check", "--no-compile", "--no-deps")
    target = ("--target", folder / "Lib" / "site-packages", "--platform=win_amd64", "--python-version", PYTHON_VERSION)
    run(*pip, *target, "--only-binary=:all:", "--require-hashes", "-r", swapped)
    stamp.write_text(PYTHON_VERSION + pins, "utf-8")
