"""Builds Nightscreen.app in a disk image, for the processor of the Python that runs the build."""

import platform
import shutil
import sys
import time
from pathlib import Path

import macos_signing
from freezing import BUILD, DIST, VERSION, check_bundle, freeze, make_environment, run, self_test

PROCESSORS = {"arm64": "apple-silicon", "x86_64": "intel"}
ATTEMPTS = 5
PAUSE_SECONDS = 5


def _hdiutil(*arguments: str | Path) -> None:
    """Tries again: macOS scans each new volume, and hdiutil fails with “Resource busy” meanwhile."""
    for _ in range(ATTEMPTS - 1):
        try:
            run("hdiutil", *arguments)
        except SystemExit as failure:
            print(f"{failure}\nTrying again.", file=sys.stderr)
            time.sleep(PAUSE_SECONDS)
        else:
            return
    run("hdiutil", *arguments)


def _try_out(app: Path) -> None:
    macos_signing.verify(app)
    self_test([str(app / "Contents" / "MacOS" / "Nightscreen")])


def _pack(app: Path, image: Path) -> None:
    contents = image.with_name("contents")
    shutil.rmtree(contents, ignore_errors=True)
    contents.mkdir()
    # ditto keeps the links and attributes that the signature covers.
    run("ditto", app, contents / app.name)
    (contents / "Applications").symlink_to("/Applications")
    form = ("-fs", "HFS+", "-format", "UDZO", "-imagekey", "zlib-level=9")
    _hdiutil("create", "-ov", "-volname", "Nightscreen", "-srcfolder", contents, *form, image)


def _try_out_image(image: Path) -> None:
    volume = image.with_name("volume")
    volume.mkdir(exist_ok=True)
    _hdiutil("attach", "-readonly", "-nobrowse", "-mountpoint", volume, image)
    try:
        _try_out(volume / "Nightscreen.app")
    finally:
        _hdiutil("detach", volume)


def build(freeze_only: bool) -> list[Path]:
    if platform.system() != "Darwin":
        sys.exit(
            "The macOS installer can only be built on a Mac. "
            "Run this there, or start the workflow in .github/workflows/installers.yml."
        )
    credentials = None if freeze_only else macos_signing.credentials()
    # PyInstaller needs these. Without the tools macOS has stubs of the same names, which only xcrun sees through.
    for tool in ("lipo", "install_name_tool", *(("notarytool", "stapler") if credentials else ())):
        try:
            run("xcrun", "--find", tool, capture=True)
        except SystemExit:
            sys.exit(f"The build needs {tool}. Install Apple's command line tools: xcode-select --install")
    work = BUILD / "macos"
    image = work / f"Nightscreen-{VERSION}-macos-{PROCESSORS[platform.machine()]}.dmg"
    (DIST / image.name).unlink(missing_ok=True)

    app = freeze([str(make_environment())], work)
    check_bundle(app)
    macos_signing.sign_app(app, credentials)
    _try_out(app)
    if freeze_only:
        return []

    # The app gets a ticket of its own, so that its first start needs no network once it is out of the image.
    if credentials:
        macos_signing.notarise_app(app, credentials)
    _pack(app, image)
    if credentials:
        macos_signing.notarise_image(image, credentials)
    else:
        print("Signed ad hoc and not notarised: macOS will warn whoever opens it.")
    _try_out_image(image)
    return [image.replace(DIST / image.name)]
