"""Puts a card's rules into words, so that the card prints the very numbers that the engine runs."""

from collections.abc import Callable, Iterable, Sequence

from core.model.names import counted, signed
from core.model.records import Params
from core.packs.amounts import Amount, Formula, evaluate, terms_of
from core.packs.cards import Card
from core.packs.rules import Duration, Modifier, Step
from core.packs.vocabulary import tests_of

UNITS = {
    "hours": ("hour", "hours"),
    "turns": ("turn", "turns"),
    "count": ("turn", "turns"),
    "stacks": ("stack", "stacks"),
    "successes": ("success", "successes"),
    "roll.yards": ("yard", "yards"),
}
SPANS = {
    "this-turn": "to the end of their turn",
    "round": "to the end of the round",
    "fight": "the fight",
    "scene": "the scene",
    "night": "the night",
    "story": "the story",
    "always": "until it is ended",
}
FIXED_STEPS = {"lose-action": "lose the action", "halve-timer": "half the time left"}


class Wording:
    """With `params`, amounts that depend only on them are worked out, and rules that they exclude are left out."""

    def __init__(self, card: Card, name_of: Callable[[str], str], params: Params | None = None) -> None:
        self.card = card
        self._name_of = name_of
        self._params = params

    def applies(self, when: Iterable[str]) -> bool:
        if self._params is None:
            return True
        for clause in when:
            tests = tests_of(clause)
            if all(test.subject.startswith("param.") for test in tests) and not any(
                self._param_test(test.subject[6:], test.operator, test.other) != test.negated for test in tests
            ):
                return False
        return True

    def _param_test(self, name: str, operator: str, other: str) -> bool:
        number = self._number(f"param.{name}")
        if not operator:
            return bool(number)
        if not other.isdigit():
            return (self._params or {}).get(name) == other
        bound = int(other)
        return {"=": number == bound, ">=": number >= bound, "<=": number <= bound, ">": number > bound}.get(
            operator, number < bound
        )

    def _number(self, term: str) -> int:
        param = self.card.param(term[6:])
        return param.number(self._params or {}) if param else 0

    def _known(self, term: str) -> bool:
        return self._params is not None and term.startswith("param.")

    def _worked_out(self, amount: Amount) -> int | None:
        return evaluate(amount, self._number) if all(map(self._known, terms_of(amount))) else None

    def _term(self, term: str) -> str:
        family, _, name = term.partition(".")
        if family == "param" and (param := self.card.param(name)):
            return param.label.lower()
        if family == "source":
            return f"user's {name.title()}"
        return name.title() or term

    def _unit(self, formula: Formula) -> tuple[str, str] | None:
        if len(formula.of) != 1:
            return None
        param = self.card.param(formula.of[0].removeprefix("param."))
        return param.unit if param else UNITS.get(formula.of[0])

    def amount(self, amount: Amount, sign: bool = False) -> str:
        number = self._worked_out(amount)
        if number is not None or isinstance(amount, int):
            return signed(number or 0) if sign else str(number)
        show = signed if sign else str
        if (unit := self._unit(amount)) and not amount.less:
            text = f"{show(amount.times)} per {unit[0] if amount.per == 1 else counted(amount.per, *unit)}"
            text = f"{show(amount.base * amount.times)}, and {text}" if amount.base else text
            return f"{text}, to {show(amount.max * amount.times)}" if amount.max else text
        known = amount.base + sum(self._number(term) for term in amount.of if self._known(term))
        added = [str(known)] * bool(known) + [self._term(term) for term in amount.of if not self._known(term)]
        text = " − ".join([" + ".join(added), *map(self._term, amount.less)]).strip()
        text = f"{text} ÷ {amount.per}" if amount.per > 1 else text
        text = f"{abs(amount.times)} × {text}" if abs(amount.times) > 1 else text
        return ("−" if amount.times < 0 else "+" if sign else "") + text

    def modifier(self, modifier: Modifier) -> str:
        if modifier.add is not None:
            return self.amount(modifier.add, sign=True)
        if modifier.multiply is not None:
            return f"×{modifier.multiply}"
        if modifier.set == 0:
            return {
                "dice": "no dice" if self.card.adapted or self.card.game != "cofd" else "chance die",
                "wounds": "ignored",
            }.get(modifier.to, "0")
        if modifier.set is not None:
            return self.amount(modifier.set)
        if modifier.cap is not None:
            return f"at most {self.amount(modifier.cap)}"
        if modifier.floor is not None:
            return f"at least {self.amount(modifier.floor)}"
        return "half" if modifier.halve else ""

    def duration(self, lasts: Duration) -> str:
        if lasts.ladder:
            return f"by successes: {', '.join(map(self.duration, lasts.ladder))}"
        if lasts.unit in SPANS:
            return SPANS[lasts.unit]
        if isinstance(lasts.amount, int):
            return counted(lasts.amount, lasts.unit[:-1])
        least = f", at least {lasts.amount.min}" if lasts.amount.min else ""
        return f"{self.amount(lasts.amount)} {lasts.unit}{least}"

    def steps(self, steps: Sequence[Step]) -> str:
        texts = [text for step in steps if self.applies(step.when) and (text := self._step(step))]
        # Without parameters to choose by, steps that depend on them are alternatives.
        either = self._params is None and all(
            step.when and step.do == "damage" for step in steps if step.do != "reset-count"
        )
        return (" or " if either else ", ").join(dict.fromkeys(texts))

    def pool(self, step: Step) -> str:
        text = f"lower of {' and '.join(step.pool)}" if step.lowest else " + ".join(step.pool)
        for part in step.parts:
            if part.on and (change := self.amount(part.add, sign=True)) != "0":
                text += f" {change}" + (f" ({part.label.lower()})" if isinstance(part.add, int) else "")
        if step.difficulty is not None:
            text += f" at difficulty {self.amount(step.difficulty)}"
        return text + (f" against {self.amount(step.against)} dice" if step.against is not None else "")

    def stakes(self, step: Step) -> str:
        """What hangs on a roll."""
        branches = [
            ("", step.then),
            ("success: ", step.success),
            ("exceptional: ", step.exceptional or ()),
            ("failure: ", step.failure),
            ("botch: ", step.botch or ()),
        ]
        return "; ".join(lead + text for lead, steps in branches if (text := self.steps(steps)))

    def _step(self, step: Step) -> str:
        if step.do == "roll" and step.asks:
            given = [f"{name} {self.amount(one)}" for name, one in step.params.items() if not isinstance(one, str)]
            return "; ".join(filter(None, [", ".join(given), self.stakes(step)]))
        if step.do == "roll":
            return "; ".join(filter(None, [f"roll {self.pool(step)}", self.stakes(step)]))
        if step.do == "offer":
            return self.steps(step.then)
        if step.text:
            # "-" marks bookkeeping that is not worth a word on the card.
            return "" if step.text == "-" or step.do == "say" else step.text
        match step.do:
            case "damage":
                return self._damage(step)
            case "heal":
                return f"heal {self.amount(step.amount or 0)}"
            case "spend" | "gain" | "lose":
                return f"{step.do} {self.amount(step.amount or 0)} {step.name.title()}"
            case "apply":
                return f"[[{self._name_of(self.card.sibling(step.card))}|{self.card.sibling(step.card)}]]"
            case "end":
                return f"{self._name_of(self.card.sibling(step.card))} ends" if step.card else "it ends"
            case "status":
                return step.name
            case "action":
                return self.steps(next((one.steps for one in self.card.rules.action if one.id == step.name), ()))
        return FIXED_STEPS.get(step.do, "")

    def _damage(self, step: Step) -> str:
        text = self.amount(step.amount or 0)
        kind = f"{'die' if text.split()[0] == '1' else 'dice'} of {step.kind}" if step.rolled else step.kind
        soak = "" if step.difficulty is None else f", soaked at {self.amount(step.difficulty)}"
        if text.isdigit():
            return f"{text} {kind}{soak}"
        return (text.replace(" per ", f" {kind} per ") if " per " in text else f"{kind} equal to {text}") + soak

    def modifier_rows(self) -> list[tuple[str, str]]:
        return [(one.label, self.modifier(one)) for one in self.card.rules.modifier if self.applies(one.when)]

    def trigger_lines(self) -> list[tuple[str, str]]:
        triggers = [one for one in self.card.rules.trigger if one.label and self.applies(one.when)]
        return [(one.label, text) for one in triggers if (text := self.steps(one.steps))]
