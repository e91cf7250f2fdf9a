"""What the window has loaded by its first painting, and that a click works by then."""

import json
import subprocess
import sys

import pytest

import resources
from core.game_list import GAMES
from core.packs.library import Library
from core.samples import create_sample
from gui.shell.screen_panels import LATER_PARTS

START = """
import builtins, json, sys
from gui.app import launch, pyside

def load_and_watch(load=pyside.load):
    load()
    from gui.app import application
    application.QApplication.quit = report

def loaded():
    return sorted(name for name, module in sys.modules.items() if getattr(module, "__file__", None))

def report():
    from core.packs.library import built_in
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication
    (screen,) = [one.table_screen for one in QApplication.topLevelWidgets() if hasattr(one, "table_screen")]
    facts = {"first": loaded(), "import": builtins.__import__.__name__}
    screen.window().resize(1366, 768)
    view = screen.tracker.view
    row, box = next(
        (row, spot) for row in range(len(view.rows)) for spot in view.shape(row).spots
        if spot.kind == "box" and not spot.member.boxes[spot.index].kind
    )
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.spot_area(row, box).center())
    facts |= {"step": screen.session.table.undo_label, "missing": screen.missing_parts}
    screen.complete()
    facts |= {"loaded": loaded(), "parsed": [game for game, cards in built_in()._entries.items() if cards]}
    print(json.dumps(facts), flush=True)
    QApplication.exit()

pyside.load = load_and_watch
launch.main()
"""
# Before raising one, see whether the new module can be imported where it is first used.
MOST_MODULES_FOR_THE_TRACKER, MOST_MODULES = 276, 347
LIBRARIES = {"PySide6", "shiboken6", "shibokensupport", "signature_bootstrap", "platformdirs"}
NOT_AT_START = (
    "argparse",
    "logging",
    "tomllib",
    "core.books",
    "core.cli",
    "core.engine.players_screen.public_view",
    "core.exchange.importing",
    "core.forecast",
    "core.games.cofd.clashes",
    "core.games.vtm.hunting",
    "core.generating",
    "core.language",
    "core.search",
    "gui.features.sheet",
    "gui.shell.story_view",
)


@pytest.mark.parametrize("game", ["cofd", "vtm"])
def test_start_up_loads_only_the_first_screen_and_a_click_works(game, tmp_path):
    path = tmp_path / "Sample.chronicle"
    create_sample(path, game).close()
    # The first start of all makes the card cache, and imports more to do so.
    for one in GAMES:
        Library(resources.GAMES).shelved(one)
        Library(resources.GAMES).outline(one)
    command = [sys.executable, "-c", START, str(path), "--quit-after-paint"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    started = json.loads(done.stdout)
    loaded = started["loaded"]
    assert "1 bashing" in started["step"]
    assert started["missing"] == list(LATER_PARTS)
    assert started["parsed"] == []
    assert started["import"] == "__import__"
    assert [name for name in loaded if name in NOT_AT_START] == []
    assert [other for other in GAMES if f"core.games.{other}" in loaded] == [game]
    packages = {name.partition(".")[0] for name in loaded if not name.startswith(("_", "sitecustomize"))}
    assert packages - sys.stdlib_module_names - {"core", "gui", "resources"} <= LIBRARIES
    for names, most in ((started["first"], MOST_MODULES_FOR_THE_TRACKER), (loaded, MOST_MODULES)):
        assert len([name for name in names if name.startswith(("core.", "gui."))]) <= most


def test_pyside_still_explains_a_wrong_argument_without_its_tools():
    script = "from gui.app import pyside; pyside.load(); from PySide6.QtCore import QPoint; QPoint().setX('far')"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert "called with wrong argument types" in done.stderr


ENUMS = """
import enum, sys
if sys.argv[1] == "quickly":
    from gui.app import pyside
    pyside.load()
from PySide6.QtCore import QEvent, QLocale, Qt
from PySide6.QtGui import QFont, QKeySequence, QPalette
from PySide6.QtWidgets import QStyle

for owner in (Qt, QEvent, QLocale, QFont, QKeySequence, QPalette, QStyle):
    for kind in vars(owner).values():
        if isinstance(kind, enum.EnumType):
            print(kind.__module__, kind.__qualname__, kind.__mro__, list(kind), sorted(vars(kind)))
            for name, member in kind.__members__.items():
                print(name, vars(member), member is kind(member.value) is kind[name] is getattr(kind, name))
print(repr(QEvent.Type(1234)), Qt.Key.Key_A + 1, enum.Enum("Ours", "one two").__module__)
"""


def test_qts_enums_are_the_same_when_made_quickly():
    usual, quick = (subprocess.check_output([sys.executable, "-c", ENUMS, way], text=True) for way in ("", "quickly"))
    assert "Key_Escape" in usual
    assert quick == usual
