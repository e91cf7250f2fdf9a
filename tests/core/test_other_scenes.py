"""What belongs to one scene cannot be reached by its id from another."""

from core import commands as c
from core.model.records import Prompt, Zone


def test_ids_from_another_scene_are_refused(table):
    for line in ("add Ann pc", "add Bo", "zone Roof", "start"):
        assert table.do(line).ok
    bo, (roof,), (question,) = table.now.combatants[1].id, table.now.all(Zone), table.now.all(Prompt)
    assert table.do("new scene Docks").ok and table.do("add Cy").ok
    for command, words in [
        (c.Init(bo, 5), "Bo is not part of this scene."),
        (c.Improvise("Smoke", (bo,)), "Bo is not part of this scene."),
        (c.Move(("Cy",), roof.id), "Roof is not part of this scene."),
        (c.Answer((question.id,), "7"), "Initiative is waiting in another scene. Go there to answer it."),
    ]:
        reply = table.do(command)
        assert (reply.ok, reply.text) == (False, words)
