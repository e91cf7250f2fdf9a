"""Characters exported by Nightscreen, with the effects on them and the cards that these need."""

from typing import Any

from core.engine.play import Play
from core.exporting import checking, documents
from core.importing.arrival import Found
from core.model.errors import BadInput
from core.model.records import Effect, OwnCard


def _entries(document: dict[str, Any], name: str) -> list[dict[str, Any]]:
    found = document.get(name, [])
    if not isinstance(found, list) or not all(isinstance(one, dict) for one in found):
        raise BadInput(f"The file's “{name}” must be a list of records.")
    return found


def read_export(document: dict[str, Any], play: Play) -> Found:
    characters = tuple(documents.read_characters(document, play.rules))
    hosts, effects = [one.get("id") for one in _entries(document, "characters")], []
    for data in _entries(document, "effects"):
        effect = checking.record(Effect, data, play.rules)
        if effect.host not in hosts:
            raise BadInput(f"The effect “{effect.name[:40]}” is on nobody in the file.")
        effects.append(effect.but(host=hosts.index(effect.host)))
    cards = [{"id": 0, "card": entry.get("id"), "entry": entry} for entry in _entries(document, "cards")]
    own = tuple(checking.record(OwnCard, card, play.rules) for card in cards)
    return Found("a Nightscreen export", characters, tuple(effects), own)
