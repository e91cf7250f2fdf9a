"""Cards and shelves as rich text."""

from html import escape
from itertools import groupby
from typing import TYPE_CHECKING

from core.views import Line, plain
from core.views.reference import CardView, Listing
from gui import theme
from gui.theme import px
from gui.widgets import text

if TYPE_CHECKING:
    from core.views.board_tiles import Tile

SHORT_VALUE = 18


def _caption(title: str) -> str:
    style = f"color:{theme.colors.muted};font-size:{px(10)}px;font-weight:600;margin:{px(10)}px 0 {px(2)}px 0"
    return f'<p style="{style}">{escape(title.upper())}</p>' if title else ""


def _paragraph(html: str, extra: str = "") -> str:
    return f'<p style="margin:{px(3)}px 0 0 0;line-height:112%;{extra}">{html}</p>'


def _table(rows: list[tuple[Line, ...]]) -> str:
    """Short values stand out on the right. Long ones read as text beside a quiet label."""
    wordy = any(len(plain(row[-1])) > 2 * SHORT_VALUE for row in rows)
    lines = []
    for first, *rest in rows:
        if not any(map(plain, rest)):
            lines.append(f'<tr><td colspan="{1 + len(rest)}">{text.markup(first)}</td></tr>')
            continue
        label = f' width="32%" style="color:{theme.colors.muted}"' if wordy else ""
        cells = [f"<td{label}>{text.markup(first)}</td>"]
        for value in rest:
            short = len(plain(value)) <= SHORT_VALUE
            style = (
                f"padding-left:{px(8)}px;"
                + "font-weight:600;" * (not wordy)
                + "white-space:nowrap" * (short and not wordy)
            )
            cells.append(f'<td align="{"left" if wordy else "right"}" style="{style}">{text.markup(value)}</td>')
        lines.append(f"<tr>{''.join(cells)}</tr>")
    return f'<table width="100%" cellspacing="0" cellpadding="{px(1.5)}">{"".join(lines)}</table>'


def card(view: CardView) -> str:
    c, page = theme.colors, view.page
    subtitle = " · ".join(filter(None, [text.markup(page.subtitle), escape(view.game)]))
    subtitle += f" · {text.colored(view.in_play, c.gold)}" * bool(view.in_play)
    pieces = [f'<p style="color:{c.muted};font-size:{px(11)}px;margin:0">{subtitle}</p>']
    pieces.append(_paragraph(text.markup(page.summary), f"color:{c.muted};font-style:italic"))
    own = " · ".join(filter(None, [f"p. {view.book_page}" * bool(view.book_page), view.note]))
    if own:
        pieces.append(_paragraph(text.colored(own, c.gold)))
    for block in page.blocks:
        pieces.append(_caption(block.title))
        pieces += [_table(block.rows)] * bool(block.rows)
        pieces += [_paragraph(text.markup(line)) for line in block.paragraphs]
    if view.book_text:
        pieces += [_caption("From your book"), *(_paragraph(escape(line)) for line in view.book_text.splitlines())]
    return "".join(pieces)


def _grid(rows: list[tuple[Line, ...]]) -> str:
    lines = []
    for index, (name, *values) in enumerate(rows):
        style = f"white-space:nowrap;padding-left:{px(5)}px;" + f"color:{theme.colors.muted}" * (not index)
        cells = "".join(f'<td align="right" style="{style}">{text.markup(value)}</td>' for value in values)
        lines.append(f"<tr><td>{text.markup(name)}</td>{cells}</tr>")
    return f'<table width="100%" cellspacing="0" cellpadding="{px(1)}">{"".join(lines)}</table>'


def tile(view: "Tile") -> str:
    c, pieces = theme.colors, []
    if plain(view.summary):
        pieces.append(_paragraph(text.markup(view.summary), f"color:{c.muted};font-style:italic"))
    if view.note:
        pieces.append(_paragraph(text.colored(view.note, c.gold)))
    for block in view.blocks:
        pieces.append(_caption(block.title))
        if block.rows:
            pieces.append(_table(block.rows) if view.card else _grid(block.rows))
        pieces += [_paragraph(text.markup(line)) for line in block.paragraphs]
    return "".join(pieces)


def results(listings: list[Listing]) -> str:
    muted = theme.colors.muted
    found = [
        _paragraph(f"{text.link(one.name, one.card)} {text.colored(f'· {one.game}', muted)}<br>{escape(one.summary)}")
        + _paragraph("&nbsp;", f"font-size:{px(3)}px")
        for one in listings
    ]
    return "".join(found) or _paragraph(text.colored("No card fits those words. Try fewer, or browse a shelf.", muted))


def shelf(listings: list[Listing]) -> str:
    if not listings:
        return _paragraph(
            text.colored("Nothing here yet. Pin a card, or make your own from the main menu.", theme.colors.muted)
        )
    pieces = []
    for heading, group in groupby(listings, lambda listing: listing.heading):
        links = [text.link(listing.name, listing.card) for listing in group]
        half = (len(links) + 1) // 2
        pairs = zip(links[:half], [*links[half:], ""], strict=False)
        rows = "".join(f'<tr><td width="50%">{left}</td><td>{right}</td></tr>' for left, right in pairs)
        pieces += [_caption(heading), f'<table width="100%" cellspacing="0" cellpadding="{px(2)}">{rows}</table>']
    return "".join(pieces)
