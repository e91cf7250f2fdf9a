from driver import click, fill, named, pick, shown
from PySide6.QtWidgets import QLineEdit


def dice(panel):
    return int(panel.total.text().split()[0])


def test_switching_a_part_off_changes_the_pool_and_its_chance(fight):
    panel = fight.tab("Roll")
    assert panel.who.currentText() == "Mara Voss"
    before, chance = dice(panel), panel.chance.text()
    click(named(panel, "Count Wounds"))
    assert dice(panel) == before + 1
    assert panel.chance.text() != chance


def test_real_dice_are_counted(fight):
    panel = fight.tab("Roll")
    fill(panel.result, "3\n")
    assert "3 successes" in panel.outcome.text()
    assert panel.result.text() == ""


def test_a_result_that_is_no_roll_is_refused_and_stays_to_be_mended(fight):
    panel = fight.tab("Roll")
    fill(panel.result, "many\n")
    assert "many" in fight.message
    assert panel.result.text() == "many"
    assert not fight.header.undo.isEnabled()


def test_the_bare_roller_rolls_for_nobody(fight):
    panel = fight.tab("Roll")
    pick(panel.who, "Just dice")
    click(panel.fewer)
    assert panel.total.text() == "4 dice"
    assert "76%" in panel.chance.text()
    click(panel.go)
    assert "4 dice" in panel.outcome.text()


def test_a_pool_on_paper_is_not_guessed(fight):
    click(fight.spot("Jun"))
    panel = fight.tab("Roll")
    assert panel.who.currentText() == "Jun"
    assert [field.placeholderText() for field in shown(panel.parts, QLineEdit)] == ["?", "?"]
    assert "%" not in panel.chance.text()


def test_real_dice_reach_the_log(fight):
    fill(fight.tab("Roll").result, "3\n")
    assert "3 successes" in fight.story.splitlines()[0]


def test_a_bare_roll_reaches_the_log(fight):
    panel = fight.tab("Roll")
    pick(panel.who, "Just dice")
    click(panel.go)
    assert "5 dice" in fight.story.splitlines()[0]
