"""The session, its selection and navigation, and what this computer remembers."""

import json
from pathlib import Path
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QSize

from core import StorageError, disk, paths
from core.chronicle import CommandResult
from gui.features.backups.scheduler import BackupScheduler
from gui.state import settings as keys
from gui.state.changes import Change
from gui.state.dice_entry import DiceEntry
from gui.state.kept_text import KeptText
from gui.state.navigation import Navigation, Tab
from gui.state.selection import Selection
from gui.state.session import TEXT_AT_RISK, Notice
from gui.state.settings import Settings
from gui.theme.preferences import Preferences

pytestmark = pytest.mark.usefixtures("started")
ROOMY = QSize(9000, 9000)


def heard(signal):
    calls = []
    signal.connect(lambda *values: calls.append(values[0] if len(values) == 1 else values))
    return calls


@pytest.mark.parametrize(("added", "bonus"), [((2, 3), 5), ((50, 1), 50), ((-50, -1), -50), ((99, -1), 49)])
def test_added_dice_stop_at_fifty(added, bonus):
    entry = DiceEntry()
    for count in added:
        entry.add_dice(count)
    assert entry.bonus == bonus


def test_a_finished_roll_leaves_only_its_last_two_lines():
    entry, fresh = DiceEntry(), vars(DiceEntry())
    entry.flipped, entry.bonus, entry.shift, entry.result = frozenset("a"), 2, 1, "3"
    entry.drop_adjustments()
    assert vars(entry) == fresh | {"result": "3"}
    entry.bonus = 2
    entry.finish(CommandResult(True, "a\nb\nc"))
    assert vars(entry) == fresh | {"outcome": "b\nc"}
    entry.reset()
    assert vars(entry) == fresh


def test_kept_text_moves_with_its_chronicle_and_leaves_no_file_behind(tmp_path):
    first, second = tmp_path / "a", tmp_path / "b"
    (tmp_path / "x").mkdir()
    kept = KeptText(first)
    kept.keep("note", "")
    kept.follow(first)
    assert (KeptText(tmp_path / "x" / ".." / "a").get("note"), KeptText(second).get("note")) == ("", None)
    kept.follow(second)
    assert (KeptText(first).get("note"), KeptText(second).get("note")) == (None, "")
    kept.forget("note")
    assert list(paths.folder("unsaved").iterdir()) == []


@pytest.mark.parametrize(("stored", "text"), [("[1]", None), ("{", None), ('{"note": 7}', "7")])
def test_a_damaged_file_of_kept_text_does_no_harm(tmp_path, stored, text):
    KeptText(tmp_path / "a").keep("note", "x")
    next(paths.folder("unsaved").iterdir()).write_text(stored)
    assert KeptText(tmp_path / "a").get("note") == text


def test_closing_warns_of_text_only_while_it_cannot_be_stored(session, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(disk, "write", Mock(side_effect=OSError))
        patch.setattr(Path, "unlink", Mock(side_effect=OSError))
        assert session.prepare_to_close() == ""
        session.kept_text.keep("note", "x")
        assert session.prepare_to_close() == TEXT_AT_RISK
    saves = heard(session.saving_edits)
    assert (session.prepare_to_close(), KeptText(session.table.path).get("note"), len(saves)) == ("", "x", 1)
    monkeypatch.setattr(session.table, "secure", Mock(side_effect=StorageError("Full.")))
    assert session.prepare_to_close() == "Full."


def test_eight_recent_chronicles_are_listed_once_each_newest_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = Settings()
    for name in "abcdefghid":
        settings.opened(Path(name))
    assert Settings().recent == [tmp_path / name for name in "dihgfecb"]


@pytest.mark.parametrize("stored", ["[1]", "{", json.dumps({"zoom": "big", "recent": [3, "a\0b"]})])
def test_faulty_settings_give_defaults_that_are_not_shared(stored):
    disk.write(paths.folder("settings") / "settings.json", stored)
    settings = Settings()
    settings.get(keys.FOLDED_PANELS).append("log")
    assert (settings.get(keys.ZOOM), settings.recent, settings.get(keys.FOLDED_PANELS)) == (100, [], [])


def test_settings_that_cannot_be_written_still_hold_and_each_card_has_its_own(monkeypatch):
    monkeypatch.setattr(disk, "write", write := Mock(side_effect=OSError))
    settings = Settings()
    for _ in range(2):
        settings.set(keys.last_params("a"), {"size": 2})
    assert [settings.get(keys.last_params(card)) for card in "ab"] == [{"size": 2}, {}]
    assert write.call_count == 1


@pytest.mark.parametrize(
    ("stored", "room", "zoom"),
    [
        (300, (1325, 750), 125),
        (300, (1324, 750), 110),
        (300, (1325, 749), 110),
        (300, (500, 300), 100),
        (80, (500, 300), 80),
        (130, (9000, 9000), 100),
    ],
)
def test_the_text_size_is_the_largest_that_fits(stored, room, zoom):
    Settings().set(keys.ZOOM, stored)
    assert Preferences(Settings()).zoom_within(QSize(*room)) == zoom


def test_the_text_size_steps_from_80_to_300():
    preferences = Preferences(Settings())
    assert [preferences.step_zoom(-1, ROOMY) for _ in range(3)] == [90, 80, 80]
    assert [preferences.step_zoom(1, ROOMY) for _ in range(10)] == [90, 100, 110, 125, 150, 175, 200, 250, 300, 300]
    assert preferences.step_zoom(-1, QSize(1366, 768)) == 110
    assert preferences.step_zoom(0, ROOMY) == 100


def test_the_subject_is_the_selected_then_whoever_is_up_then_the_first():
    selection = Selection(None, [1, 2, 3], (2,))
    changes, aims = heard(selection.changed), heard(selection.aim_changed)
    assert (selection.subject, selection.damage_kind) == (2, "bashing")
    for _ in range(2):
        selection.select([3, 1, 3])
        selection.aim([1])
    assert (selection.subjects, selection.subject, len(changes), len(aims)) == ((3, 1), 3, 1, 1)
    selection.reconcile([1, 2], (2,))
    assert selection.ids == (1,)
    selection.reconcile([2, 1], ())
    assert (selection.subjects, selection.subject) == ((), 2)
    selection.reconcile([], ())
    assert selection.subject is None


def test_typing_is_saved_before_a_view_covers_it_and_the_board_gives_way():
    navigation = Navigation(None, save := Mock())
    changes = heard(navigation.board_changed)
    navigation.show_board(True)
    navigation.show_board(True)
    assert (save.call_count, len(changes)) == (1, 1)
    navigation.show_tab(Tab.NOTES)
    assert (navigation.shows_board, save.call_count) == (False, 1)
    navigation.show_board(True)
    navigation.show_story(True)
    assert (navigation.shows_board, navigation.shows_story, save.call_count) == (False, True, 3)
    rolls = heard(navigation.roll_requested)
    navigation.open_roll_tab(4, None)
    assert (navigation.tab, rolls) == (Tab.ROLL, [(4, None)])


def test_a_page_and_a_card_replace_each_other():
    navigation = Navigation(None, Mock())
    navigation.show_card("a")
    navigation.show_page("Title", "")
    assert (navigation.card, navigation.shows_page) == ("", True)
    navigation.show_card("b")
    assert (navigation.card, navigation.shows_page) == ("b", False)


def test_only_a_change_is_announced_and_only_a_new_turn_as_one(session):
    changes, notices, saves = heard(session.changed), heard(session.noticed), heard(session.saving_edits)
    session.do("add Ann", initiator="me")
    session.do("get names")
    session.do("add Bo", amend=True)
    assert (changes, len(saves)) == ([(Change.CHRONICLE, "me"), (Change.CHRONICLE, None)], 2)
    refusal = session.do("remove Nobody")
    assert (notices, len(changes)) == ([Notice(refusal.text, True)], 2)
    assert session.do("start").ok
    assert changes[-1].what == Change.CHRONICLE | Change.TURN
    for travel in (session.undo, session.redo, session.redo):
        travel()
    assert [notice.refusal for notice in notices[1:]] == [False, False, True]


def test_the_last_ten_rolls_are_kept_newest_first(session, monkeypatch):
    monkeypatch.setattr(session.table, "do", lambda *_: CommandResult(True, "", rolls=tuple(range(11))))
    session.do("roll")
    assert list(session.recent_rolls) == list(range(10, 0, -1))


def test_a_move_to_another_file_is_the_one_message_of_an_undo(session, monkeypatch):
    monkeypatch.setattr(session.table, "do", lambda *_: CommandResult(True, "Undone.", relocation="Moved."))
    notices = heard(session.noticed)
    session.undo()
    assert (notices, session.settings.recent) == ([Notice("Moved.", True)], [session.table.path])


@pytest.mark.parametrize(("ok", "problems", "stays"), [(True, [], False), (True, ["x"], True), (False, [], True)])
def test_a_report_with_problems_stays_on_screen(session, ok, problems, stays):
    changes, notices = heard(session.changed), heard(session.noticed)
    assert session.report(CommandResult(ok, "Words", {"problems": problems})) == ok
    assert (notices, len(changes)) == ([Notice("Words", stays)], ok)


def test_a_backup_follows_the_end_of_a_fight_in_the_same_chronicle_only():
    scheduler, table = BackupScheduler(None), Mock()
    scheduler.watch(table)
    scheduler.note(True)
    scheduler.watch(table)
    for fighting in (False, True, True):
        scheduler.note(fighting)
    table.backup_job.assert_not_called()
    for fighting in (False, False, True):
        scheduler.note(fighting)
    scheduler.release()
    for fighting in (False, True, False):
        scheduler.note(fighting)
    table.backup_job.assert_called_once_with("after a fight")
    table.backup_job.return_value.assert_called_once_with()
