import pytest
from driver import Fight, click, named, settle, shown, write
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QSlider, QTabBar

from core.samples import create_sample
from gui.widgets.choosers import Stepper

Phase = Qt.ScrollPhase


def scroll(widget, angle, phase=Phase.NoScrollPhase, point=None):
    at = QPointF(point or widget.rect().center())
    buttons, keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    event = QWheelEvent(at, widget.mapToGlobal(at), QPoint(), QPoint(0, angle), buttons, keys, phase, False)
    QApplication.sendEvent(widget, event)
    settle()
    return event


@pytest.fixture
def refinery(launch, tmp_path):
    create_sample(tmp_path / "Sample.chronicle", "ap").close()
    return Fight(launch(tmp_path / "Sample.chronicle"))


def test_a_swipe_of_one_notch_is_one_step(fight):
    click(fight.tracker.add_bar.cast)
    count = fight.popover.count
    count.show_value(6)
    click(count.field)
    scroll(count, 0, Phase.ScrollBegin)
    for _ in range(30):
        scroll(count, 4, Phase.ScrollUpdate)
    for _ in range(10):
        scroll(count, 120, Phase.ScrollMomentum)
    scroll(count, 0, Phase.ScrollEnd)
    assert count.value == 7
    scroll(count, -240)
    assert count.value == 5


def test_the_rest_of_one_swipe_does_not_join_the_next(fight):
    click(fight.tracker.add_bar.cast)
    count = fight.popover.count
    click(count.field)
    for _ in range(2):
        scroll(count, 0, Phase.ScrollBegin)
        scroll(count, 100, Phase.ScrollUpdate)
        scroll(count, 0, Phase.ScrollEnd)
    assert count.value == 1


def test_no_control_without_the_focus_takes_the_wheel(fight):
    for tab in (*fight.side.tabs.names, "Sheet"):
        fight.tab(tab)
        for kind in (Stepper, QComboBox, QAbstractSpinBox, QSlider, QTabBar):
            taking = [control for control in shown(fight.window, kind) if scroll(control, 120).isAccepted()]
            assert not taking
    click(fight.tracker.add_bar.cast)
    scroll(fight.popover.count, 120)
    assert fight.popover.count.value == 1


def test_scrolling_over_chips_leaves_their_stacks(refinery):
    click(refinery.spot("Oskar"))
    position = refinery.session.table.position
    viewport, point = refinery.spot("Oskar", "chip")
    for angle in (120, -240):
        scroll(viewport, angle, point=point)
        scroll(named(refinery.place("Pump room"), "Blinded ×2"), angle)
        assert refinery.session.table.position == position


def test_the_wheel_changes_the_stacks_of_a_chip_that_has_the_focus(refinery):
    chip = named(refinery.place("Pump room"), "Blinded ×2")
    chip.setFocus()
    scroll(chip, 120)
    assert refinery.chips("Pump room") == ["Blinded ×3"]


def test_part_of_a_notch_downwards_is_no_step(fight):
    click(fight.tracker.add_bar.cast)
    count = fight.popover.count
    count.show_value(6)
    click(count.field)
    scroll(count, -119)
    assert count.value == 6
    scroll(count, -1)
    assert count.value == 5


def test_scrolling_clears_a_typed_digit(empty):
    empty.given("add Bo stamina=5")
    click(empty.spot("Bo"))
    write("2")
    scroll(empty.tracker.view.viewport(), -120)
    write("4l")
    assert empty.wounds("Bo") == "LLLL"
