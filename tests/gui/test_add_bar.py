from functools import partial

from driver import Fight, click, drag, write


def test_from_an_empty_home_to_five_players_against_four_thugs(window):
    fight = Fight(window)
    gestures = [
        lambda: click(window.welcome.new["cofd"]),
        *(partial(write, f"{name}\n") for name in ("Ana", "Bo", "Cy", "Di", "Ed")),
        lambda: click(fight.tracker.add_bar.cast),
        lambda: write("thug x4\n"),
        lambda: click(fight.header.next),
    ]
    for gesture in gestures:
        gesture()
    assert len(gestures) == 9
    assert fight.session.heading.fighting
    assert fight.popover is None
    assert sum(row.pc for row in fight.rows) == 5
    assert [len(member.boxes) for member in fight.row("Thug ×4").members] == [8] * 4


def test_a_made_up_name_is_offered_and_added(empty):
    bar = empty.tracker.add_bar
    click(bar.invent)
    name = bar.name.text()
    write("\n")
    assert len(name.split()) == 2
    assert [(row.name, row.pc) for row in empty.rows] == [(name, False)]


def test_the_room_under_the_tracker_takes_a_drop_from_the_cast(empty):
    click(empty.tracker.add_bar.cast)
    view = empty.popover.list
    drag((view.viewport(), view.visualItemRect(view.item(0)).center()), empty.log.viewport())
    assert empty.names == ["Thug"]
