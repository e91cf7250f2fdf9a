"""The shared controls, each on its own."""

import re
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from driver import LEFT, PLAIN, click, named, press, settle, shown, write
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, QRect, QSize, Qt, QUrl
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from core.chronicle import CommandResult
from core.commands import EffectDuration, RenameScene
from core.search.documents import Passage
from core.views import Block, MenuEntry, Span
from core.views.board_tiles import BoardTile
from core.views.card_pools import CardPool
from core.views.effects import Chip
from core.views.numbers import PartView
from core.views.reference import CardView, ShelfEntry
from gui import theme
from gui.state.settings import SHORTCUTS, Key, Settings
from gui.theme import icons
from gui.widgets import actions, cards, chips, dragging, file_dialogs, keyboard, text
from gui.widgets.browser import Browser, write_line
from gui.widgets.card_browser import CardBrowser
from gui.widgets.choosers import Picker, Stepper, Switch, Tabs
from gui.widgets.controls import Button, ButtonGroup, Field, Menu
from gui.widgets.game_menu import add_moves
from gui.widgets.layout import Flow, clear, column, row
from gui.widgets.name_popover import NamePopover
from gui.widgets.params import ParamForm
from gui.widgets.parts import Parts
from gui.widgets.popover import Popover, float_near, on_screen
from gui.widgets.saved_text import WritingField
from gui.widgets.split import Split
from gui.widgets.timer_picker import TimerPicker
from gui.widgets.toast import Toast

pytestmark = pytest.mark.usefixtures("started")
LENGTH = Key("length", 300)


@pytest.fixture(autouse=True)
def usual_look():
    theme.use("Dark", 100)
    yield
    theme.use("Dark", 100)


@pytest.fixture
def host(qtbot):
    qtbot.addWidget(made := QWidget())
    made.setFixedSize(800, 600)
    made.setLayout(column(None))
    with qtbot.waitActive(made):
        made.show()
        made.activateWindow()
    return made


def put(host, widget):
    host.layout().insertWidget(0, widget)
    settle()
    return widget


def heard(signal):
    signal.connect(lambda *values: calls.append(values))
    calls = []
    return calls


def sized(width, height, parent=None):
    class Sized(QWidget):
        def sizeHint(self):
            return QSize(width, height)

    return Sized(parent)


@pytest.mark.parametrize(
    ("action", "free", "taken"),
    [
        ("next", "F1 F35 Space Shift+Space Ctrl+G Alt+G Meta+G", "G Shift+G Tab Ctrl+A Ctrl+C Ctrl+X Ctrl+V F2,F3 Wat"),
        ("tracker hit", "G É", "3 F2 Ctrl+G GG"),
    ],
)
def test_keys_that_typing_needs_are_not_free(action, free, taken):
    assert [keys for keys in f"{free} {taken}".split() if actions.is_free(action, keys)] == free.split()


def test_chosen_keys_replace_the_usual_ones_and_faulty_ones_are_passed_over(host):
    Settings().set(SHORTCUTS, {"a": "F3", "c": "", "d": 5, "e": "G"})
    usual = {"a": ("F2", "F9"), "b": ("F3", "F4"), "c": ("F5",), "d": ("F6",), "e": ("F7",), "tracker f": ("G",)}
    made = [actions.Action(name, name, Mock(), one, more_keys=tuple(more)) for name, (one, *more) in usual.items()]
    bound = actions.bind(made, host)
    assert [one.all_keys for one in made] == [["F3"], ["F4"], [], ["F6"], ["F7"], ["G"]]
    assert (bound[-1].shortcuts(), bound[0].autoRepeat()) == ([], False)
    assert [actions.keys_of(host, name) for name in "bcz"] == ["F4", "", ""]
    made[0].enabled = lambda: False
    press("F3", "F4")
    assert [one.run.call_count for one in made[:2]] == [0, 1]


@pytest.mark.parametrize(
    ("platform", "key", "code", "letter"),
    [
        ("linux", "É", 38, "É"),
        ("linux", "Ф", 38, "A"),
        ("linux", "Ф", 34, "Ф"),
        ("darwin", "Ф", 46, "M"),
        ("win32", "Ф", 65, "A"),
        ("win32", "Ф", 90, "Z"),
        ("win32", "Ф", 64, "Ф"),
        ("win32", "Ф", 91, "Ф"),
    ],
)
def test_a_key_of_another_script_gives_its_latin_letter(monkeypatch, platform, key, code, letter):
    monkeypatch.setattr(keyboard, "sys", SimpleNamespace(platform=platform))
    codes = (code, 0) if platform == "linux" else (0, code)
    assert keyboard.letter_of(QKeyEvent(QEvent.Type.KeyPress, ord(key), PLAIN, *codes, 0)) == letter


def test_a_mac_calls_delete_backspace(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert keyboard.with_native_keys("Del or Delta") == f"{keyboard.native_keys('Backspace')} or Delta"


def test_a_field_keeps_what_is_being_typed_and_hands_it_over_once(host):
    field = put(host, Field("Name"))
    click(field)
    field.show_text("a")
    assert (field.cursorPosition(), field.take_edit()) == (0, None)
    write("b")
    field.show_text("c")
    assert (field.take_edit(), field.take_edit()) == ("ba", None)
    write("b")
    press("Esc")
    field.show_text("c")
    assert (field.hasFocus(), field.text()) == (False, "c")


def test_space_undo_and_redo_reach_the_window_only_from_an_untouched_field(host):
    run, field = Mock(), put(host, Field("Name"))
    actions.bind([actions.Action("a", "a", run, "Space", more_keys=("Ctrl+Z", "Ctrl+Shift+Z"))], host)
    click(field)
    press("Space", "Ctrl+Z", "Ctrl+Shift+Z")
    assert run.call_count == 3
    write("a b")
    assert field.text() == "a b"
    press("Ctrl+Z")
    assert run.call_count == 3


@pytest.mark.parametrize(("typed", "value"), [("7", 7), ("10", 9), ("-4", -3), ("−2", -2), ("x", 5)])
def test_a_stepper_reads_what_is_typed_before_it_is_entered(typed, value):
    stepper = Stepper("Size", 5, -3, 9)
    stepper.field.setText(typed)
    stepper.field.setModified(True)
    assert stepper.value == value


def test_a_stepper_shows_any_stored_value_silently_and_steps_within_its_range():
    stepper = Stepper("Size", 5, 1, 9)
    changes = heard(stepper.changed)
    for stored, button in ((20, stepper.less), (-5, stepper.more)):
        stepper.show_value(stored)
        assert stepper.value == stored
        button.click()
    stepper.show_value(1, unknown=True)
    assert (changes, stepper.field.text()) == ([(9,), (1,)], "?")


def test_a_picker_falls_back_on_its_first_choice_silently():
    picker = Picker("Kind", [(1, "a"), (2, "b")], 2)
    picks = heard(picker.picked)
    assert picker.currentData() == 2
    picker.offer([(3, "c"), (4, "d")], 2)
    assert (picker.currentData(), picker.count(), picks) == (3, 2, [])


def test_one_button_of_a_group_stays_checked():
    group = ButtonGroup([("a", "A"), ("b", "B")], "a")
    for _ in range(2):
        group.buttons["b"].click()
        assert [one.isChecked() for one in group.buttons.values()] == [False, True]
    group.offer([("b", "B"), ("c", "C")])
    assert ([one.isChecked() for one in group.buttons.values()], group.layout().count()) == ([True, False], 2)


def test_tabs_are_chosen_once_by_the_left_button_or_a_key(host):
    tabs = put(host, Tabs([("a", "A"), ("b", "B")], "none"))
    chosen = heard(tabs.chosen)
    assert not tabs.isTabVisible(tabs.currentIndex())
    QTest.mouseClick(tabs, Qt.MouseButton.RightButton, pos=tabs.tabRect(1).center())
    QTest.mouseClick(tabs, LEFT, pos=QPoint(700, 5))
    click((tabs, tabs.tabRect(0).center()))
    tabs.setFocus()
    press("Right", "Space", "Enter")
    assert (chosen, tabs.count()) == ([("a",), ("b",), ("b",), ("b",)], 2)


def test_a_button_takes_both_enter_keys_but_no_focus_from_a_click(host):
    button, field = put(host, Button("+", run := Mock(), hint="More")), put(host, Field("Name"))
    field.setFocus()
    click(button)
    assert (button.hasFocus(), button.accessibleName()) == (False, "More")
    button.setFocus()
    press("Enter", "Return")
    assert run.call_count == 3


def test_moves_become_entries_submenus_and_lines_to_read(host):
    menu, session = Menu(host), Mock()
    add_moves(menu, session, [MenuEntry("R&D\tx"), MenuEntry("More", submenu=[MenuEntry("Go", "next")])])
    menu.add("Off", Mock(), False, "K")
    line, more, off = menu.actions()
    more.menu().actions()[0].trigger()
    session.do.assert_called_once_with("next")
    assert (line.text(), line.isEnabled(), line.isCheckable()) == ("R&&D x", False, False)
    assert (off.text(), off.isCheckable(), off.isChecked()) == ("Off\tK", True, False)


def param(labels=(), switch=False):
    choices = [SimpleNamespace(id=str(number), label=label) for number, label in enumerate(labels)]
    fields = {"name": "p", "label": "P", "default": "1" if labels else 0, "min": 0, "max": 2}
    return SimpleNamespace(**fields, choices=choices, switch=switch, number=lambda values: values["p"])


@pytest.mark.parametrize(
    ("labels", "compact", "kind"),
    [
        ("abcdef", False, ButtonGroup),
        ("abcdefg", False, Picker),
        ("ab", True, Picker),
        (["a", "b" * 28 + " (aside)"], False, ButtonGroup),
        (["a", "b" * 29], False, Picker),
    ],
)
def test_a_few_short_choices_are_buttons_and_others_a_list(labels, compact, kind):
    form = ParamForm([param(labels)], {}, compact)
    control, changes = form.controls["p"], heard(form.changed)
    assert (type(control), form.values) == (kind, {"p": "1"})
    assert (control.currentData() if kind is Picker else control.value) == "1"
    QTest.keyClick(control if kind is Picker else control.buttons["0"], "a" if kind is Picker else Qt.Key.Key_Return)
    assert (form.values, len(changes)) == ({"p": "0"}, 1)


def test_a_switch_gives_a_number_and_a_number_keeps_its_range():
    given = {"p": 1}
    switch, number = ParamForm([param(switch=True)], given), ParamForm([param()], given)
    switch.controls["p"].click()
    number.controls["p"].step(5)
    assert (repr(switch.values["p"]), number.values, given) == ("0", {"p": 2}, {"p": 1})


def test_a_timer_is_set_only_once_touched_and_asks_for_what_its_unit_needs(session):
    session.do("add Ann")
    session.do("add Bo")
    untouched = TimerPicker(session)
    session.selection.select([bo := untouched.who.itemData(1)])
    assert untouched.lasts is None
    picker, asked = TimerPicker(session, "2 turns left"), {}
    changes = heard(picker.changed)
    for index in range(picker.unit.count()):
        picker.unit.setCurrentIndex(index)
        picker.unit.picked.emit()
        asked[picker.lasts and picker.lasts.unit] = not picker.amount.isHidden(), not picker.who.isHidden()
    assert asked == {
        **dict.fromkeys((None, "always", "round", "fight", "scene"), (False, False)),
        **dict.fromkeys(("turns", "minutes", "hours", "days"), (True, False)),
        **dict.fromkeys(("start-of", "end-of"), (False, True)),
    }
    assert picker.lasts == EffectDuration("end-of", 3, bo)
    picker.amount.step(-9)
    picker.who.picked.emit()
    assert (picker.lasts.amount, len(changes)) == (1, 13)


@pytest.mark.parametrize(
    ("change", "notches", "sent"),
    [
        ({}, 5, [3]),
        ({}, -5, [1]),
        ({"stacks": 1}, -1, []),
        ({"stacks": 3}, 1, []),
        ({"stacks": 1, "most_stacks": 2}, 1, [2]),
    ],
)
def test_the_wheel_keeps_stacks_between_one_and_the_most(host, monkeypatch, change, notches, sent):
    for name in ("focusWidget", "widgetAt"):
        monkeypatch.setattr(QApplication, name, lambda *_: host)
    chip, session = Chip("A", "personal", effects=(1,), stacks=2, most_stacks=3), Mock()
    buttons, phase = Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, 120 * notches), buttons, PLAIN, phase, False)
    wheel = chips.StackWheel(session)
    assert wheel.turn(chip._replace(**change), event)
    assert not wheel.turn(chip._replace(most_stacks=1), event)
    assert not wheel.turn(chip._replace(style="reached", effects=()), event)
    assert [call.args[0].stacks for call in session.do.call_args_list] == sent


def test_a_chip_hints_at_what_it_can_do():
    plain = Chip("A", "note")
    hints = [chips.hint(one) for one in (plain, plain._replace(card="c"), plain._replace(counter="c"))]
    assert hints == ["A", "A\nClick to change.", "A\nClick to change."]
    ending = Chip("A", "personal", effects=(1,))
    assert "× to end" in chips.hint(ending)
    assert chips.width(ending) > chips.width(Chip("A", "state"))


def test_a_drag_needs_the_left_button_and_the_full_distance_and_carries_everything():
    def left(start, by, buttons=LEFT):
        at = QPointF(QApplication.startDragDistance() + by, 0)
        return dragging.has_left(start, QMouseEvent(QEvent.Type.MouseMove, at, at, LEFT, buttons, PLAIN))

    assert left(QPoint(), 0)
    assert not any([left(QPoint(), -1), left(None, 9), left(QPoint(), 9, Qt.MouseButton.RightButton)])
    payload = dragging.DragPayload("c", (1,), (2,), 3, 4, "x", 0, True)
    assert dragging.payload_of(Mock(mimeData=payload.packed)) == payload
    assert dragging.payload_of(Mock(mimeData=QMimeData)) is None


def test_a_dragged_button_starts_one_drag_and_is_not_clicked(host, monkeypatch):
    monkeypatch.setattr(dragging, "start", start := Mock())
    button = put(host, Button("Ice", run := Mock()))
    dragging.DragHandle(button, dragging.DragPayload("c"), "Ice")
    QTest.mousePress(button, LEFT, pos=QPoint(5, 5))
    for x in (50, 90):
        QTest.mouseMove(button, QPoint(x, 5))
    QTest.mouseRelease(button, LEFT, pos=QPoint(90, 5))
    assert (start.call_count, run.call_count) == (1, 0)


@pytest.mark.parametrize(("width", "height"), [(158, 30), (157, 44), (104, 44), (103, 68), (10, 68)])
def test_a_flow_wraps_only_when_it_must(host, width, height):
    widgets = [sized(50, tall, host) for tall in (30, 20, 10)]
    for widget in widgets:
        widget.show()
    flow = Flow(*widgets)
    assert flow.heightForWidth(width) == height
    flow.setGeometry(QRect(7, 9, width, height))
    assert widgets[0].geometry() == QRect(7, 9, min(50, width), 30)
    flow.takeAt(0)
    flow.takeAt(0)
    assert (flow.heightForWidth(width), flow.itemAt(1), flow.itemAt(-1), flow.takeAt(1)) == (10, None, None, None)


def test_clearing_a_layout_clears_those_inside_it(host):
    host.layout().addLayout(row(Button("A"), column(Button("B"))))
    clear(host.layout())
    settle()
    assert host.findChildren(Button) == []


@pytest.mark.parametrize(
    ("corner", "place"),
    [((50, 479), (50, 494)), ((50, 480), (50, 374)), ((790, 0), (594, 15)), ((-40, -90), (6, 6))],
)
def test_a_popover_floats_below_or_above_and_inside_the_window(host, corner, place):
    widget = sized(200, 100, host)
    widget.resize(200, 1)
    float_near(widget, on_screen(host, QRect(*corner, 10, 10)))
    assert widget.geometry() == QRect(*place, 200, 100)


class Sticky(Popover):
    sticky = True


def opened(kind, session, host):
    popover = kind(session, host, "Title")
    popover.open_at(on_screen(host, QRect(0, 0, 1, 1)))
    return popover


@pytest.mark.parametrize("cause", ["escape", "click", "change", "another"])
def test_a_popover_closes_easily_unless_it_is_sticky(session, host, cause):
    sticky, plain = opened(Sticky, session, host), opened(Popover, session, host)
    plain.refresh = Mock()
    plain.do("add Ann")
    plain.do("remove Nobody")
    plain.finish("remove Nobody")
    click(plain.title)
    assert (shown(host, Popover), plain.refresh.call_count) in (([sticky, plain], 1), ([plain, sticky], 1))
    {
        "escape": lambda: press("Esc"),
        "click": lambda: click((host, QPoint(700, 500))),
        "change": lambda: session.do("add Bo"),
        "another": lambda: Popover(session, host, "Other"),
    }[cause]()
    assert shown(host, Popover) == [sticky]
    second = opened(Sticky, session, host)
    assert shown(host, Popover) == [second]


def test_a_refusal_that_can_be_forced_closes_the_popover(session, host, monkeypatch):
    monkeypatch.setattr(session.table, "do", lambda *_: CommandResult(False, "No.", forceable=True))
    opened(Popover, session, host).finish("next")
    assert shown(host, Popover) == []


def test_a_name_is_typed_over_the_old_one(session, host):
    NamePopover(session, host, "Name", "Old", lambda name: RenameScene(name=name)).ask(on_screen(host))
    write("New\n")
    assert (session.heading.scene, shown(host, Popover)) == ("New", [])


def test_writing_is_saved_for_its_own_subject_or_kept_until_it_can_be(session, host, monkeypatch):
    field = put(host, WritingField(session, "Name"))
    field.turn_to("a", "", lambda name: f"add {name}")
    click(field)
    write("Ann")
    field.turn_to("b", "", lambda name: f"remove {name}")
    assert (session.table.do("get names").data["value"], field.text()) == (["Ann"], "")
    write("Bo\n")
    notices = heard(session.noticed)
    session.save_edits()
    assert (session.kept_text.get("b"), field.property("unsaved"), notices) == ("Bo", True, [])
    field.turn_to("c", "Other", str)
    assert (field.text(), field.property("unsaved"), field.toolTip()) == ("Other", False, "")
    field.turn_to("b", "Stored", lambda name: f"add {name}")
    assert (field.text(), "Not in the chronicle" in field.toolTip()) == ("Bo", True)
    session.save_edits()
    assert (session.kept_text.get("b"), field.property("unsaved")) == (None, False)
    field.setText("x" * 40_000)
    assert len(field.text()) == 40_000


def test_parts_switch_link_and_ask_for_the_right_character(host):
    parts = put(host, Parts(session := Mock()))
    flips = heard(parts.flipped)
    ice, guess = PartView("Ice", "-2", card="ice", key="k", on=False), PartView("Size", "5", ask="size", owner=8)
    parts.show_parts(1, (ice, guess, PartView("Wits", "?", ask="wits", is_unknown=True)))
    (switch,) = shown(parts, Switch)
    assert not switch.isChecked()
    click(switch)
    parts.grab()
    for point in (QPoint(26, 8), QPoint(400, 8), QPoint(4, 28)):
        click((parts, point))
    session.navigation.show_card.assert_called_once_with("ice")
    parts.focus_unknown()
    write("\n3\n")
    click(shown(parts, Field)[0])
    write("4\n")
    sent = [(call.args[0].who, dict(call.args[0].entries)) for call in session.do.call_args_list]
    assert (flips, sent) == ([("k",)], [((1,), {"wits": "3"}), ((8,), {"size": "4"})])
    parts.show_parts(2, (ice, guess))
    assert [field.text() for field in shown(parts, Field)] == [""]
    parts.show_parts(None, (ice, guess))
    assert shown(parts, Field) == []
    fixed = put(host, Parts(session, switchable=False))
    fixed.show_parts(1, (ice,))
    assert shown(fixed, Switch) == []


@pytest.mark.parametrize(
    ("stored", "zoom", "length"), [(1, 100, 1), (0, 100, 300), (10_000, 100, 300), (300, 200, 440), (310, 200, 620)]
)
def test_a_split_scales_its_length_and_a_usual_one_leaves_room(host, stored, zoom, length):
    theme.use("Dark", zoom)
    Settings().set(LENGTH, stored)
    split = put(host, Split(Qt.Orientation.Horizontal, QWidget(), QWidget(), Settings(), LENGTH, 0))
    assert split.sizes()[0] == length
    split.moveSplitter(200, 1)
    assert Settings().get(LENGTH) == 200 * 100 // zoom
    split.reset()
    assert Settings().get(LENGTH) == 300


def test_a_message_offers_only_its_own_action_and_gives_time_to_read(host):
    toast = Toast(host)
    toast.say("No.", True, anyway := Mock(), "Restore")
    assert toast.property("look") == "refusal"
    click(named(toast, "Restore"))
    assert (anyway.call_count, toast.isVisible()) == (1, False)
    toast.say("a")
    short = toast._fade.interval()
    toast.say("word " * 300)
    assert (toast.force.isVisible(), toast.property("look"), len(toast.words.text())) == (False, "popover", 1000)
    assert (toast.width(), toast.x(), toast.geometry().bottom()) == (720, 0, 585)
    assert 3000 < short < toast._fade.interval()


def test_a_cancelled_dialog_gives_nothing_and_replacing_is_confirmed(monkeypatch, tmp_path):
    for name in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, name, Mock(return_value=("", "")))
    asked = None, "", tmp_path, ""
    assert file_dialogs.file_to_open(*asked) is file_dialogs.file_to_save(*asked) is None
    file_dialogs.file_to_save(*asked, may_replace=False)
    assert [bool(call.args[-1]) for call in QFileDialog.getSaveFileName.call_args_list] == [False, True]


@pytest.mark.parametrize("name", ["missing", "../icons/moon"])
def test_an_icon_that_is_not_bundled_is_the_fallback(name):
    one, fallback, moon = (icons.pixmap(each, "red", 16).toImage() for each in (name, icons.FALLBACK, "moon"))
    assert one == fallback != moon


def test_users_text_is_escaped_and_a_log_line_stays_one_block():
    assert (text.tip_text("<a>\nb"), text.tip_text("")) == ("<qt>&lt;a&gt;<br>b</qt>", "")
    line = Span("<i>"), Span("<i>", True), Span("<i>", card='é"')
    assert text.markup(line).count("&lt;i&gt;") == 3
    browser = Browser("Log", show := Mock())
    write_line(browser.textCursor(), (Span("a\nb\rc\u2029d\ufdd0e\ufdd1f"), line[2]), "red")
    assert browser.toPlainText() == "a b c d e f<i>"
    address = browser.textCursor().charFormat().anchorHref()
    browser.anchorClicked.emit(QUrl(address))
    label = text.LinkLabel("", show)
    label.linkActivated.emit(address)
    assert [call.args for call in show.call_args_list] == [('é"',)] * 2


def block(title, *lines, folded=False):
    return Block(title, [], [(Span(line),) for line in lines], folded=folded)


def card(*blocks, **fields):
    page = SimpleNamespace(subtitle=(Span("Sub"),), summary=(Span("Summary"),), blocks=blocks)
    return CardView(**dict.fromkeys(CardView._fields, "") | {"page": page} | fields)


def words(html):
    return [piece for piece in re.split("<[^>]+>", html) if piece.strip()]


def test_a_card_shows_the_storytellers_additions_and_marks_only_the_answers():
    view = card(block("A", "x  y", "z"), block("B", "x y"), note="Mine", book_page="12", book_text="<1>\n2", game="G")
    html = cards.card(view._replace(in_play="On Ann"), [Passage("A", "x y"), Passage("A", "z")])
    assert words(html)[:8] == [
        "Sub · G · ",
        "On Ann",
        "Summary",
        "p. 12 · Mine",
        "A",
        f"{cards.ANSWER_MARK}x  y",
        "z",
        "B",
    ]
    assert (words(html)[-2:], html.count(theme.colors.answer)) == (["&lt;1&gt;", "2"], 2)


@pytest.mark.parametrize(("cells", "longest"), [(1, 36), (2, 18)])
def test_short_values_are_aligned_right_and_long_ones_left(cells, longest):
    for length, side in ((longest, "right"), (longest + 1, "left")):
        table = Block("", [((Span("Label"),), *[(Span("x" * length),)] * cells)], [])
        assert set(re.findall(' align="(\\w+)"', cards.card(card(table)))) == {side}


def test_a_browser_scrolls_to_its_answer_keeps_its_place_and_folds_rulings(host):
    browser = put(host, CardBrowser("Card", Mock()))
    browser.setFixedHeight(400)
    settle()
    bar, pools = browser.verticalScrollBar(), heard(browser.pool_clicked)
    view = card(block("A", *(f"line {n}." for n in range(90))), block("Rulings", "Secret", folded=True))
    browser.show_card(view, (Passage("A", "line 2."),))
    assert (bar.value(), bar.isEnabled(), "Secret" in browser.toPlainText()) == (0, True, False)
    browser.show_card(view, (Passage("A", "line 40."),))
    assert (place := bar.value()) > 0
    offered = CardPool("line 1.", "absent", "No", 1), CardPool("line 1.", "line", "Roll", 1)
    browser.refresh_card(view, offered)
    assert (bar.value(), re.findall("pool:.", browser.toHtml())) == (place, ["pool:1"])
    browser.anchorClicked.emit(QUrl("pool:1"))
    browser.anchorClicked.emit(QUrl(cards.UNFOLD_LINK))
    assert (pools, bar.value(), "Secret" in browser.toPlainText()) == ([(offered[1],)], bar.maximum(), True)
    browser.anchorClicked.emit(QUrl(cards.UNFOLD_LINK))
    assert ("▸ Rulings (1)" in browser.toPlainText(), "Secret" in browser.toPlainText()) == (True, False)
    browser.show_card(view, (Passage("Rulings", "Secret", folded=True),))
    assert "Secret" in browser.toPlainText()
    browser.show_card(view)
    assert (bar.value(), "Secret" in browser.toPlainText()) == (0, False)


def test_a_tile_links_to_its_folded_block_unless_that_is_all_it_has():
    folded = block("Rulings", "Secret", folded=True)
    tile = BoardTile("", "", "c", (Span("Summary"),), [block("A", "x"), folded], note="Mine")
    assert words(cards.tile(tile)) == ["Summary", "Mine", "A", "x", "Rulings"]
    assert words(cards.tile(BoardTile("", "", "c", (), [folded]))) == ["RULINGS", "Secret"]


def test_a_shelf_reads_down_two_columns():
    assert words(cards.shelf([ShelfEntry(name, name, "", "H", "") for name in "abc"])) == ["H", "a", "c", "b"]
    assert "Nothing here yet" in cards.shelf([])


@pytest.mark.parametrize(("answer", "lines"), [(0, range(12)), (5, range(4, 17))])
def test_a_note_is_shown_from_the_line_before_its_answer(answer, lines):
    note = SimpleNamespace(text="\n".join(f"n{n}." for n in range(30)))
    html = cards.note(SimpleNamespace(marked=[Passage("", f"n{answer}.")], note=note, origin=""))
    assert re.findall(r"n(\d+)\.", html) == [str(n) for n in lines]


def test_results_are_called_guesses_only_if_none_answers():
    guess = SimpleNamespace(name="N", card="c", origin="O", summary="Summary", answer=())
    answer = SimpleNamespace(**vars(guess) | {"answer": [Passage("", "Answer")]})
    assert words(cards.results([])) == ["Try other words, or browse a shelf."]
    assert words(cards.results([guess]))[0] == "These come nearest:"
    assert words(cards.results([answer, guess])) == ["N", "· O", "Answer", "N", "· O", "Summary"]
