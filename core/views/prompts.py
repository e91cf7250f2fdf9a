"""Questions and offers. The same question for many is one strip."""

from typing import Literal, NamedTuple

from core.chronicle import OpenChronicle
from core.engine.procedures import power_contests, prompts, questions
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.turns import order
from core.engine.values import derive
from core.model.records import Combatant, PendingPrompt
from core.model.state import LogLine, Span, plain_text
from core.packs.pages import without_links
from core.packs.wording import Wording
from core.text.english import said_of_several, signed, some_names, span_of_time
from core.views import numbers
from core.views.numbers import PoolView


class Ask(NamedTuple):
    prompt: int
    label: str
    note: str = ""
    # The combatant who is asked, if the program cannot roll this without a trait from a paper sheet.
    lacking: int | None = None


class Strip(NamedTuple):
    kind: Literal["roll", "initiative", "offer", "waiting"]
    title: LogLine
    detail: str = ""
    asks: tuple[Ask, ...] = ()
    yes: str = ""
    no: str = ""
    # The label of the answer's field.
    unit: str = ""
    # The round in which it arose, such as "Turn 2".
    moment: str = ""
    is_of_this_turn: bool = True

    @property
    def prompts(self) -> tuple[int, ...]:
        return tuple(ask.prompt for ask in self.asks)


class Tuning(NamedTuple):
    who: int | None
    pool: PoolView
    flipped: frozenset[str]
    bonus: int
    shift: int


def strips(table: OpenChronicle) -> list[Strip]:
    """Questions and then offers, each oldest first, without the later rolls of this turn's action."""
    return table.state.cached("strips", lambda: _strips(table.state))


def action_stage(table: OpenChronicle) -> Strip | None:
    """The roll that this turn's attack or power waits for. One attack is finished before the next is begun."""
    play = table.state
    if not (waiting := [prompt for prompt in play.in_scene(PendingPrompt) if _is_stage(play, prompt)]):
        return None
    return _question(play, [min(waiting, key=lambda one: one.frame.attack.nth if one.frame.attack else 0)])


def _is_stage(play: GameState, prompt: PendingPrompt) -> bool:
    """The rolls of several targets against one power are a strip, so that they are asked together."""
    power = prompt.frame.power
    is_shared = power is not None and len(power.targets) > 1 and power_contests.CONTEST in prompt.frame.params
    is_under_way = prompt.frame.attack is not None or (power is not None and not is_shared)
    return prompt.kind == "roll" and is_under_way and questions.is_of_this_turn(play, prompt)


def _strips(play: GameState) -> list[Strip]:
    alike: dict[object, list[PendingPrompt]] = {}
    for prompt in play.in_scene(PendingPrompt):
        if prompt.kind == "report" or _is_stage(play, prompt):
            continue
        # A place's offers that share a cause go together, whichever card each offers.
        subject = prompt.frame.place if prompt.frame.who is None else prompt.name
        facts = tuple(prompt.frame.params.get(name) for name in prompt.step.get("params", ()))
        alike.setdefault((prompt.kind, subject, prompt.frame.card, prompt.step.get("text"), facts), []).append(prompt)
    if not play.fight:
        # The same people come in the same order in every question, however they answered the last one.
        seats: dict[int | None, int] = {who.id: seat for seat, who in enumerate(play.combatants)} if alike else {}
        for group in alike.values():
            group.sort(key=lambda prompt: seats.get(prompt.frame.who, 0))
    found = [
        _strip_of(play, tuple(prompt.id for prompt in group))._replace(
            moment=f"{play.rules.round_word} {group[0].round}" if play.fighting and group[0].round else "",
            is_of_this_turn=group[-1].kind == "initiative" or questions.is_of_this_turn(play, group[-1]),
        )
        for group in alike.values()
    ]
    # No turn can be taken until initiative is in, and an offer that may be ignored must not hide a roll that is due.
    found.sort(key=lambda strip: list(_MAKERS).index(strip.kind))
    if play.scene.waiting:
        title = (Span(f"Time stopped here, with {span_of_time(play.scene.waiting)} still to pass."),)
        found.append(Strip("waiting", title, yes="Keep going", no="Stop here"))
    return found


def _strip_of(play: GameState, ids: tuple[int, ...]) -> Strip:
    """Kept apart from the list of strips, which every turn outdates."""

    def make() -> Strip:
        group = [play.get(PendingPrompt, one) for one in ids]
        return _MAKERS[group[0].kind](play, group)

    return play.cached(("strip", ids), make)


def _subject(play: GameState, prompt: PendingPrompt) -> str:
    target = play.find(Combatant, prompt.frame.who) or roster.target_of(play, prompt.frame.place or 0) or play.scene
    return play.name(target) if isinstance(target, Combatant) else roster.place_name(target)


def _told(play: GameState, group: list[PendingPrompt], template: str) -> LogLine:
    """Who is asked, and what they do. Where they face different people, none of those is named."""
    subjects = list(dict.fromkeys(_subject(play, prompt) for prompt in group))
    names = some_names(subjects)
    if len({prompt.frame.source for prompt in group}) > 1:
        template = template.replace("{source}", "their opponent")
    text = derive.render_template(play, group[0].frame, said_of_several(template) if len(subjects) > 1 else template)
    return Span(names[:1].upper() + names[1:] if group[0].frame.who is None else names, strong=True), Span(f" {text}")


def _cause(play: GameState, prompt: PendingPrompt, told: LogLine) -> LogLine:
    """The card that brought a prompt about, unless its name or its words say so."""
    card = play.card(prompt.frame.card, prompt.name)
    is_rating = prompt.frame.attack is not None and bool(prompt.frame.attack.rating)
    if not prompt.frame.card or is_rating or card.name.casefold() in f"{prompt.name} {plain_text(told)}".casefold():
        return ()
    return Span(" ("), Span(card.name, card=card.page), Span(")")


def _initiative(play: GameState, group: list[PendingPrompt]) -> Strip:
    asks = []
    for prompt in group:
        who = play.get(Combatant, prompt.frame.who or 0)
        modifier = order.modifier(play, who)
        note = modifier.relative() if modifier.assumed else f"die {signed(modifier.total) if modifier.total else ''}"
        lacking = who.id if derive.is_unknown(play, who, modifier) else None
        asks.append(Ask(prompt.id, order.slot_name(play, order.slot_of(play, who)), note, lacking))
    title = (Span("Initiative", strong=True),)
    if not play.rules.has_dice:
        return Strip("initiative", title, "Type each total and Enter.", tuple(ask._replace(note="") for ask in asks))
    return Strip("initiative", title, "Type each total and Enter, or d and the die, as in d7.", tuple(asks), "Roll")


def _question(play: GameState, group: list[PendingPrompt]) -> Strip:
    first, step = group[0], questions.roll_of(group[0])
    card = play.card(first.frame.card)
    wording = Wording(card, lambda card_id: play.card(card_id).name, first.frame.params)
    pools = [prompts.pool_for(play, prompt.frame, questions.roll_of(prompt), prompt.adjustments) for prompt in group]
    asks = tuple(
        Ask(
            prompt.id,
            _subject(play, prompt),
            "" if step.asks else numbers.size_text(play, pool),
            prompt.frame.who if pool.rests_on_a_guess else None,
        )
        for prompt, pool in zip(group, pools, strict=True)
    )
    link = Span(first.name, card=card.page) if first.frame.card else Span(first.name)
    told = _told(play, group, step.text or "rolls")
    title = (link, Span(": "), *told, *_cause(play, first, told))
    named = "" if step.asks or pools[0].name.isdigit() else pools[0].name
    detail = " · ".join(filter(None, [named, without_links(wording.stakes(step))]))
    if first.trait:
        detail = "The answer goes on the sheet."
    yes = "Roll" if play.rules.has_dice and not step.asks else ""
    return Strip("roll", title, detail, asks, yes, step.no or "Skip", step.asks or play.rules.success_words[1])


def _offer(play: GameState, group: list[PendingPrompt]) -> Strip:
    first, step = group[0], questions.offer_of(group[0])
    card = play.card(first.frame.card, first.name)
    offered = play.card(card.sibling(step.card)) if step.card else card
    subjects = list(dict.fromkeys(_subject(play, prompt) for prompt in group))
    by_name = len(subjects) == 1 and len(group) > 1
    asks = tuple(Ask(prompt.id, prompt.name if by_name else _subject(play, prompt)) for prompt in group)
    title = _told(play, group, step.text)
    if not by_name:
        title = (
            Span(first.name, card=offered.page),
            Span("? " if step.card else ": "),
            *title,
            *_cause(play, first, title),
        )
    return Strip(
        "offer", title, "", asks, step.yes or "Apply" if step.then else "", step.no or "No" if step.then else "OK"
    )


_MAKERS = {"initiative": _initiative, "roll": _question, "offer": _offer}


def tuning(table: OpenChronicle, prompt_id: int) -> Tuning | None:
    play = table.state
    if (prompt := play.find(PendingPrompt, prompt_id)) is None or prompt.kind != "roll":
        return None
    who = play.find(Combatant, prompt.frame.who)
    pool = numbers.view_of(
        play, who, prompts.pool_for(play, prompt.frame, questions.roll_of(prompt), prompt.adjustments)
    )
    if power_contests.CONTEST in prompt.frame.params:
        # The chance shown is that of one success, which may not be enough.
        pool = pool._replace(chance="")
    adjustments = prompt.adjustments
    return Tuning(prompt.frame.who, pool, frozenset(adjustments.flipped), adjustments.bonus, adjustments.shift)
