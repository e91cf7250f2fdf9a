"""The list of exports, each with a button that asks where to save it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.chronicle import OpenChronicle
from core.exchange.exporting import documents, markdown, tie_list
from core.views import reference, scene
from gui.features.exporting import printing, tie_pages
from gui.features.exporting.saving import FORMATS, save_export
from gui.state.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.choosers import Picker
from gui.widgets.controls import Button
from gui.widgets.layout import column, row
from gui.widgets.popover import Popover

EVERYONE = 0


class ExportPopover(Popover):
    def __init__(self, session: Session, near: QWidget) -> None:
        session.save_edits()
        super().__init__(session, near, "Export and print", 460)
        table, heading = session.table, session.heading
        self._people = scene.people(table)
        pins = len(reference.shelf(table, reference.PINS))
        self.who = Picker(
            "Who to export", [*self._people.items(), (EVERYONE, "Everyone in the scene")], session.selection.subject
        )
        self.who.setEnabled(bool(self._people))

        self.body.addWidget(text.caption("To print"))
        self._offer(
            "The scene's combatants",
            "Their numbers, with empty health boxes." if self._people else "Nobody is in the scene yet.",
            ".pdf",
            partial(self._save, heading.scene, partial(printing.combatants, table)),
            bool(self._people),
        )
        self._offer(
            "The pinned cards",
            f"{pins} pinned, with your notes." if pins else "Pin a card in the reference first.",
            ".pdf",
            partial(self._save, f"{heading.chronicle} cards", partial(printing.pinned_cards, table)),
            bool(pins),
        )
        self.body.addWidget(text.caption("The story"))
        self._offer_both("journal", "Every session, line by line.", markdown.journal, printing.journal)
        self._offer_both("recap", "What happened and what is open.", markdown.recap, printing.recap)
        self._offer_both("ties", "The map, with hidden ties too.", tie_list.as_markdown, tie_pages.as_pdf)
        self.body.addWidget(text.caption("To keep or pass on"))
        self._offer(
            "The chronicle",
            "All of it but the undo history. It imports again.",
            ".json",
            partial(self._save, heading.chronicle, lambda: documents.as_text(documents.of_chronicle(table))),
        )
        self._offer("A character", self.who, ".json", self._save_characters, bool(self._people))
        self._offer(
            "The log",
            "Every scene, in the order of play.",
            ".md",
            partial(self._save, f"{heading.chronicle} log", partial(markdown.log, table)),
        )

    def _offer_both(
        self, what: str, detail: str, as_text: Callable[[OpenChronicle], str], as_pdf: Callable[[OpenChronicle], bytes]
    ) -> None:
        name, table, title = f"{self.session.heading.chronicle} {what}", self.session.table, f"The {what}"
        self._add_line(
            title,
            detail,
            self._button(title, ".md", partial(self._save, name, partial(as_text, table))),
            self._button(title, ".pdf", partial(self._save, name, partial(as_pdf, table))),
        )

    def _offer(
        self, title: str, detail: str | QWidget, suffix: str, save: Callable[[str], None], ready: bool = True
    ) -> None:
        self._add_line(title, detail, self._button(title, suffix, save, ready))

    @staticmethod
    def _button(title: str, suffix: str, save: Callable[[str], None], ready: bool = True) -> Button:
        button = Button(f"{FORMATS[suffix]}…", partial(save, suffix))
        button.setAccessibleName(f"{title} as {FORMATS[suffix]}")
        button.setFixedWidth(px(110))
        button.setEnabled(ready)
        return button

    def _add_line(self, title: str, detail: str | QWidget, *buttons: Button) -> None:
        under = text.label(detail, "muted", 12) if isinstance(detail, str) else detail
        line = row(column(text.label(title), under, gap=2), row(*buttons), gap=14)
        line.setStretch(0, 1)
        self.body.addLayout(line)

    def _save_characters(self, suffix: str) -> None:
        chosen = [who for who in self._people if self.who.currentData() in (who, EVERYONE)]
        title = f"{self.session.heading.scene} characters" if chosen[1:] else self._people[chosen[0]]
        table = self.session.table
        self._save(title, lambda: documents.as_text(documents.of_characters(table, chosen)), suffix)

    def _save(self, title: str, content: Callable[[], str | bytes], suffix: str) -> None:
        session, window = self.session, self.window()
        # The popover would take the dialog's Escape for itself.
        self.dismiss()
        save_export(session, window, title, content, suffix)
