"""Pairs what is filled in with its label, on a form whose layout is not known."""

import re
from collections.abc import Callable, Iterable, Iterator

from core.books.form_records import FormField
from core.exchange.importing.filled_sheet import title

# In points, the widest gap within a row of dots.
GAP = 8
# Chronicles of Darkness prints these beside the Attributes, and a caption may catch a part of one.
ROW_TITLES = "Power Finesse Resistance"


def _words(printed: str) -> str:
    """Without blanks and printed circles. Bold type is sometimes the same word printed several times."""
    return " ".join(dict.fromkeys(re.findall(r"[^\W\d_][^\s_:]+", re.sub(r"\bO+\b|O{2,}", " ", printed))))


def stem(name: str) -> str:
    """ "page1.animalKen_dot3" is "Animal ken"."""
    words = re.sub(r"(?<!\d)\d+[a-z]{0,2}\b|[\d_\[\]-]", " ", name.rpartition(".")[2] or name)
    return " ".join(title(re.sub(r"(?i)(?<=.)(dots?|box|check)\s*$", "", words.strip())).split()) or name


def caption(field: FormField) -> str:
    first, _, rest = (words := _words(field.caption)).partition(" ")
    return rest if rest and first in ROW_TITLES else words


def _follows(field: FormField, before: FormField) -> bool:
    return (
        field.page == before.page and abs(field.middle - before.middle) < GAP and abs(field.left - before.right) < GAP
    )


def _rows(fields: Iterable[FormField]) -> list[list[FormField]]:
    """Each is a text field, a row of boxes, or a text field with the boxes that follow it."""
    rows: list[list[FormField]] = []
    for field in fields:
        last = rows[-1][-1] if rows else None
        if (
            last and field.is_box and _follows(field, last) and (not last.is_box or stem(field.name) == stem(last.name))
        ) or (last and field.is_box and last.is_box and not _follows(field, last) and _continues(field, last)):
            rows[-1].append(field)
        else:
            rows.append([field])
    return rows


def _continues(field: FormField, before: FormField) -> bool:
    """Dots that are set wide apart, with nothing printed between them."""
    is_near = abs(field.middle - before.middle) < GAP and 0 < field.left - before.right < 3 * GAP
    return is_near and stem(field.name) == stem(before.name) and not caption(field)


def entries(fields: Iterable[FormField], is_known: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    """Labels and values. A label is the first known name among the field's own, its caption and its heading."""
    for row in _rows(fields):
        typed, boxes = "" if row[0].is_box else row[0].value, [field for field in row if field.is_box]
        marked = [box for box in boxes if box.value]
        if not boxes or (typed and not marked and not is_known(caption(boxes[0]))):
            names = [stem(row[0].name), caption(row[0])]
            if typed:
                yield next(filter(is_known, names), names[1] or names[0]), typed
            continue
        if not marked and not typed:
            continue
        # Radio buttons share one name, and the chosen one stands for the rating.
        is_radio = len(marked) == 1 and len(boxes) > 1 and len({box.name for box in boxes}) == 1
        dots = boxes.index(marked[0]) + 1 if is_radio else len(marked)
        if is_radio and marked[0].value.isdecimal() and abs(int(marked[0].value[:3]) - dots) > 1:
            dots = int(marked[0].value[:3])
        own, printed = stem(boxes[0].name), caption(boxes[0])
        if label := next(filter(is_known, (own, printed)), ""):
            yield label, str(dots)
            if typed:
                yield "Specialties", f"{label} ({typed})"
        else:
            heading = _words(boxes[0].heading)
            yield typed or printed or (heading if is_known(heading) else own), str(dots)
