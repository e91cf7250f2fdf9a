"""The preview of an import: the source, which can be corrected, beside the sheets that it gives."""

from collections.abc import Callable
from functools import partial
from itertools import starmap
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from core.views import importing
from gui import theme
from gui.features.importing.correction_strip import CorrectionStrip
from gui.features.importing.source_box import SourceBox, legend
from gui.state.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.browser import Browser
from gui.widgets.choosers import Picker, Switch
from gui.widgets.controls import Button
from gui.widgets.layout import row
from gui.widgets.popover import Popover

PAUSE_MS = 250
# A longer text would make the box crawl, so only its sheets are shown.
LONGEST_IN_BOX = 200_000
INVITATION = "What is understood, and what is kept as notes, shows here."


def is_pdf(source: Path | str) -> bool:
    return isinstance(source, Path) and source.suffix.casefold() == ".pdf"


def _markup(position: int, entry: importing.ImportEntry) -> str:
    lines = [text.markup(line) for line in entry.understood]
    if entry.notes:
        lines.append(text.colored("Kept as notes", theme.colors.on_personal))
        lines += [text.colored(line, theme.colors.muted) for line in entry.notes.splitlines()]
    name = f'<a name="sheet{position}">{text.colored(entry.name, theme.colors.text)}</a>'
    return f"<h3>{name}</h3><p>{'<br>'.join(lines)}</p>"


class ImportPopover(Popover):
    """`sources` are files or texts, which are offered one after the other."""

    sticky = True

    def __init__(
        self, session: Session, near: QWidget, sources: list[Path | str], add_books: Callable[[list[Path]], None]
    ) -> None:
        super().__init__(session, near, "Import characters", 960)
        self._sources, self._add_books = sources, add_books
        self._preview = importing.Preview("")
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._read)
        self._corrections: dict[int, importing.Reading] = {}
        self._encoding = ""
        self._sheet_in_view = 0
        # The box's text when it was last read, and whether that is read in place of the source.
        self._text = ""
        self._typed = False
        self.box = SourceBox()
        self.box.setFixedSize(px(500), px(380))
        self.box.textChanged.connect(self._edited)
        self.box.pointed.connect(self._offer)
        self.shown = Browser("Preview", session.navigation.show_card)
        self.shown.setFixedHeight(px(380))
        self.legend = text.LinkLabel("", session.navigation.show_card, 12)
        self.encoding = Picker("Encoding")
        self.encoding.setFixedWidth(px(250))
        text.tip(self.encoding, "If accents look wrong, choose how the file was saved")
        self.encoding.picked.connect(self._encoding_picked)
        self._encoding_label = text.label("Encoding", "muted")
        self.strip = CorrectionStrip(self._correct, self._take_back, self._next_guess)
        self.summary = text.label(wrap=True)
        self.players = Switch("As player characters", False, lambda _: None)
        self._copy = Button("Add a copy", partial(self._bring, False))
        self._update = Button("Update", partial(self._bring, True), "primary", hint="Wounds and effects stay")
        self._import = Button("Import", partial(self._bring, False), "primary")
        self._skip = Button("Skip this file", self._next)
        self._as_book = Button("Add it as a book", self._shelve)
        heading = row(self.legend, None, self._encoding_label, self.encoding)
        self.body.addLayout(heading)
        self.body.addLayout(row(self.box, self.shown, gap=12))
        self.body.addWidget(self.strip)
        self.body.addWidget(self.summary)
        self.body.addLayout(row(self.players, None, self._skip, self._as_book, self._copy, self._update, self._import))
        self._begin()

    @property
    def has_content(self) -> bool:
        return bool(self._sources[0] or self.box.toPlainText())

    def queue(self, sources: list[Path | str]) -> None:
        self._sources = [*self._sources, *sources]
        self._skip.show()

    def _shelve(self) -> None:
        path = Path(self._sources[0])
        self._next()
        self._add_books([path])

    def _begin(self) -> None:
        source = self._sources[0]
        self.title.setText(f"Import {source.name}" if isinstance(source, Path) else "Import characters")
        self._skip.setVisible(len(self._sources) > 1)
        self._encoding = ""
        self._load()
        for widget in (self.encoding, self._encoding_label):
            widget.setVisible(bool(self._preview.encoding))
        found = self._preview
        # A file of JSON has no pieces to mark, and nobody would want to read it.
        is_worth_showing = isinstance(source, str) or bool(found.pieces or (found.text and not found.entries))
        for part in (self.box, self.strip, self.legend):
            part.setVisible(is_worth_showing and len(found.text) <= LONGEST_IN_BOX)
        self._refit()

    def _load(self) -> None:
        """Reads the source afresh, and puts its text in the box."""
        self._typed, self._corrections, self._sheet_in_view = False, {}, 0
        found = self._preview = self._found(self._sources[0])
        self.box.blockSignals(True)
        self.box.setPlainText(found.text if len(found.text) <= LONGEST_IN_BOX else "")
        self.box.blockSignals(False)
        self._text = self.box.toPlainText()
        self.box.setReadOnly(isinstance(self._sources[0], Path) and not found.encoding)
        self.encoding.offer(importing.ENCODINGS.items(), found.encoding)
        self._show(keep_place=False)
        self._next_guess()

    def _found(self, source: Path | str) -> importing.Preview:
        self._pause.stop()
        if not source:
            return importing.Preview("")
        return importing.preview(self.session.table, source, self._corrections, self._encoding)

    def _encoding_picked(self) -> None:
        self._encoding = self.encoding.currentData()
        self._load()

    def _edited(self) -> None:
        self._typed = True
        self._pause.start()

    def _offer(self) -> None:
        piece = self.box.current
        offer = importing.offer(self.session.table, self._preview, piece) if piece else importing.Offer()
        self.strip.show_offer(offer, bool(self._preview.pieces))
        if piece and (position := self._preview.character_at(piece)) != self._sheet_in_view:
            self._sheet_in_view = position
            self.shown.scrollToAnchor(f"sheet{position}")
        self.strip.take_back.setEnabled(bool(self._corrections))
        self.strip.next_guess.setEnabled(any(one != piece for one in self._preview.guesses))

    def _next_guess(self, after: int | None = None) -> None:
        if after is None:
            after = self.box.current.start if self.box.current else -1
        if guesses := self._preview.guesses:
            self.box.go_to(next((one for one in guesses if one.start > after), guesses[0]))

    def _correct(self, reading: importing.Reading) -> None:
        if not (piece := self.box.current):
            return
        self._corrections.pop(piece.start, None)
        self._corrections[piece.start] = reading
        self._read()
        self._return_to(piece.start)
        if piece.mark == "guessed":
            self._next_guess(piece.start)

    def _take_back(self) -> None:
        start, _ = self._corrections.popitem()
        self._read()
        self._return_to(start)

    def _return_to(self, start: int) -> None:
        if piece := next((one for one in self._preview.pieces if one.start == start), None):
            self.box.go_to(piece)

    def _read(self) -> None:
        before, self._text = self._text, self.box.toPlainText()
        self._corrections = importing.moved(self._corrections, before, self._text)
        self._preview = self._found(self._text if self._typed else self._sources[0])
        self._show(keep_place=True)
        if before != self._text and self._preview.guesses:
            self.box.point_at(self._preview.guesses[0])

    def _show(self, keep_place: bool) -> None:
        found = self._preview
        problem = text.colored(found.summary or INVITATION, theme.colors.text if found.summary else theme.colors.muted)
        self.shown.show_html("".join(starmap(_markup, enumerate(found.entries))) or problem, keep_place)
        self.box.lay_out(found.is_table)
        self.box.mark(found.pieces if self._text else ())
        self.legend.setText(legend(found.pieces) or "&nbsp;")
        self.summary.setText(f"{found.summary} {found.clash}".strip() if found.entries else "")
        self._as_book.setVisible(is_pdf(self._sources[0]) and not found.entries)
        self._copy.setVisible(bool(found.clash))
        self._update.setVisible(bool(found.clash))
        self._import.setVisible(not found.clash)
        self._import.setEnabled(bool(found.entries))
        self._refit()

    def _refit(self) -> None:
        if self.isVisible():
            self.refit()

    def changed_elsewhere(self) -> None:
        self._pause.start()

    def _bring(self, update: bool) -> None:
        clash = self._preview.clash
        if self._pause.isActive():
            self._read()
        if not self._preview.entries or self._preview.clash != clash:
            return
        if self._send(self._preview.found.command(update, self.players.isChecked())).ok:
            self._next()

    def _next(self) -> None:
        self._sources = self._sources[1:]
        if self._sources:
            self._begin()
        else:
            self._close()

    def _close(self) -> None:
        self._pause.stop()
        self.dismiss()
        self.session.navigation.release_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)
