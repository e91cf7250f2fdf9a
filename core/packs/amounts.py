"""Numbers that depend on the situation. They are structured values; no text is ever evaluated."""

from collections.abc import Callable
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from core.packs.vocabulary import checked_clause, checked_term

Term = Annotated[str, AfterValidator(checked_term)]
When = tuple[Annotated[str, AfterValidator(checked_clause)], ...]


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Formula(Entry):
    """`base` + (sum of `of` − sum of `less`) ÷ `per` − sum of `minus`, held between `min` and `max`, then × `times`."""

    base: int = 0
    of: tuple[Term, ...] = ()
    less: tuple[Term, ...] = ()
    per: int = Field(default=1, ge=1)
    minus: tuple[Term, ...] = ()
    round_up: bool = False
    min: int | None = None
    max: int | None = None
    times: int = 1


Amount = int | Formula


def evaluate(amount: Amount, term: Callable[[str], int]) -> int:
    if isinstance(amount, int):
        return amount
    total = sum(map(term, amount.of)) - sum(map(term, amount.less))
    total = amount.base + (-(-total // amount.per) if amount.round_up else total // amount.per)
    total -= sum(map(term, amount.minus))
    if amount.min is not None:
        total = max(total, amount.min)
    if amount.max is not None:
        total = min(total, amount.max)
    return total * amount.times


def terms_of(amount: Amount | None) -> tuple[str, ...]:
    return (*amount.of, *amount.less, *amount.minus) if isinstance(amount, Formula) else ()
