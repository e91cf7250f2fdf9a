"""Using a power."""

from collections.abc import Mapping
from dataclasses import field

from core.commands.base import Command, Ref, Result, result_of
from core.engine import powers, roster
from core.engine.play import Play
from core.engine.powers import Attempt
from core.model.errors import BadInput
from core.model.names import loose, pick, whole_number
from core.model.records import Frame, Prompt
from core.packs.cards import Card
from core.packs.rules import EffectRules


def all_powers(play: Play) -> list[Card]:
    entries = {**play.library.entries(play.rules.id), **play.library.entries("own")}
    cards = [play.card(card_id) for card_id, entry in entries.items() if "power" in entry or "use" in entry]
    return [card for card in cards if powers.usable(card)]


def power_named(play: Play, typed: str, who: Ref) -> Card:
    """Of two powers with one name, the one that the user knows is meant."""
    cards = all_powers(play)
    if not cards:
        raise BadInput(f"{play.rules.name} has no powers to use.")
    namesakes = [card for card in cards if typed == card.id or loose(typed) in (loose(card.name), loose(card.slug))]
    namesakes += [card for card in cards if card not in namesakes and f"the {loose(typed)}" == loose(card.name)]
    if not namesakes:
        return pick(typed, [(name, card) for card in cards for name in (card.name, card.slug)], "power")
    user = roster.one(play, who)

    def known(card: Card) -> bool:
        rating = play.rules.power_rating(play, user, card)
        return rating is not None and rating.total >= ((card.power and card.power.level) or 1)

    return next(filter(known, namesakes), namesakes[0])


class Use(Command):
    """With `at_once`, the program rolls even for a player; `flipped` and `bonus` then tune that roll."""

    who: Ref
    power: str
    targets: tuple[Ref, ...] = ()
    params: Mapping[str, int | str] = field(default_factory=dict)
    result: Result | str = field(default_factory=Result)
    difficulty: int | None = None
    tags: tuple[str, ...] = ()
    at_once: bool = False
    flipped: frozenset[str] = frozenset()
    bonus: int = 0
    shift: int = 0

    def attempt(self, play: Play) -> Attempt:
        user, card = roster.one(play, self.who), power_named(play, self.power, self.who)
        form = EffectRules(param=card.use.param if card.use else ())
        params = {**form.defaults(), **form.read(dict(self.params), card.name)}
        if self.difficulty is not None:
            params["difficulty"] = whole_number(self.difficulty, "The difficulty", 2, 10)
        if self.tags:
            params["tags"] = ",".join(self.tags)
        targets = roster.everyone(play, self.targets) if self.targets else []
        on_self = powers.target_kind(card) == "self" and targets == [user]
        return Attempt(card, user, [] if on_self else targets, params)

    def tuning(self) -> Prompt:
        switches = tuple(self.flipped)
        return Prompt(
            id=0, scene=0, kind="roll", name="", frame=Frame(), flipped=switches, bonus=self.bonus, shift=self.shift
        )

    def run(self, play: Play) -> None:
        powers.begin(play, self.attempt(play), result_of(self.result), self.tuning() if self.at_once else None)
