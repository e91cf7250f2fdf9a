"""Uses the built Windows files as a storyteller would, in a fresh wine prefix: `python3 packaging/windows_proof.py`.

Run `build.py windows` first. Screenshots are left in build/windows/proof.
"""

import json
import os
import shutil
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import wine
from freezing import VERSION, need, run
from windows_build import INSTALLER, PORTABLE, WINDOWED, WORK, make_installer, subsystem

PROOF = WORK / "proof"
PATIENCE = 90
LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Nightscreen"
OWN_PATH = r"%USERPROFILE%\bin;C:\Other tools"
FIGHT = "new scene Dock\nadd Dee pc dexterity=3 wits=2 athletics=1\nzone Ramp\nmove Dee to Ramp\n"
# Measured from the window's corner, for the chronicle that FIGHT makes.
ICE, RAMP = (108, 400), (670, 95)
MOVES = 10


def check(what: str, holds: object) -> None:
    if not holds:
        sys.exit(f"FAILED  {what}")
    print(f"ok  {what}", flush=True)


def soon(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.2)
    return True


def contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Computer:
    def __init__(self, prefix: wine.Prefix, display: str) -> None:
        self.prefix, self.screen = prefix, {"DISPLAY": display}
        self.drive = wine.outside(prefix.folder) / "drive_c"
        self.user = self.drive / "users/root"
        self.program = self.user / "AppData/Local/Programs/Nightscreen"
        self.data = self.user / "AppData/Local/Nightscreen"
        self.shortcut = self.user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Nightscreen.lnk"

    def name(self, word: str | Path) -> str:
        if isinstance(word, Path) and word.is_relative_to(self.drive):
            return "C:\\" + "\\".join(word.relative_to(self.drive).parts)
        return str(word)

    def call(self, *words: str | Path, typed: str = "") -> subprocess.CompletedProcess[str]:
        command = self.prefix.command(*map(self.name, words))
        return subprocess.run(
            command, input=typed, stdout=subprocess.PIPE, encoding="utf-8", errors="replace", timeout=PATIENCE
        )

    def shell_open(self, *words: str | Path) -> None:
        """What a double click does. The program is not waited for."""
        command = self.prefix.inside("wine", "start", *map(self.name, words))
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True, timeout=PATIENCE)

    def registry(self, key: str) -> str:
        return self.call("reg", "query", key, "/s").stdout

    def running(self) -> int:
        return self.call("tasklist").stdout.count("Nightscreen.exe")

    def xdotool(self, *words: object) -> str:
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=os.environ | self.screen, capture_output=True, text=True).stdout.strip()

    def window(self, title: str) -> str:
        return self.xdotool("search", "--onlyvisible", "--name", title)

    def photograph(self, name: str) -> None:
        run("import", "-window", "root", PROOF / f"{name}.png", env=self.screen)

    def quit(self, title: str) -> None:
        self.xdotool("windowactivate", "--sync", self.window(title), "sleep", 0.5, "key", "ctrl+q")
        check("Ctrl+Q ends the program", soon(lambda: not self.running()))

    def defense(self, chronicle: Path) -> object:
        reply = self.call(self.program / "nightscreen.com", "play", chronicle, "--json", typed="get Dee defense\n")
        return json.loads(reply.stdout)["value"]


@contextmanager
def new_computer() -> Iterator[Computer]:
    for program, package in (("xdotool", "xdotool"), ("openbox", "openbox"), ("import", "imagemagick")):
        need(program, package)
    with wine.virtual_screen() as display:
        manager = subprocess.Popen("openbox", env=os.environ | {"DISPLAY": display}, stdout=subprocess.DEVNULL)
        try:
            with wine.fresh_prefix(f"DISPLAY={display}") as prefix:
                yield Computer(prefix, display)
        finally:
            manager.terminate()
            manager.wait()


def install_older(computer: Computer) -> None:
    """A stand-in for an older release, with a file that the present one lacks."""
    older = PROOF / "older"
    (older / "dropped").mkdir(parents=True)
    (older / "dropped/old.dll").write_text("old")
    (older / "Nightscreen.exe").write_text("old")
    computer.call("reg", "add", r"HKCU\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", OWN_PATH, "/f")
    status = computer.call(make_installer(older, "0.0.1", PROOF / "older.exe"), "/S").returncode
    check("an older version installs silently", status == 0 and "0.0.1" in computer.registry(LISTING))


def upgrade(computer: Computer) -> None:
    before = contents(computer.data)
    check("the upgrade is silent", computer.call(INSTALLER, "/S").returncode == 0)
    check("it is listed with its version", VERSION in computer.registry(LISTING))
    check("the older version's files are gone", not (computer.program / "dropped").exists())
    check("chronicles and settings are as they were", contents(computer.data) == before)
    check("it is in the Start menu", computer.shortcut.exists())
    path = f"{OWN_PATH};{computer.name(computer.program)}\n"
    check("it is on the Path once, after what was there", path in computer.registry(r"HKCU\Environment"))
    check("the windowed program asks for no console", subsystem(computer.program / "Nightscreen.exe") == WINDOWED)


def use_terminal(computer: Computer, first: Path, second: Path) -> None:
    console = computer.program / "nightscreen.com"
    check("the self-test passes", "Self-test passed." in computer.call(console, "--self-test").stdout)
    script = computer.drive / "lookup.bat"
    script.write_text(f"@set PATH={computer.name(computer.program)};%PATH%\n@nightscreen lookup blizard\n")
    check("`nightscreen lookup` prints a card in cmd", "Blizzard" in computer.call("cmd", "/c", script).stdout)
    played = computer.call(console, "play", first, typed=FIGHT)
    check("`play` makes a chronicle", played.returncode == 0 and computer.defense(first) == 3)
    computer.call(console, "play", second, "--ruleset", "vtm", typed="add Rook\n")
    check("`play` refuses what is no chronicle", computer.call(console, "play", script).returncode == 2)


def use_window(computer: Computer, first: Path, second: Path) -> None:
    # Windows reads the user's file types together with the machine's. Wine reads only the machine's.
    computer.call("reg", "copy", r"HKCU\Software\Classes", r"HKLM\Software\Classes", "/s", "/f")
    computer.shell_open(first)
    check("a double click on a chronicle opens it", soon(lambda: computer.window(first.stem)))
    window = computer.window(first.stem)
    computer.xdotool("sleep", 3, "mousemove", "--window", window, *ICE, "sleep", 0.3, "mousedown", 1, "sleep", 0.3)
    for step in range(1, MOVES + 1):
        point = (start + (end - start) * step // MOVES for start, end in zip(ICE, RAMP, strict=True))
        computer.xdotool("mousemove", "--window", window, *point, "sleep", 0.15)
    computer.photograph("dragging")
    computer.xdotool("mouseup", 1, "sleep", 2)
    computer.photograph("dropped")

    computer.shell_open(second)
    check("a second chronicle opens in the same window", soon(lambda: computer.window("Elysium") == window))
    check("the second start has ended", soon(lambda: computer.running() == 1))
    computer.photograph("handed-over")
    before = contents(computer.program)
    refused = computer.call(INSTALLER, "/S").returncode == 2
    check("the installer leaves a running program alone", refused and contents(computer.program) == before)
    computer.quit("Elysium")
    check("Ice dragged onto the Ramp lowered Defense from 3 to 1", computer.defense(first) == 1)

    computer.shell_open(computer.shortcut)
    check("the Start menu opens the last chronicle", soon(lambda: computer.window("Elysium")))
    computer.quit("Elysium")


def uninstall(computer: Computer, before: set[Path]) -> None:
    chronicles = {path: path.read_bytes() for path in computer.user.rglob("*.chronicle")}
    computer.call(computer.program / "Uninstall.exe", "/S")
    # The uninstaller goes on from a copy of itself in Temp, which Windows deletes at the next restart.
    check("the uninstaller finishes", soon(lambda: "DisplayName" not in computer.registry(LISTING)))
    left = {path: body for path, body in contents(computer.user).items() if path not in before}
    left = {path: body for path, body in left.items() if not path.parent.match("~nsu*.tmp")}
    check(f"only the chronicles are left, unchanged: {sorted(path.name for path in left)}", left == chronicles)
    check("no folder of the program's is left", not any(path.is_dir() for path in computer.program.iterdir()))
    registry = computer.registry("HKCU").lower()
    check("the registry has no trace", "nightscreen" not in registry and ".chronicle" not in registry)
    check("the Path is as it was", f"{OWN_PATH}\n" in computer.registry(r"HKCU\Environment"))


def use_wizard(computer: Computer) -> None:
    long_path = ";".join(rf"C:\Tools\{number}" for number in range(150))
    computer.call("reg", "add", r"HKCU\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", long_path, "/f")
    computer.shell_open("/unix", INSTALLER)
    check("the installer shows its welcome", soon(lambda: computer.window("Nightscreen Setup")))
    computer.xdotool("sleep", 1)
    computer.photograph("installer")
    computer.xdotool("key", "Return")
    check("one key installs it", soon(lambda: "NoRepair" in computer.registry(LISTING)))
    computer.xdotool("sleep", 1, "key", "Return")
    check("Finish starts the program", soon(lambda: computer.window("^Nightscreen$")))
    computer.quit("^Nightscreen$")
    computer.call(computer.program / "Uninstall.exe", "/S")
    check("the uninstaller finishes", soon(lambda: "DisplayName" not in computer.registry(LISTING)))
    check("the program's folder is gone", not computer.program.exists())
    check("a very long Path is undamaged", f"{long_path}\n" in computer.registry(r"HKCU\Environment"))


def use_portable(computer: Computer) -> None:
    with zipfile.ZipFile(PORTABLE) as archive:
        archive.extractall(computer.drive / "Clé USB")
    folder, before = computer.drive / "Clé USB/Nightscreen", contents(computer.user)
    computer.call(folder / "nightscreen.com", "play", computer.drive / "Away.chronicle", typed=FIGHT)
    computer.shell_open(folder / "Nightscreen.exe", computer.drive / "Away.chronicle")
    check("the portable copy opens", soon(lambda: computer.window("Away")))
    computer.quit("Away")
    check("it keeps its data beside it", (folder / "data/settings/settings.json").exists())
    check("it leaves the user's folders alone", contents(computer.user) == before)


def main() -> None:
    if not (INSTALLER.exists() and PORTABLE.exists()):
        sys.exit("Run `python3 packaging/build.py windows` first.")
    shutil.rmtree(PROOF, ignore_errors=True)
    with new_computer() as computer:
        before = set(contents(computer.user))
        install_older(computer)
        for kept in ("chronicles/Kept.chronicle", "settings/settings.json"):
            (computer.data / kept).parent.mkdir(parents=True)
            (computer.data / kept).write_text("{}")
        stray = computer.program / "Stray.chronicle"
        stray.write_text("saved among the program's files")
        upgrade(computer)
        first, second = computer.data / "chronicles/Dock.chronicle", computer.user / "Documents/Elysium été.chronicle"
        use_terminal(computer, first, second)
        use_window(computer, first, second)
        chronicles = [first, second, stray, first.with_stem("Kept")]
        uninstall(computer, before)
        check("all four chronicles are there", all(path.exists() for path in chronicles))
        stray.unlink()
        use_wizard(computer)
        use_portable(computer)
    print("The Windows proof passed.")


if __name__ == "__main__":
    main()
