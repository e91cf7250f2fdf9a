"""Cards and shelves as rich text."""

from collections.abc import Sequence
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING

from core.views import Block, LogLine, plain_text
from core.views.reference import BOOK_TITLE, NOTE_TITLE, CardView, ShelfEntry
from gui import theme
from gui.theme import px
from gui.widgets import text

if TYPE_CHECKING:
    from core.search.documents import Passage
    from core.views.board_tiles import BoardTile
    from core.views.card_pools import CardPool
    from core.views.search import SearchHit

SHORT_VALUE = 18
SHORT_LABEL = 11
NOTE_LINES = 12
NO_ANSWER = "No card answers that"
# Invisible characters before the first marked line, by which it is found once the card is laid out.
# Our font has them, so Qt need not look through the system's.
ANSWER_MARK = "\u200b" * 3
UNFOLD_LINK = "unfold:"
POOL_LINK = "pool:"


def _caption(title: str) -> str:
    style = f"color:{theme.colors.muted};font-size:{px(10)}px;font-weight:600;margin:{px(10)}px 0 {px(2)}px 0"
    return f'<p style="{style}">{escape(title.upper())}</p>' if title else ""


def _paragraph(html: str, extra: str = "") -> str:
    return f'<p style="margin:{px(3)}px 0 0 0;line-height:112%;{extra}">{html}</p>'


class _CardWriter:
    """Writes blocks, with the lines that answer a question marked and a button after each pool."""

    def __init__(self, marked: Sequence["Passage"] = (), pools: Sequence["CardPool"] = ()) -> None:
        self._marked, self._pools = marked, pools
        self._anchored = False

    def is_marked(self, title: str, line: str) -> bool:
        return any(passage.title == title and passage.text in " ".join(line.split()) for passage in self._marked)

    def _anchor(self, html: str) -> str:
        first, self._anchored = not self._anchored, True
        return ANSWER_MARK + html if first else html

    def _with_buttons(self, html: str, line: str) -> str:
        c = theme.colors
        style = f"color:{c.on_place};background-color:{c.place};font-weight:600;font-style:normal;text-decoration:none"
        for number, pool in enumerate(self._pools):
            if pool.line == line and pool.written in html:
                label = escape(f" {pool.label} ").replace(" ", "&nbsp;")
                html += f' <a href="{POOL_LINK}{number}" style="{style}">{label}</a>'
        return html

    def paragraph(self, title: str, line: str, html: str, style: str = "") -> str:
        html = self._with_buttons(html, line)
        if not self.is_marked(title, line):
            return _paragraph(html, style)
        cell = f'<td bgcolor="{theme.colors.answer}" style="color:{theme.colors.text}">{self._anchor(html)}</td>'
        layout = f'width="100%" cellspacing="0" cellpadding="{px(3)}" style="margin-top:{px(3)}px"'
        return f"<table {layout}><tr>{cell}</tr></table>"

    def block(self, block: Block) -> str:
        paragraphs = [self.paragraph(block.title, plain_text(line), text.markup(line)) for line in block.paragraphs]
        return "".join([_caption(block.title), self._table(block) if block.rows else "", *paragraphs])

    def _table(self, block: Block) -> str:
        """Short values are aligned right. Long ones are set as text beside a muted label."""
        width = max(map(len, block.rows))
        wordy = any(len(plain_text(row[-1])) > 2 * SHORT_VALUE // max(1, width - 1) for row in block.rows if row[1:])
        side = "left" if wordy else "right"
        quiet = f"color:{theme.colors.muted};font-size:{px(10)}px;padding-left:{px(3)}px"
        titles = [escape(column).replace(" ", "<br>") if width > 4 else escape(column) for column in block.columns]
        names = "".join(f'<td align="{side}" valign="bottom" style="{quiet}">{title}</td>' for title in titles)
        rows = [self._row(block, row, width, wordy) for row in block.rows]
        heading = f"<tr><td></td>{names}</tr>" if names else ""
        return f'<table width="100%" cellspacing="0" cellpadding="{px(1.5)}">{heading}{"".join(rows)}</table>'

    def _row(self, block: Block, row: tuple[LogLine, ...], width: int, wordy: bool) -> str:
        line = block.row_text(row)
        marked = self.is_marked(block.title, line)
        first, *rest = [self._with_buttons(text.markup(cell), line) for cell in row]
        opening = f'<tr bgcolor="{theme.colors.answer}">' if marked else "<tr>"
        first = self._anchor(first) if marked else first
        if not any(rest):
            return f'{opening}<td colspan="{width}">{first}</td></tr>'
        color = theme.colors.text if marked else theme.colors.muted
        unbroken = ' style="white-space:nowrap"' if len(plain_text(row[0])) <= SHORT_LABEL else ""
        cells = [f'<td width="32%" style="color:{color}">{first}</td>' if wordy else f"<td{unbroken}>{first}</td>"]
        for value, html in zip(row[1:], rest, strict=True):
            style = f"padding-left:{px(6)}px"
            if not wordy:
                is_short = len(plain_text(value)) <= SHORT_VALUE // (width - 1) and POOL_LINK not in html
                style += ";font-weight:600;white-space:nowrap" if is_short else ";font-weight:600"
            cells.append(f'<td align="{"left" if wordy else "right"}" style="{style}">{html}</td>')
        return f"{opening}{''.join(cells)}</tr>"


def _folded_line(blocks: Sequence[Block], unfolded: bool) -> str:
    counts = " · ".join(f"{block.title} ({len(block.paragraphs)})" for block in blocks)
    style = f"color:{theme.colors.muted};text-decoration:none;font-size:{px(11)}px"
    link = f'<a href="{UNFOLD_LINK}" style="{style}">{"▾" if unfolded else "▸"} {escape(counts)}</a>'
    return _paragraph(link, f"margin-top:{px(10)}px")


def card(
    view: CardView,
    marked: Sequence["Passage"] = (),
    pools: Sequence["CardPool"] = (),
    unfolded: bool = False,
    links_books: bool = False,
) -> str:
    c, page, writer = theme.colors, view.page, _CardWriter(marked, pools)
    in_play = text.colored(view.in_play, c.gold) if view.in_play else ""
    subtitle = " · ".join(filter(None, [text.markup(page.subtitle), escape(view.game), in_play]))
    pieces = [f'<p style="color:{c.muted};font-size:{px(11)}px;margin:0">{subtitle}</p>']
    summary_style = f"color:{c.muted};font-style:italic"
    pieces.append(writer.paragraph("", plain_text(page.summary), text.markup(page.summary), summary_style))
    if own := " · ".join(filter(None, [f"p. {view.book_page}" if view.book_page else "", view.note])):
        pieces.append(writer.paragraph(NOTE_TITLE, view.note, text.colored(own, c.gold)))
    pieces += [writer.block(block) for block in page.blocks if not block.folded]
    if view.book_text:
        pieces.append(_caption(BOOK_TITLE))
        pieces += [writer.paragraph(BOOK_TITLE, line, escape(line)) for line in view.book_text.splitlines()]
    for clipping in view.clippings:
        source = (
            text.link(clipping.citation, clipping.source.link)
            if links_books
            else text.colored(clipping.citation, c.muted)
        )
        pieces += [_caption(BOOK_TITLE), _paragraph(source, f"font-size:{px(11)}px")]
        pieces += [writer.paragraph(BOOK_TITLE, line, escape(line)) for line in clipping.text.splitlines()]
    if folded := [block for block in page.blocks if block.folded]:
        pieces.append(_folded_line(folded, unfolded))
        pieces += [writer.block(block) for block in folded if unfolded]
    return "".join(pieces)


def tile(view: "BoardTile") -> str:
    c, pieces = theme.colors, []
    if plain_text(view.summary):
        pieces.append(_paragraph(text.markup(view.summary), f"color:{c.muted};font-style:italic"))
    if view.note:
        pieces.append(_paragraph(text.colored(view.note, c.gold)))
    pieces += [_CardWriter().block(block) for block in view.blocks if not block.folded or len(view.blocks) == 1]
    if len(view.blocks) > 1 and (folded := [block.title for block in view.blocks if block.folded]):
        link = text.link(" · ".join(folded), view.card)
        pieces.append(_paragraph(link, f"font-size:{px(10)}px;margin-top:{px(6)}px"))
    return "".join(pieces)


def results(found: Sequence["SearchHit"]) -> str:
    """Cards with their answers; or, if none answers, with their summaries as guesses."""
    muted = theme.colors.muted
    pieces = []
    if not any(one.answer for one in found):
        advice = "These come nearest:" if found else "Try other words, or browse a shelf."
        pieces.append(_paragraph(text.colored(advice, muted)))
    for one in found:
        lines = [escape(passage.text) for passage in one.answer] or [escape(one.summary)]
        title = f"{text.link(one.name, one.card)} {text.colored(f'· {one.origin}', muted)}"
        pieces.append(_paragraph("<br>".join([title, *lines]), f"margin-top:{px(8)}px"))
    return "".join(pieces)


def note(found: "SearchHit") -> str:
    """The Storyteller's own writing, from just before the line that answers."""
    writer, lines = _CardWriter(found.marked), found.note.text.splitlines() if found.note else []
    first = next((number for number, line in enumerate(lines) if writer.is_marked("", line)), 0)
    shown = lines[max(0, first - 1) : first + NOTE_LINES]
    return _caption(found.origin) + "".join(writer.paragraph("", line, escape(line)) for line in shown)


def shelf(listings: list[ShelfEntry]) -> str:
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
