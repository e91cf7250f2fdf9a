"""Puts cards into play and takes them out again."""

from collections.abc import Collection

from core.engine.effects import active_effects, triggers
from core.engine.procedures import prompts, questions, trait_questions
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.roster import Place
from core.engine.state.transaction import Speech, Transaction
from core.engine.values import derive
from core.model.power_state import PowerState
from core.model.records import Combatant, Effect, EffectContext, Fight, Params, PendingPrompt, Timer
from core.model.state import Span
from core.packs.schema.cards import Card
from core.packs.schema.durations import Duration
from core.packs.schema.effect_rules import Event
from core.packs.schema.steps import ApplyStep, HandlerStep, OfferStep
from core.text.english import counted, span_of_time, without_s

TURN_TIED = ("start-of", "end-of")
FIGHT_TIMERS = ("turns", *TURN_TIED, "round", "fight")
SECONDS = {"minutes": 60, "hours": 3600, "days": 86400, "weeks": 7 * 86400, "months": 30 * 86400, "years": 365 * 86400}


def timer_for(play: GameState, frame: EffectContext, lasts: Duration) -> Timer | None:
    if not derive.conditions_met(play, frame, lasts.when):
        return None
    if lasts.ladder:
        return timer_for(play, frame, lasts.ladder[min(max(frame.successes, 1), len(lasts.ladder)) - 1])
    amount = max(1, derive.evaluate_amount(play, frame, lasts.amount))
    match lasts.unit:
        case "turns":
            return Timer(kind="turns", left=amount)
        case "always":
            return None
        case "minutes" | "hours" | "days" | "weeks" | "months" | "years":
            return Timer(kind="seconds", left=amount * SECONDS[lasts.unit])
        case "this-turn":
            return Timer(kind="end-of", who=frame.who)
    return Timer(kind=lasts.unit)


def _own_timer(play: GameState, frame: EffectContext, lasts: Duration, target: Combatant | Place) -> Timer | None:
    """A place has no traits, so there a card lasts as long as it would with none, or on anyone there if longer."""
    frames = [frame]
    if not isinstance(target, Combatant) and not isinstance(lasts.amount, int):
        frames += [frame.replace(who=who.id) for who in roster.reached_by(play, target)]
    known = [one for one in frames if not derive.missing_traits(play, one, lasts.when, [lasts.amount])]
    timers = [timer for one in known if (timer := timer_for(play, one, lasts))]
    return max(timers, key=lambda timer: timer.left, default=None)


def _start_timer(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """Gives an effect the timer that was waiting for a player's traits."""
    effect = play.find(Effect, frame.effect)
    if effect and step.lasts and (timer := timer_for(play, frame, step.lasts)):
        play.update(effect, timer=timer)
        if target := roster.target_of(play, effect.host):
            play.log(play.card(frame.card), " on ", log_name(target), f" lasts {timer_text(play, timer)}.")


def timer_text(play: GameState, timer: Timer | None) -> str:
    if timer is None:
        return ""
    if timer.kind == "turns":
        return counted(timer.left, "turn") + (", paused" if is_paused(play, timer) else "")
    if timer.kind == "seconds":
        return span_of_time(timer.left)
    if timer.kind in ("start-of", "end-of"):
        who = play.find(Combatant, timer.who)
        owner = f"{play.name(who)}'s" if who else "their"
        return f"until {owner} turn{' ends' if timer.kind == 'end-of' else ''}"
    if timer.kind in ("night", "day"):
        return "until dawn" if timer.kind == "night" else "until nightfall"
    return f"this {play.rules.round_word.lower() if timer.kind == 'round' else timer.kind}"


def shown_parameters(card: Card, params: Params) -> list[str]:
    """The parameters that are worth showing, in words."""
    return [
        param.chip.format(param.shown(params))
        for param in card.rules.param
        if param.chip and (param.choices or param.number(params)) and param.shown(params)
    ]


def stacks_text(card: Card, stacks: int) -> str:
    """Such as "×3", "3 successes" or "step 3"."""
    if (label := card.rules.stacks_label.lower()).endswith("s"):
        return counted(stacks, without_s(label), label)
    return f"{label} {stacks}" if label else f"×{stacks}"


def log_name(target: Combatant | Place) -> Speech:
    return target if isinstance(target, Combatant) else Span(roster.place_name(target), strong=True)


def find_on(play: GameState, target: Combatant | Place, card_id: str) -> Effect | None:
    for effect in play.effects_on(roster.host_of(target)):
        if effect.card == card_id:
            return effect
    return None


def apply(
    play: Transaction,
    card: Card,
    target: Combatant | Place,
    params: Params | None = None,
    *,
    timer: Timer | None = None,
    stacks: int | None = None,
    source: int | None = None,
    delay: int = 0,
    hidden: bool | None = None,
    power: PowerState | None = None,
) -> Effect | None:
    """Applying a card again changes its parameters or adds stacks. An instant card leaves no effect."""
    rules = card.rules
    play.cards_used.add(card.id)
    who = target if isinstance(target, Combatant) else None
    if who and active_effects.is_immune(play, who, card):
        play.log(who, " is immune to ", card, ".")
        return None
    if who and not play.force and (cause := active_effects.preventer(play, who, card.id)):
        play.log(who, " is spared ", card, " under ", cause, ".")
        return None
    by = giver.character if (giver := play.find(Combatant, source)) else None
    alike = [one for one in play.effects_on(roster.host_of(target)) if one.card == card.id]
    previous = next((one for one in alike if not rules.per_source or one.by == by), None)
    params = {**rules.defaults(), **(previous.params if previous else {}), **(params or {})}
    piled = (previous.stacks if previous else 0) + (1 if stacks is None else stacks)
    frame = EffectContext(
        card=card.id,
        who=who.id if who else None,
        params=params,
        stacks=min(piled, rules.stacks) if rules.stacks else piled if stacks else 1,
        source=source,
        place=None if who else target.id,
    )
    details = shown_parameters(card, params) + ([stacks_text(card, frame.stacks)] if frame.stacks > 1 else [])
    effect, timer_waits = None, False
    if rules.instant is None or not derive.conditions_met(play, frame, rules.instant):
        if timer is None and rules.lasts:
            timer = _own_timer(play, frame, rules.lasts, target)
            timer_waits = bool(derive.missing_traits(play, frame, rules.lasts.when, [rules.lasts.amount]))
        fields = {"params": params, "stacks": frame.stacks, "source": source, "by": by, "delay": delay, "power": power}
        fields["delay_fight"] = None
        if hidden is not None:
            fields["hidden"] = hidden
        if previous:
            effect = play.update(previous, timer=timer or previous.timer, **fields)
        else:
            blank = Effect(id=play.new_id(), card=card.id, name=card.name, host=roster.host_of(target), timer=timer)
            effect = play.put(blank.replace(**fields))
        frame = frame.replace(effect=effect.id)
        details += ([f"in {counted(delay, 'turn')}"] if delay else []) + (
            [timer_text(play, effect.timer)] if effect.timer else []
        )
    elif previous:
        play.drop(previous)
    play.log(card, f" ({', '.join(details)})" if details else "", " on ", log_name(target), ".")
    if timer_waits:
        play.run_steps(frame, [HandlerStep(name="start-timer", lasts=rules.lasts)])
    if not delay:
        excess = {"excess": piled - rules.stacks} if 0 < rules.stacks < piled else {}
        _take_hold(play, card, target, frame.replace(params={**params, **excess}))
    for prompt in play.where(PendingPrompt, "frame.who", frame.who):
        offered = _offered_card(play, prompt) == card.id
        if offered and (who or prompt.frame.place == frame.place):
            play.drop(prompt)
    if not previous:
        for related in rules.related:
            offer_card(play, frame, card.sibling(related), f"is under {card.name}, which often brings more")
    return effect and play.find(Effect, effect.id)


def _offered_card(play: GameState, prompt: PendingPrompt) -> str:
    """The id of the card that a prompt offers, if it offers one."""
    named = questions.offer_of(prompt).card if prompt.kind == "offer" else ""
    return named and play.card(prompt.frame.card).sibling(named)


def _take_hold(play: Transaction, card: Card, target: Combatant | Place, frame: EffectContext) -> None:
    effect = play.find(Effect, frame.effect)
    for bearer in roster.reached_by(play, target):
        if not active_effects.is_immune(play, bearer, card) and not (effect and bearer.character in effect.spared):
            triggers.run(play, triggers.of_card(play, card, frame.replace(who=bearer.id), "apply"))


def shorten_delays(play: Transaction, who: Combatant, turns: int = 1) -> None:
    for effect in play.effects_on(who.character):
        if not effect.delay or _waits_elsewhere(play, effect.delay_fight):
            continue
        if not (effect := play.update(effect, delay=max(0, effect.delay - turns))).delay:
            card = play.card(effect.card, effect.name)
            play.log(card, " takes hold of ", who, ".")
            _take_hold(play, card, who, active_effects.context_of(effect, who))


def offer_card(play: Transaction, frame: EffectContext, card_id: str, why: str) -> None:
    target = play.find(Combatant, frame.who) or roster.target_of(play, frame.place or 0)
    if isinstance(target, Combatant) and active_effects.is_immune(play, target, play.card(card_id)):
        return
    if target and not find_on(play, target, card_id):
        prompts.offer(play, frame, OfferStep(card=card_id, text=why, then=(ApplyStep(card=card_id),)))


def end(play: Transaction, effect: Effect, expired: bool = False) -> None:
    if play.find(Effect, effect.id) is None:
        return
    card, target = play.card(effect.card, effect.name), roster.target_of(play, effect.host)
    if expired and play.rules.keep_past_timer(play, effect):
        return
    bearers = roster.reached_by(play, target) if target else []
    events: list[Event] = ["end", "expire"] if expired else ["end"]
    frames = [active_effects.context_of(effect, who) for who in bearers if not effect.delay]
    due = [one for frame in frames for event in events for one in triggers.of_card(play, card, frame, event)]
    play.drop(effect)
    trait_questions.withdraw(play, effect)
    for prompt in play.where(PendingPrompt, "frame.effect", effect.id):
        if prompt.kind == "offer":
            play.drop(prompt)
    if target:
        is_countdown = expired and card.game == "own"
        play.log(card, " runs out on " if is_countdown else " ends on ", log_name(target), ".")
        if is_countdown and not card.rules.modifier:
            who = target if isinstance(target, Combatant) else None
            prompts.offer(play, active_effects.context_of(effect, who), OfferStep(text="has run out of time"))
            play.halted = True
    triggers.run(play, due)


def drop_stack(play: Transaction, effect: Effect, amount: int = 1) -> None:
    if effect.stacks > amount:
        play.update(effect, stacks=effect.stacks - amount)
    else:
        end(play, effect)


def end_for(play: Transaction, effect: Effect, who: Combatant | None) -> None:
    """Frees one combatant; a place's effect stays for the others."""
    if who is None or effect.host == who.character:
        end(play, effect)
    else:
        play.update(effect, spared=(*effect.spared, who.character))
        play.log(who, " is clear of ", play.card(effect.card, effect.name), ".")


def in_scene(play: GameState) -> list[Effect]:
    """The effects on this scene, its zones and its combatants."""
    hosts = [place.id for place in roster.all_places(play)] + [who.character for who in play.combatants]
    return [effect for host in hosts for effect in play.effects_on(host)]


def is_paused(play: GameState, timer: Timer) -> bool:
    """Whether it belongs to a fight that waits in another scene."""
    return _waits_elsewhere(play, timer.fight)


def _waits_elsewhere(play: GameState, fight_id: int | None) -> bool:
    fight = play.find(Fight, fight_id)
    return fight is not None and fight.scene != play.scene.id


def pause_timers(play: Transaction, fight: Fight) -> None:
    """Ties the turn timers and delays on this scene's characters to its fight, since they may go on to other scenes."""
    for who in play.combatants:
        for effect in play.effects_on(who.character):
            if effect.timer and effect.timer.kind in FIGHT_TIMERS and not is_paused(play, effect.timer):
                play.update(effect, timer=effect.timer.replace(fight=fight.id))
            if effect.delay and not _waits_elsewhere(play, effect.delay_fight):
                play.update(effect, delay_fight=fight.id)


def expire(play: Transaction, kinds: Collection[str], tied_to: Combatant | None = None) -> None:
    for effect in play.where(Effect, "waits_for", tied_to.id) if tied_to else in_scene(play):
        is_due = effect.timer and effect.timer.kind in kinds and not is_paused(play, effect.timer)
        if is_due and roster.target_of(play, effect.host):
            end(play, effect, expired=True)


def start_turn_timers(play: Transaction, host: int) -> None:
    for effect in play.effects_on(host):
        if effect.timer and effect.timer.kind == "turns" and not effect.delay and not is_paused(play, effect.timer):
            play.update(effect, timer=effect.timer.replace(running=True))


def count_down(play: Transaction, effect: Effect, amount: int) -> None:
    if effect.timer is None or play.find(Effect, effect.id) is None or is_paused(play, effect.timer):
        return
    if effect.timer.left <= amount:
        end(play, effect, expired=True)
    else:
        play.update(effect, timer=effect.timer.replace(left=effect.timer.left - amount, running=False))


def finish_turn_timers(play: Transaction, host: int) -> None:
    for effect in play.effects_on(host):
        if effect.timer and effect.timer.kind == "turns" and effect.timer.running:
            count_down(play, effect, 1)


HANDLERS = {"start-timer": _start_timer}
