"""The side paths of the window: starting, files, the header, help, notes and small popovers."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from driver import Fight, click, named, press, settle, shown, write
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QFileDialog, QLabel, QWidget

from core import StorageError, disk, paths
from core import commands as c
from core.chronicle import CommandResult, OpenChronicle
from core.views import checkpoints
from gui import theme
from gui.app import application, preflight, single_instance
from gui.app import launch as program
from gui.features.checkpoints import CheckpointsPopover
from gui.features.help import hints, manual
from gui.features.help.about import AboutPopover
from gui.features.help.key_editor import ADVICE, KeysPopover
from gui.features.notes import Notes
from gui.features.pass_time import TimePopover
from gui.features.welcome import Welcome, WelcomeCallbacks
from gui.shell import incoming_files
from gui.state.navigation import Tab
from gui.state.settings import Settings
from gui.widgets.actions import Action, bind, chosen_keys
from gui.widgets.controls import Button, Menu
from gui.widgets.popover import on_screen

pytestmark = pytest.mark.usefixtures("started")


@pytest.fixture(autouse=True)
def usual_look():
    yield
    theme.use("Dark", 100)


@pytest.fixture
def host(qtbot):
    qtbot.addWidget(made := QWidget())
    made.resize(1000, 700)
    with qtbot.waitActive(made):
        made.show()
        made.activateWindow()
    return made


def labels(parent):
    return "\n".join(label.text() for label in parent.findChildren(QLabel))


def button(parent, name):
    return next(one for one in parent.findChildren(Button) if one.accessibleName() == name)


def entries(menu):
    menu.aboutToShow.emit()
    return {one.text(): one for one in menu.actions() if not one.isSeparator()}


@pytest.fixture
def started_with(monkeypatch):
    """Runs `main`, with stand-ins for whatever would take over the process."""
    parts = Mock(**{"problem.return_value": "", "exit.side_effect": SystemExit})
    for name in ("preflight.problem", "launch.gc", "pdf_export.offer"):
        monkeypatch.setattr(f"gui.app.{name}", getattr(parts, name.partition(".")[2]))
    monkeypatch.setattr(application, "run", parts.window)
    monkeypatch.setattr(program, "os", SimpleNamespace(_exit=parts.exit, devnull=os.devnull))

    def main(*arguments):
        monkeypatch.setattr(sys, "argv", ["nightscreen", *arguments])
        return program.main()

    return main, parts


def test_the_program_opens_its_file_or_says_why_it_cannot(started_with, capsys):
    main, parts = started_with
    with pytest.raises(SystemExit):
        main("a.chronicle")
    parts.window.assert_called_once_with(Path("a.chronicle"), False)
    parts.exit.assert_called_once_with(parts.window.return_value)
    parts.problem.assert_called_once_with(True)
    parts.offer.assert_called_once_with()
    parts.problem.return_value = "No screen."
    with pytest.raises(SystemExit, match="3"):
        main()
    assert capsys.readouterr().err == "No screen.\n"


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [("--screenshot a.png", 2, "needs --self-test"), ("a -h", 0, "    play "), ("--help", 0, "    play ")],
)
def test_help_lists_the_subcommands_and_a_lone_screenshot_is_refused(started_with, capsys, arguments, status, said):
    with pytest.raises(SystemExit) as stop:
        started_with[0](*arguments.split())
    assert (stop.value.code, said in "".join(capsys.readouterr())) == (status, True)


def test_only_the_libraries_of_the_display_in_use_are_needed(monkeypatch):
    environment = {"WAYLAND_DISPLAY": "unused"}
    monkeypatch.setattr(preflight, "os", SimpleNamespace(environ=environment))
    monkeypatch.setattr(preflight, "sys", system := SimpleNamespace(platform="linux"))
    assert not preflight._loads("libnot-there.so.0")
    monkeypatch.setattr(preflight, "_loads", lambda library: "xcb-s" not in library)
    assert preflight.problem() == ""
    environment.clear()
    assert preflight.problem().endswith("dnf install libxcb")
    system.platform = "darwin"
    assert preflight.problem() == ""
    system.platform = "linux"
    assert (preflight.problem(needs_display=False), environment) == ("", {"QT_QPA_PLATFORM": "offscreen"})


def test_a_second_start_hands_over_its_full_path_or_takes_its_request_back(monkeypatch, tmp_path):
    first, second, asked = single_instance.Instance(), single_instance.Instance(), []
    first.asked.connect(asked.append)
    second.asked.connect(lambda _: asked.append("The one without the lock answered."))
    assert not first.hand_over(None)
    monkeypatch.chdir(tmp_path)
    clock = SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: (second.listen(), first.listen()))
    monkeypatch.setattr(single_instance, "time", clock)
    assert second.hand_over(Path("a")) and second.hand_over(None)
    monkeypatch.setattr(single_instance, "PATIENCE_SECONDS", 0)
    assert not second.hand_over(Path("b"))
    assert (asked, list(paths.folder("inbox").iterdir())) == ([str(tmp_path / "a"), ""], [])
    first.close()
    assert not paths.folder("inbox").with_name("window.lock").exists()


def test_a_file_from_the_finder_opens_and_the_window_comes_forward(window, table):
    table.close()
    window.showMinimized()
    window.come_forward("")
    assert (window.isMinimized(), window.toast.words.text()) == (False, "")
    assert application.FileOpener(window).eventFilter(window, QFileOpenEvent(str(table.path)))
    assert window.table_screen.session.table.path == table.path


def test_dropped_chronicles_open_whatever_their_case_and_other_files_need_one(window, tmp_path):
    def drop(source):
        incoming_files.receive(window, window.chronicles, window.books, [source])

    drop("Name,Wits\nAnn,3")
    assert Fight(window).message.startswith("Open a chronicle first")
    OpenChronicle.create(tmp_path / "a.chronicle", "cofd", "A[*]").close()
    drop(path := (tmp_path / "a.chronicle").rename(tmp_path / "A.CHRONICLE"))
    screen = window.table_screen
    assert window.windowHandle().title() == "A[*] – Nightscreen"
    for source in (tmp_path / "home" / ".." / path.name, "Name,Wits\nAnn,3"):
        window.show_welcome()
        drop(source)
        assert (window.table_screen, window.welcome) == (screen, None)
    assert Fight(window).popover


def test_each_warning_holds_the_window_open_once(empty, monkeypatch):
    window, session = empty.window, empty.session
    monkeypatch.setattr(session, "prepare_to_close", Mock(side_effect=["One.", "Two.", "Two."]))
    window.show_welcome()
    assert (window.close(), empty.message, window.welcome) == (False, "One.", None)
    assert not window.chronicles.adopt(opener := Mock())
    assert (empty.message, opener.called, window.close()) == ("Two.", False, True)
    OpenChronicle(session.table.path).close()


def test_saving_elsewhere_adds_one_suffix_and_is_offered_again_if_it_fails(empty, tmp_path, monkeypatch):
    (tmp_path / "Taken.chronicle").write_text("eggs")
    first = empty.session.table.path
    for name, path, offered in (
        ("", first, False),
        ("Taken", first, True),
        ("B.chronicle", tmp_path / "B.chronicle", False),
    ):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", Mock(return_value=(name and str(tmp_path / name), "")))
        empty.window.recovery.actions[1].run()
        assert (empty.session.table.path, empty.window.toast.force.isVisible()) == (path, offered)
    assert "B.chronicle" in empty.message


@pytest.mark.parametrize("name", ["B.CHRONICLE", "B.Chronicle"])
def test_saving_elsewhere_knows_the_suffix_in_any_case(empty, tmp_path, monkeypatch, name):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", Mock(return_value=(str(tmp_path / name), "")))
    empty.window.recovery.actions[1].run()
    assert empty.session.table.path.stem == "B"


def test_a_restored_backup_of_a_long_name_still_says_so_and_a_failed_one_is_told(launch, tmp_path, monkeypatch):
    OpenChronicle.create(path := tmp_path / f"{'n' * 40}.chronicle", "cofd").close()
    night = Fight(launch(path))
    restore, scheduler = night.window.recovery.actions[0].run, night.window.chronicles.backup_scheduler
    restore()
    assert "None yet" in labels(night.popover)
    night.session.table.backup_job("on opening")()
    restore()
    click(named(night.popover, "Restore"))
    assert night.session.table.path.stem == f"{'n' * 31} restored"
    assert night.message.endswith("restored.chronicle.")
    monkeypatch.setattr(night.session.table, "backup_job", lambda _: Mock(side_effect=StorageError("Full.")))
    scheduler.note(True)
    scheduler.note(False)
    scheduler.wait()
    settle()
    assert night.message == "No backup was made. Full."


def test_menus_show_what_is_on_and_what_is_gone(empty, tmp_path):
    window, menus = empty.window, empty.window.menu_bar.menus
    window.settings.opened(tmp_path / "Gone.chronicle")
    window.settings.opened(empty.session.table.path)
    recent = entries(entries(menus["File"])["Recent chronicles and backups"].menu())
    assert [(name, one.isEnabled()) for name, one in recent.items()][:-2] == [("Gone", False)]
    themes = entries(entries(menus["View"])["Theme"].menu())
    assert [name for name, one in themes.items() if one.isChecked()] == ["Dark theme"]
    states = []
    for _ in range(3):
        rule = entries(menus["Rules"])["House rules"].menu().actions()[0]
        states.append(rule.isChecked())
        rule.trigger()
    assert states[0] == states[2] != states[1]
    assert not entries(menus["Help"])["Show the hints again"].isEnabled()
    skip = entries(menus["Scene"])["Skip to the next round"]
    assert not skip.isEnabled()
    menus["Scene"].aboutToHide.emit()
    assert skip.isEnabled()
    window.show_welcome()
    assert [title for title, menu in menus.items() if menu.isEnabled()] == ["File", "View", "Help"]
    assert [len(menu.actions()) for menu in menus.values()] == [1] * len(menus)
    assert "Rename the chronicle…" not in entries(menus["File"])
    assert "Gone" not in [one.accessibleName() for one in shown(window.welcome)]
    press("Ctrl+-")
    click(named(window.welcome, "Back to the fight"))
    assert empty.tracker.isVisible()


def test_a_folded_or_covered_panel_comes_back_when_it_is_needed(empty):
    navigation, run = empty.session.navigation, {one.id: one.run for one in empty.all_actions}
    run["side"]()
    run["fold-reference"]()
    navigation.show_tab(Tab.SCENES)
    assert (empty.side.isVisible(), empty.reference.isVisible()) == (True, False)
    run["side"]()
    navigation.show_page("Title", "Words")
    assert empty.reference.isVisible()
    navigation.show_story(True)
    assert (empty.tracker.isVisible(), empty.story_view.isVisible()) == (False, True)
    run["add"]()
    assert empty.story_view.people.add_bar.name.hasFocus()
    navigation.show_story(False)
    navigation.show_board(True)
    empty.tracker.add_bar.name.setFocus()
    assert (navigation.shows_board, empty.tracker.add_bar.name.hasFocus()) == (False, True)
    empty.session.tell("Words")
    empty.window.resize(1200, 650)
    settle()
    assert empty.window.rect().contains(empty.window.toast.geometry())
    empty.given("add Ann")
    assert empty.message == ""


def test_the_header_follows_the_fight_the_history_and_the_room(empty):
    header = empty.header
    assert (header.next.text(), header.stop.isVisible(), header.redo.isEnabled()) == ("Start fight", False, False)
    empty.given("add Ann", "start", "add Bo", "undo")
    assert (header.next.text(), header.stop.isVisible(), header.redo.isEnabled()) == ("Next  ·  Space", True, True)
    assert empty.session.table.undo_label in header.undo.toolTip()
    assert empty.session.table.redo_label in header.redo.toolTip()
    for width, captions in ((1340, (" Players", " Pass time")), (1339, ("", ""))):
        empty.window.resize(width, 700)
        settle()
        assert (header.players.text(), header.time.text()) == captions


def test_the_scene_menu_acts_on_this_scene_and_spares_the_last(empty):
    def menu():
        empty.header.title.click()
        (opened,) = shown(empty.header, Menu)
        opened.hide()
        return entries(opened)

    first = empty.session.heading.scene
    assert not menu()["Delete this scene"].isEnabled()
    menu()["New scene…"].trigger()
    button(empty.popover, "OK").click()
    assert [name for name, one in menu().items() if one.isChecked()] == ["Scene 2"]
    menu()["Rename this scene…"].trigger()
    assert empty.popover.field.text() == "Scene 2"
    empty.popover.field.setText("Roof")
    button(empty.popover, "OK").click()
    assert list(menu())[:2] == [first, "Roof"]
    menu()["Delete this scene"].trigger()
    assert list(menu())[:2] == [first, "New scene…"]
    menu()["Duplicate this scene"].trigger()
    assert len(menu()) == 6
    empty.ask_for_chronicle_name()
    empty.popover.field.setText("Ashes")
    button(empty.popover, "OK").click()
    assert empty.session.heading.chronicle == "Ashes"


def test_the_welcome_page_lists_four_chronicles_and_names_a_nameless_one():
    doors = WelcomeCallbacks(*(Mock() for _ in range(5)), None)
    welcome = Welcome(doors, [Path(f"{name}.chronicle") for name in "abcde"])
    names = [one.accessibleName() for one in welcome.findChildren(Button)]
    assert ([name for name in names if len(name) == 1], "Back to the fight" in names) == (list("abcd"), False)
    button(welcome, "b").click()
    doors.open.assert_called_once_with(Path("b.chronicle"))
    for typed, name in (("  ", "My chronicle"), (" Ash ", "Ash")):
        welcome.name.setText(typed)
        welcome.new["vtm"].click()
        doors.create.assert_called_with("vtm", name)


def test_each_button_passes_the_time_that_it_names(session, host, monkeypatch):
    monkeypatch.setattr(session, "do", do := Mock(return_value=CommandResult(True, "Done.")))
    monkeypatch.setattr(session, "tell", tell := Mock())
    popover = TimePopover(session, host)
    assert "ends the fight" not in labels(popover)
    for label in ("1 turn", "1 minute", "15 minutes", "1 hour", "8 hours", "1 day", "1 week"):
        button(popover, label).click()
        amount, unit = label.removesuffix("s").split()
        assert do.call_args.args == (c.Wait(amount=int(amount), unit=f"{unit}s"),)
    button(popover, "Pass").click()
    assert do.call_args.args == (c.Wait(amount=2, unit="hours"),)
    popover.amount.step(-5)
    popover.unit.setCurrentText("weeks")
    popover.amount.field.returnPressed.emit()
    assert (do.call_args.args, tell.called) == ((c.Wait(amount=1, unit="weeks"),), False)
    for label, scope in (("End the scene", "scene"), ("New night", "night"), ("End the story", "story")):
        button(popover, label).click()
        assert do.call_args.args == (c.EndSpan(scope=scope),)
    for do.return_value in (CommandResult(False, "No."), CommandResult(True, "Moved.", relocation="Moved.")):
        button(popover, "New night").click()
    assert tell.call_count == 3
    session.heading = session.heading._replace(fighting=True)
    assert "ends the fight" in labels(TimePopover(session, host))


def test_checkpoints_are_saved_deleted_and_gone_back_to(session, host, monkeypatch):
    popover = CheckpointsPopover(session, host)
    popover.open_at(on_screen(host), popover.name)
    assert "None is saved" in labels(popover)
    write("A\nB\n")
    click(named(popover, "Delete B"))
    assert ([one.name for one in checkpoints.newest_first(session.table)], "None is" in labels(popover)) == (
        ["A"],
        False,
    )
    popover.do("add Ann")
    with monkeypatch.context() as patch:
        patch.setattr(session.table, "do", lambda *_: CommandResult(False, "No."))
        popover.name.setText("C")
        click(named(popover, "Save"))
        click(named(popover, "Go back to A"))
        assert (popover.name.text(), popover.isVisible()) == ("C", True)
    monkeypatch.setattr(session, "tell", tell := Mock())
    click(named(popover, "Go back to A"))
    assert (session.table.do("get names").data["value"], shown(host, CheckpointsPopover)) == ([], [])
    assert "A" in tell.call_args.args[0]


def test_a_stretch_of_notes_is_one_step_that_never_joins_another(session):
    notes = Notes(session)
    session.do("add Ann")
    notes.insertPlainText("x")
    notes.textCursor().deletePreviousChar()
    notes.save()
    for letter in "ab":
        notes.insertPlainText(letter)
        notes.save()
    notes.insertPlainText("c")
    session.do("add Bo")
    notes.insertPlainText("d")
    history = []
    for _ in range(3):
        session.undo()
        history.append((notes.toPlainText(), len(session.table.do("get names").data["value"])))
    assert history == [("abc", 2), ("abc", 1), ("", 1)]


@pytest.mark.parametrize("cause", ["pause", "hide", "clearFocus"])
def test_notes_save_themselves(session, host, qtbot, monkeypatch, cause):
    monkeypatch.setattr("gui.features.notes.PAUSE_MS", 1 if cause == "pause" else 60_000)
    notes = Notes(session)
    notes.setParent(host)
    notes.show()
    if cause == "clearFocus":
        notes.setFocus()
    notes.insertPlainText("Key")
    if cause != "pause":
        getattr(notes, cause)()
    qtbot.waitUntil(lambda: session.heading.notes == "Key")


@pytest.mark.parametrize(
    ("resource", "fitting"), [("", ["dice", "repeat", "next", "boxes"]), ("hp", ["damage", "next", "points"])]
)
def test_hints_come_one_at_a_time_and_fit_the_game(session, host, resource, fitting):
    session.heading = session.heading._replace(health_resource=resource, has_attacks=not resource)
    bar = hints.HintBar(session, host)
    bar.got_it.click()
    assert (bar.left, f"2/{len(fitting) + 4}" in labels(bar)) == ([*fitting, "drag", "search", "own"], True)
    bar.got_it.click()
    assert bar.left[0] == fitting[1]
    bar.enough.click()
    session.heading = session.heading._replace(health_resource="" if resource else "hp")
    assert (bar.isVisible(), hints.HintBar(session, host).left) == (False, [])
    bar.begin_again()
    assert (bar.isVisible(), f"1/{len(fitting) + 4}" in labels(bar)) == (True, True)


def test_about_opens_on_qts_licence_and_shows_the_one_picked(session, host):
    about = AboutPopover(session, host)
    names, first = [about.licence.itemText(n) for n in range(about.licence.count())], about.wording.toPlainText()
    assert (names[0], names[1:]) == ("Qt", sorted(names[1:], key=str.casefold))
    about.licence.setCurrentIndex(1)
    about.licence.picked.emit()
    assert "" != first != about.wording.toPlainText()
    assert str(session.table.path) in labels(about)


def test_the_key_editor_takes_free_keys_and_explains_the_others(session, host):
    usual = {"none": "", "a": "F2", "b": "?", "tracker c": "G"}
    bind([Action(name, name, Mock(), keys) for name, keys in usual.items()], host)
    popover = KeysPopover(session, host, [])
    popover.open_at(on_screen(host))
    assert (list(popover.buttons)[-1], popover.buttons["a"].hasFocus()) == ("none", True)
    for name, key, said, chosen in (
        ("a", "Esc", ADVICE, {}),
        ("a", "G", "needed for typing", {}),
        ("tracker c", "3", "single letter", {}),
        ("tracker c", "Ctrl+H", "single letter", {}),
        ("none", "F2", "already the key for “a”", {}),
        ("b", "Del", "no key", {"b": ""}),
        ("a", "Backspace", "no key", {"a": "", "b": ""}),
        ("b", "?", "usual key", {"a": ""}),
        ("none", "F2", "now has F2", {"a": "", "none": "F2"}),
        ("a", "F2", "already the key for “none”", {"a": "", "none": "F2"}),
    ):
        popover.buttons[name].click()
        press(key)
        assert (said in popover.message.text(), chosen_keys(Settings())) == (True, chosen), key
    popover.buttons["b"].click()
    popover.reset.setFocus()
    assert popover.buttons["b"].text() == "?"
    popover.reset.click()
    assert ([one.text() for one in popover.buttons.values()], chosen_keys(Settings())) == (["F2", "?", "G", "–"], {})


@pytest.fixture
def pages(tmp_path, monkeypatch):
    monkeypatch.setattr(manual, "folder", lambda: tmp_path / "manual")
    filler = "words\n\n" * 80
    files = {"fight.md": f"# Fight\n\nWhat's next\n\n{filler}## What's next?\n\n{filler}", "rulings.md": "# Rulings"}
    for name, words in (files | {"zebra.md": "# Zebra", "p.toml": "# a = 1", "x.txt": "x", "../out.md": "x"}).items():
        (tmp_path / "manual").mkdir(exist_ok=True)
        disk.write(tmp_path / "manual" / name, words)


def test_the_manual_follows_only_its_own_links_and_goes_back(pages, host):
    book = manual.Manual(host)
    book.show()
    assert [book.contents.item(n).text() for n in range(book.contents.count())] == ["Fight", "Zebra", "Rulings"]
    for link in ("../out.md", "x.txt", "gone.md", "other:zebra.md#whats-next", "fight.md"):
        book.page.anchorClicked.emit(QUrl(link))
    assert (book.back.isEnabled(), book.page.verticalScrollBar().value()) == (False, 0)
    book.page.anchorClicked.emit(QUrl("#whats-next"))
    assert book.page.verticalScrollBar().value() > 500
    book.contents.setCurrentRow(1)
    book.page.anchorClicked.emit(QUrl("p.toml"))
    assert (book.contents.currentRow(), "# a = 1" in book.page.toPlainText()) == (-1, True)
    for row, more in ((1, True), (0, False)):
        book.back.click()
        assert (book.contents.currentRow(), book.back.isEnabled()) == (row, more)
    assert book.windowType() == Qt.WindowType.Window


def test_a_missing_manual_says_so(host, tmp_path, monkeypatch):
    monkeypatch.setattr(manual, "folder", lambda: tmp_path)
    assert "missing" in manual.Manual(host).page.toPlainText()
    (tmp_path / "fight.md").mkdir()
    assert "could not be read" in manual.Manual(host).page.toPlainText()
