import pytest
from driver import Fight, settle

from core.dice.sources import RandomDice
from core.samples import create_sample
from gui.app import application
from gui.shell.window import Window
from gui.state.session import Session
from gui.state.settings import Settings


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    monkeypatch.setattr("core.chronicle.RandomDice", lambda seed: RandomDice(1 if seed is None else seed))


@pytest.fixture(scope="session")
def started(qapp):
    return application.start()


@pytest.fixture
def session(table):
    return Session(table, Settings())


@pytest.fixture
def launch(started, qtbot, home):
    """Starts the program, as often as it is called. The window before is closed first."""
    windows = []

    def close():
        while windows:
            window = windows.pop()
            window.close()
            window.deleteLater()
            settle()

    def start(path=None, tracker_only=False):
        close()
        window = Window()
        windows.append(window)
        window.open_first(path, tracker_only=tracker_only)
        window.resize(1366, 768)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        settle()
        return window

    yield start
    close()


@pytest.fixture
def window(launch):
    return launch()


@pytest.fixture
def fight(launch, tmp_path):
    """The sample fight, with Mara Voss up."""
    create_sample(tmp_path / "Sample.chronicle", "cofd").close()
    return Fight(launch(tmp_path / "Sample.chronicle"))


@pytest.fixture
def empty(launch, table):
    """A new chronicle with nobody in it."""
    table.close()
    return Fight(launch(table.path))
