from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from core.commands.sheets import mending_moves
from core.dice.sources import Faces, Throw
from core.engine.effects import active_effects
from core.engine.effects.active_effects import ActiveEffect
from core.engine.game import SHARED_OPTIONS, ActionKind, Column, Handler, ImpliedTie, MenuEntry, Odds, Option, Ruleset
from core.engine.procedures import card_actions, trait_questions
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.story import bond_ties
from core.engine.story.experience import Advancement
from core.engine.turns import order, round_actions
from core.engine.values import derive, points
from core.engine.values.parts import Circumstances, Part, Pool, PoolRequest, Value
from core.errors import BadInput
from core.games.vtm import (
    adapting,
    armor,
    blood,
    blood_spending,
    bonds,
    common_rolls,
    defenses,
    degeneration,
    dice,
    elder_powers,
    experience,
    feats,
    feeding,
    frenzy,
    ghouls,
    grapples,
    kinds,
    menu,
    rising,
    soak,
    thin_blood,
    traits,
    vehicles,
    wounds,
)
from core.games.vtm.attacks import MasqueradeAttacks, crush
from core.model.damage import DAMAGE_KINDS, DamageKind
from core.model.records import Combatant, EffectContext, Scope
from core.packs.schema.cards import Card
from core.packs.schema.steps import DamageStep
from core.packs.schema.vocabulary import DICE_POOL_TAGS, slug
from core.text.checks import whole_number
from core.text.english import counted

if TYPE_CHECKING:
    from core.engine.generator import Generator
    from core.engine.printed_terms import PrintedTerms
    from core.engine.story.progress_rule import ProgressRule

FLAT_INITIATIVE = 6
PASSIVES = {"potence": "vtm/potence-always", "celerity": "vtm/celerity-always", "armor": "vtm/armor-bulk"}


class Masquerade(Ruleset):
    round_word = "Turn"
    words = traits.WORDS
    traits = traits.TRAITS
    resources = ("willpower", "blood")
    paying_card = "vtm/paying"
    boon_card = "vtm/boons"
    tie_words = (
        *(f"owes a {grade} boon" for grade in ("trivial", "minor", "major", "life")),
        "sired",
        *Ruleset.tie_words,
    )
    columns = (
        Column("Blood", "blood", "fraction"),
        Column("Willpower", "willpower", "dots"),
        Column("Soak", "soak", "number"),
    )
    options = {
        **SHARED_OPTIONS,
        "v20": Option("20th Anniversary rules"),
        "reroll-initiative": Option("Reroll initiative every turn", default=True),
        "flat-initiative": Option("Initiative takes a flat 6 for the die"),
        "free-defense": Option("Everyone always defends, without an action"),
        "ones-on-damage": Option("Ones cancel successes on damage and soak", default=True),
    }
    handlers = {
        "soaked": soak.soaked,
        "damage-rolled": soak.damage_rolled,
        "blood-heals": blood_spending.heals,
        "force-blood": blood_spending.force,
        "pay-on": blood_spending.pay_on,
        "vitae-upkeep": ghouls.upkeep,
        "wreck-armor": armor.wreck,
        "buy-time": frenzy.buy_time,
        "hold-on": frenzy.hold_on,
        "take-blood": feeding.take,
        "crush": crush,
        "struggle": grapples.struggle,
        "withdraw": card_actions.withdraw,
        **bonds.HANDLERS,
        **degeneration.HANDLERS,
        **feats.HANDLERS,
    }
    card_handlers = (
        "take-blood",
        "force-blood",
        "crush",
        "struggle",
        "withdraw",
        "let-go",
        "summon",
        "dismiss",
        "zone",
        "disarm",
    )
    attacks = MasqueradeAttacks()
    moral_traits = ("humanity",)
    noted_effects = {"vtm/frenzy": (" frenzies.", "frenz"), "vtm/rotschreck": (" flees in Rötschreck.", "Rötschreck")}
    states = ("ok", "unconscious", "torpor", "dead")
    tags = (
        DICE_POOL_TAGS
        | {"automatic", "reflexive", "climbing", "darkness", "soak", "damage"}
        | {"frenzy", "rotschreck", "fire", "sunlight", "magic"}
    )
    boost_tags = ("willpower", "specialty", "automatic")
    situation_tags = ("dodge", "climbing", "darkness", "reflexive", "damage")
    default_difficulty = 6
    shelves = ("Disciplines", "Tilts", "Rules", "Tables")
    declares = True
    declarations = defenses.DECLARATIONS
    net_contests = True
    card_pools = ("Dodge", "Notice", "Sneak")
    card_headings = {"Talents": "Abilities", "Skills": "Abilities", "Knowledges": "Abilities", "Paths": "Disciplines"}
    presets = common_rolls.PRESETS
    usual_roll, usual_contest = "Notice", "Fast-talk"

    def story_columns(self, play: GameState, who: Combatant) -> list[Column]:
        return [*self.columns[:2], Column("Humanity", "humanity", "number")]

    def minds_the_dawn(self, play: GameState) -> bool:
        return True

    def title(self, play: GameState) -> str:
        return f"Masquerade · {'V20' if play.option('v20') else 'Revised'}"

    def implied_ties(self, play: GameState) -> list[ImpliedTie]:
        return bond_ties.of(play, "vtm/bound")

    def adapt(self, card: Card) -> Card:
        return adapting.adapt(card) if card.game == "cofd" else super().adapt(card)

    def ignores(self, play: GameState, who: Combatant, card: Card) -> bool:
        return card.id in kinds.of(play, who).ignores

    def handler(self, name: str) -> Handler | None:
        if name in self.handlers:
            return self.handlers[name]
        from core.games.vtm.rare_handlers import HANDLERS

        return HANDLERS.get(name)

    @property
    def printed_terms(self) -> "PrintedTerms":
        from core.games.vtm.printed_terms import TERMS

        return TERMS

    def derive(self, play: GameState, who: Combatant, trait: str) -> list[Part]:
        return soak.parts(play, who, "bashing") if trait == "soak" else traits.derived(play, who, trait)

    def check_word(self, name: str, text: str) -> None:
        super().check_word(name, text)
        if name == "levels":
            wounds.read_levels(text)

    def set_sheet_entry(self, play: Transaction, who: Combatant, name: str, value: str) -> bool:
        """`blood` is the points left. Giving them to somebody of no known generation also guesses at their pool."""
        if name in ("generation", "blood pool", "kind", "vessel"):
            blood.forget_guess(play, who)
        if name == "armor" and "/" in value:
            self.set_armor(play, who, value)
            return True
        if name != "blood":
            return False
        full = derive.trait(play, who, "blood")
        left = whole_number(value or full.total, "Blood", 0, 200)
        living = not kinds.of(play, who).kindred
        if full.assumed or play.count(who, traits.POOL_GUESSED) or (left > full.total and living):
            blood.guess_pool(play, who, max(left, full.total))
        elif left > full.total:
            raise BadInput(f"{play.name(who)} can hold {full.total} blood, not {left}.")
        points.set_remaining(play, who, "blood", left)
        return True

    def generator(self) -> "Generator":
        from core.games.vtm.generating import GENERATOR

        return GENERATOR

    def set_armor(self, play: Transaction, who: Combatant, rating: str) -> None:
        armor.write(play, who, rating)

    def shown_word(self, play: GameState, who: Combatant, name: str) -> str:
        if name == "state":
            return self.state(play, who)
        return kinds.of(play, who).name if name == "kind" else super().shown_word(play, who, name)

    def byline(self, play: GameState, who: Combatant) -> str:
        kind, generation = kinds.of(play, who), derive.trait(play, who, "generation")
        if not kind.kindred:
            return kind.name if kind.named_on_row else ""
        return "" if generation.assumed else f"{generation.total}{'rd' if generation.total == 3 else 'th'}"

    def description(self, play: GameState, who: Combatant) -> list[str]:
        kind, clan = kinds.of(play, who), self.word(play.sheet(who), "clan")
        if not kind.kindred:
            return [kind.name.capitalize(), clan]
        generation, status = self.byline(play, who), self.written(play.sheet(who), "status")
        standing = f"Status {status}" if status else ""
        return [clan or kind.name.capitalize(), generation and f"{generation} generation", standing]

    def left_off_card(self, play: GameState, who: Combatant) -> tuple[str, ...]:
        left_off = ["generation", "blood pool"]
        if not kinds.of(play, who).spends_blood:
            left_off.append("blood per turn")
        usual = derive.trait(play, who, "armor").total
        by_kind = (f"{kind} armor" for kind in DAMAGE_KINDS)
        return (*left_off, *(name for name in by_kind if derive.trait(play, who, name).total == usual))

    def own_pool(self, play: GameState, who: Combatant, name: str) -> tuple[list[Part], frozenset[str]] | None:
        return soak.own_pool(play, who, name)

    def pool_parts(
        self, play: GameState, who: Combatant | None, request: PoolRequest, roll: Circumstances
    ) -> list[Part]:
        return dice.pool_parts(play, who, request, roll)

    def difficulty_parts(
        self, play: GameState, who: Combatant | None, request: PoolRequest, roll: Circumstances
    ) -> list[Part]:
        return dice.difficulty_parts(play, who, request, roll) + bonds.difficulty_parts(play, who, request, roll)

    def automatic_parts(self, roll: Circumstances) -> list[Part]:
        return [Part("Willpower", 1, card="vtm/willpower")] if "willpower" in roll.tags else []

    def spent_on_a_roll(self, play: Transaction, who: Combatant) -> None:
        if play.fighting:
            if play.count(who, "round/willpower for a success"):
                play.refuse_unless_forced("Willpower buys a success only once in a turn.")
            play.add_count(who, "round/willpower for a success")

    def finish_pool(self, play: GameState, who: Combatant | None, request: PoolRequest, pool: Pool) -> Pool:
        return dice.finished(play, who, request, pool)

    def without_rolling(self, play: Transaction, pool: Pool) -> Throw:
        return dice.without_rolling(play, pool)

    def read_faces(self, play: GameState, pool: Pool, faces: Faces) -> Throw:
        return dice.reader(play, pool).read(faces)

    def outcome_from_count(self, play: GameState, pool: Pool, successes: int, botched: bool) -> Throw:
        return dice.reader(play, pool).judge(successes, botched)

    def odds(self, play: GameState, pool: Pool) -> Odds:
        reader = dice.reader(play, pool)
        return Odds(reader.odds()[1], {"botch": reader.botch_chance()})

    def spread(self, play: GameState, pool: Pool, most: int) -> list[tuple[Throw, float]]:
        reader = dice.reader(play, pool)
        chances, botch = reader.odds(most), reader.botch_chance()
        hits = [(Throw(count, "success"), chance) for count, chance in enumerate(chances) if count]
        return [(Throw(0, "botch"), botch), (Throw(0, "failure"), chances[0] - botch), *hits]

    def progress_rules(self) -> Sequence["ProgressRule"]:
        from core.games.vtm import progress

        return progress.Extended(), progress.Pursuit()

    def pool_size_text(self, pool: Pool) -> str:
        return counted(pool.dice.total, "die", "dice")

    def box_penalties(self, play: GameState, who: Combatant) -> list[int]:
        return wounds.box_penalties(play, who)

    def mark_damage(
        self, play: Transaction, who: Combatant, amount: int, kind: DamageKind, card: str, blow: int
    ) -> None:
        wounds.mark(play, who, amount, kind, card, blow)

    def intercept_damage(
        self, play: Transaction, who: Combatant, amount: int, step: DamageStep, frame: EffectContext
    ) -> bool:
        if "sunlight" in step.tags and thin_blood.of(play, who).sunlight_is_lethal:
            step = step.replace(kind="lethal")
        soak.harm(play, who, amount, step, frame)
        return True

    def state(self, play: GameState, who: Combatant) -> str:
        return wounds.state(play, who)

    def enforce_invariants(self, play: Transaction, who: Combatant) -> None:
        trait_questions.settle(play, who)
        wounds.settle(play, who)
        ghouls.settle(play, who)
        grapples.settle(play, who)
        elder_powers.announce(play, who)

    def passives(self, play: GameState, who: Combatant) -> list[ActiveEffect]:
        sheet = play.sheet(who)
        found = [
            active_effects.implicit_effect(play, who, card, {"dots": dots})
            for name, card in PASSIVES.items()
            if (dots := self.written(sheet, name)) and (name == "armor" or not ghouls.has_lapsed(play, who))
        ]
        found += ghouls.passives(play, who)
        clan = self.word(sheet, "clan")
        weakness = f"vtm/{slug(clan)}-weakness" if clan else ""
        if kinds.of(play, who).kindred and play.library.find(weakness):
            found.append(active_effects.implicit_effect(play, who, weakness))
        return found

    def processes(self, play: GameState, who: Combatant) -> list[ActiveEffect]:
        return wounds.processes(play, who)

    def initiative_die(self, play: Transaction) -> int:
        return FLAT_INITIATIVE if play.option("flat-initiative") else play.dice.face()

    def begin_round(self, play: Transaction, number: int) -> None:
        if number > 1 and play.option("reroll-initiative"):
            for slot in order.slots(play):
                order.set_total(play, slot, None)
            order.roll_missing(play)

    def begin_turn(self, play: Transaction, who: Combatant) -> None:
        if active_effects.find_active(play, who, "vtm/dazed"):
            round_actions.lose_extras(play, who)

    def is_hungry(self, play: GameState, who: Combatant) -> bool:
        return rising.is_hungry(play, who)

    def nights_passed(self, play: Transaction, who: Combatant, nights: int) -> None:
        rising.nights_passed(play, who, nights)
        bonds.nights_passed(play, who, nights)

    def span_ended(self, play: Transaction, scope: Scope) -> None:
        if scope == "story":
            rising.story_ended(play)

    def nights_provided_for(self, play: GameState, who: Combatant) -> int | None:
        return rising.nights_provided_for(play, who)

    def forbids(self, play: GameState, who: Combatant, kind: ActionKind) -> str:
        """A defense is an action in this game."""
        if kind == "maneuver" and (reason := grapples.binding(play, who)):
            return reason
        if kind != "defense":
            is_busy = kind in ("attack", "maneuver") and defenses.is_full(play, who)
            return f"{play.name(who)} has given the whole turn to a full defense." if is_busy else ""
        cause = derive.flag_source(play, who, "no-action") or active_effects.find_active(play, who, "vtm/staked")
        return f"{play.name(who)} cannot defend under {cause.card.name}." if cause else ""

    def declare(self, play: Transaction, who: Combatant, text: str, split: int) -> None:
        defenses.declare(play, who, text, split)

    def limit_per_round(self, play: GameState, who: Combatant, resource: str) -> Value | None:
        return derive.trait(play, who, "blood per turn") if resource == "blood" else None

    def pays_with(self, play: GameState, who: Combatant, resource: str) -> str:
        return "blood" if resource == "vitae" else resource

    def power_cost(self, play: GameState, who: Combatant, resource: str, amount: int) -> int:
        return amount * thin_blood.of(play, who).cost if resource == "blood" else amount

    def forbids_power(self, play: GameState, who: Combatant, card: Card, costs: Mapping[str, int]) -> str:
        level, price = (card.power and card.power.level) or 1, costs.get("blood", 0)
        return ghouls.objection_to_power(play, who) or thin_blood.objection_to_power(play, who, level, price)

    def intercept_payment(self, play: Transaction, who: Combatant, resource: str, amount: int, card: Card) -> bool:
        power = card if card.power else play.card(card.page)
        if resource != "blood" or not power.power or thin_blood.of(play, who) == thin_blood.THICK:
            return False
        blood_spending.keep_up(play, who, amount, power.name)
        return True

    def spent(self, play: Transaction, who: Combatant, resource: str, amount: int) -> None:
        if resource == "blood":
            ghouls.spend(play, who, amount)

    def vehicles(self, play: GameState) -> Mapping[str, int]:
        return vehicles.limits(play)

    def power_rating(self, play: GameState, who: Combatant, card: Card) -> Value | None:
        return traits.power_rating(play, who, card)

    def notes_on_powers(self, play: GameState, who: Combatant) -> list[str]:
        return elder_powers.notes(play, who)

    @property
    def advancement(self) -> Advancement:
        return experience.Experience()

    def menu_entries(self, play: GameState, who: Combatant) -> list[MenuEntry]:
        from core.games.vtm import story_menu

        return [*mending_moves(play, who), *menu.moves(play, who), story_menu.for_person(play, who)]

    def story_buttons(self, play: GameState, who: Combatant) -> list[MenuEntry]:
        from core.games.vtm import story_menu

        return story_menu.buttons(play, who)

    def story_entries(self, play: GameState) -> list[MenuEntry]:
        from core.games.vtm import story_menu

        return story_menu.for_table(play)

    def turn_actions(self, play: GameState, who: Combatant) -> list[MenuEntry]:
        return menu.turn_actions(play, who)
