"""Finding ready-made characters and bringing them in. It stays open, so that a scene is filled in one go."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from core.commands import ForgetCharacter
from core.commands.cast import MOST_COPIES
from core.file_actions import cast_library
from core.views import cast
from gui.features.cast.builder import BuilderPopover
from gui.features.cast.cast_list import CastList
from gui.state.session import Session
from gui.theme import px
from gui.widgets import dragging, text
from gui.widgets.choosers import Stepper, Switch
from gui.widgets.controls import Button, Field
from gui.widgets.layout import column, frame, row, scrolling
from gui.widgets.popover import Popover, at_point

NOBODY = "Nobody matches. To put your own here, right-click a combatant and choose Keep in the library."
STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -7, Qt.Key.Key_PageDown: 7}
# The height that the rest of the popover and the window's header take.
ROOM_BESIDE_LIST = 350


class CastPopover(Popover):
    sticky = True

    def __init__(self, session: Session, near: QWidget) -> None:
        super().__init__(session, near, "Cast", 326)
        self._entries: list[cast.CastEntry] = []
        self._counted = False
        self._fighting = session.heading.fighting
        self.search = Field("Search the cast", "Search: thug x4, pistol, occult…")
        self.list = CastList()
        self.list.setFixedHeight(max(px(120), min(px(400), self.window().height() - px(ROOM_BESIDE_LIST))))
        self.details = text.label("", "muted", 12, wrap=True)
        self.problems = text.label("", "warning", 12, wrap=True)
        reading = scrolling(frame(column(self.problems, self.details, None)))
        reading.setFixedHeight(px(100))
        self.count = Stepper("How many copies", 1, 1, MOST_COPIES)
        self.group = Switch("As a group", True, lambda on: None)
        text.tip(self.group, "Several share one row and one initiative.")
        self.remove = Button("Remove", self._remove, "small", hint="Takes the chosen character off this list.")
        self.add = Button("Add", self._add, "primary", hint="Or double-click, or drag onto the tracker or a zone.")
        for widget in (self.search, self.list, reading):
            self.body.addWidget(widget)
        self.body.addLayout(row(self.count, self.group, None, self.add, gap=8))
        self.top.insertWidget(1, self.remove)
        if title := session.heading.builder:
            self.top.insertWidget(2, Button(f"{title}…", self._build, "small"))
        self.search.textChanged.connect(self._typed)
        self.search.returnPressed.connect(self._add)
        self.count.field.returnPressed.connect(self._add)
        self.list.currentRowChanged.connect(self._show_chosen)
        self.list.doubleClicked.connect(self._add)
        self.list.pulled.connect(self._drag)
        self.refresh()

    def open(self) -> None:
        """Opens over the side panel, which leaves the tracker and the zones free to drop on."""
        window = self.window()
        self.open_at(at_point(window.mapToGlobal(QPoint(window.width(), px(48)))), self.search)

    def refresh(self) -> None:
        found, chosen = cast.listing(self.session.table), self.list.chosen
        self._entries = found.entries
        self.problems.setText("\n".join(found.problems))
        self.problems.setVisible(bool(found.problems))
        self._filter(chosen.id if chosen else "")

    def changed_elsewhere(self) -> None:
        """Closes when a fight starts, since it covers the side panel."""
        was_fighting, self._fighting = self._fighting, self.session.heading.fighting
        if self._fighting and not was_fighting:
            self.dismiss()
        else:
            self.refresh()

    def _filter(self, chosen: str = "") -> None:
        words, count = cast.split_count(self.search.text())
        self.list.show_entries(cast.search(self._entries, words, several=(count or 1) > 1), chosen)
        self._show_chosen()

    def _typed(self) -> None:
        count = cast.split_count(self.search.text())[1]
        if count is not None or self._counted:
            self.count.show_value(1 if count is None else count)
        self._counted = count is not None
        self._filter()

    def _show_chosen(self) -> None:
        entry = self.list.chosen
        self.details.setText("\n".join(filter(None, (entry.about, entry.gear, entry.traits))) if entry else NOBODY)
        self.add.setEnabled(entry is not None)
        self.remove.setVisible(bool(entry and entry.removable))
        for widget in (self.count, self.group):
            widget.setEnabled(bool(entry and entry.copied))

    def _add(self) -> None:
        if entry := self.list.chosen:
            command = cast.bring(self.session.table, entry, self.count.value, self.group.isChecked())
            if self.do(command).ok:
                self.search.selectAll()

    def _build(self) -> None:
        self.dismiss()
        BuilderPopover(self.session, self.window()).open()

    def _drag(self) -> None:
        if entry := self.list.chosen:
            count = self.count.value if entry.copied else 1
            payload = dragging.DragPayload(cast=entry.id, count=count, group=self.group.isChecked())
            dragging.start(self, payload, f"{entry.name} ×{count}" if count > 1 else entry.name)

    def _remove(self) -> None:
        if (entry := self.list.chosen) and entry.copied:
            self.session.report(cast_library.remove(self.session.table, entry))
        elif entry:
            self.do(ForgetCharacter(name=entry.name))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif by := next((by for key, by in STEPS.items() if key == event.key()), 0):
            self.list.step(by)
        else:
            super().keyPressEvent(event)
