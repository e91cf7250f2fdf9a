"""The whole sheet as a form: who they are first, then their traits in columns, then what is seldom changed."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QSizePolicy, QWidget

from core.commands import RenameCombatant, SetSheetEntries
from core.views import sheet, subjects, temperaments
from core.views.sheet import SheetGroup, SheetTrait, SheetView, SheetWord
from gui import theme
from gui.features.sheet.controls import Dots, Fold, WritingBox
from gui.features.sheet.extras import Extras
from gui.features.sheet.own_traits import OwnTraits
from gui.state.changes import Change
from gui.state.navigation import Tab
from gui.state.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.choosers import Picker, Switch
from gui.widgets.controls import Button, Field
from gui.widgets.layout import clear, column, frame, row, scrolling
from gui.widgets.panel import Panel
from gui.widgets.saved_text import WritingField

WORD_HINTS = {
    "armor": "none, or 1/3",
    "levels": "0 -1 -1 -2 -2 -5",
    "road": "Humanity",
    "asset skills": "Drive, Crafts",
}
NOTES_HINT = "Notes. A line such as “Nature: Bravo”, “Specialties: …” or “Merits: …” gets its own place on the card."
# How many of the game's words, and of the switches, say who somebody is. The rest go last.
FIRST_WORDS = FIRST_SWITCHES = 2
# A group with a longer name than this in it takes one column.
LONGEST_IN_TWO_COLUMNS = 15


def _squeezable(words: str, size: int = 11) -> QLabel:
    label = text.label(words, size=size)
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return label


def _labeled(words: str, control: QWidget, width: int) -> QLayout:
    label = text.label(words, "muted", 11)
    label.setMinimumWidth(px(width))
    line = row(label, control, gap=4)
    line.setStretch(1, 1)
    return line


def _has_long_names(group: SheetGroup) -> bool:
    return any(len(trait.name) > LONGEST_IN_TWO_COLUMNS for trait in group.traits)


class SheetPanel(Panel):
    """Edits everyone who is selected, and shows the first of them."""

    depends_on = Change.CHRONICLE | Change.SELECTION

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._who: tuple[int, ...] = ()
        self._fields: dict[str, Field] = {}
        self._dots: dict[str, Dots] = {}
        self._switches: dict[str, Switch] = {}
        self._pickers: dict[str, Picker] = {}
        self._folds: dict[str, Fold] = {}
        self._word_rows: dict[str, QWidget] = {}
        self._word_folds: dict[str, Fold] = {}
        # The keys and names of the traits that have controls. None until the rest of the form is built.
        self._built_for: list[tuple[str, str]] | None = None
        self.notes = WritingBox(session, "Notes", NOTES_HINT)
        self.writing: dict[str, WritingField | WritingBox] = {
            "motive": WritingField(session, "Wants", "What they are after"),
            "secret": WritingField(session, "Secret", "What they hide"),
            "look": WritingField(session, "Look", "What strikes you first"),
            "manner": WritingField(session, "Manner", "How they act"),
            "notes": self.notes,
        }
        self.own_traits = OwnTraits(session)
        self._extras = Extras(session)
        self._form, self._groups = column(gap=3, margins=(6, 6, 2, 6)), column(gap=1)
        self.area = scrolling(frame(self._form))
        self.area.setProperty("look", "list")
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.back = Button("Card", self._go_back, "small", "arrow-left", "Back to the stat card")
        self._name = self._field("name", "Name")
        self._name.setFont(theme.font(13, strong=True))
        self._note = text.label("", "muted", 12, wrap=True)
        self.setProperty("look", "card")
        self.setLayout(column(row(self.back, self._name, gap=4), self._note, self.area, gap=4, margins=4))
        session.saving_edits.connect(self._save_edits)

    def field(self, name: str) -> Field:
        return self._fields[name]

    def _go_back(self) -> None:
        self._session.save_edits()
        self._session.navigation.show_tab(Tab.CARD)
        self._session.navigation.release_focus()

    def _write(self, name: str, value: str | int) -> None:
        self._session.do(
            RenameCombatant(who=self._who[0], name=str(value))
            if name == "name"
            else SetSheetEntries(who=self._who, entries={name: value})
        )

    def _write_pick(self, name: str) -> None:
        self._write(name, self._pickers[name].currentData())

    def _save_edits(self) -> None:
        for name, field in list(self._fields.items()):
            if (typed := field.take_edit()) is not None and self._who:
                self._write(name, typed)

    def _field(self, name: str, label: str, width: int = 0, placeholder: str = "") -> Field:
        field = self._fields[name] = Field(label, placeholder, width, "small" if width else "")
        field.setFont(theme.font(12))
        field.editingFinished.connect(self._save_edits)
        return field

    def _switch(self, name: str, label: str) -> Switch:
        switch = self._switches[name] = Switch(label, False, partial(self._write, name))
        switch.setFont(theme.font(12))
        return switch

    def _word(self, word: SheetWord, label_width: int) -> QWidget:
        control: QWidget
        if word.choices:
            control = self._pickers[word.key] = Picker(word.key, [("", "—"), *((one, one) for one in word.choices)])
            control.picked.connect(partial(self._write_pick, word.key))
            control.setFont(theme.font(12))
        else:
            control = self._field(word.key, word.key, placeholder=WORD_HINTS.get(word.key, "none"))
        self._word_rows[word.key] = frame(_labeled(word.key.capitalize(), control, label_width))
        return self._word_rows[word.key]

    def _build(self, view: SheetView) -> None:
        form = self._form
        switches = [self._switch(name, label) for name, label, _ in view.switches]
        form.addLayout(row(*switches[:FIRST_SWITCHES]))
        first_words = row()
        for word in view.words[:FIRST_WORDS]:
            first_words.addWidget(self._word(word, 0 if first_words.count() else 36), 1)
        form.addLayout(first_words)
        for name in ("motive", "secret"):
            form.addLayout(self._line_of_writing(name, 36))
        self.temperament = self._pickers["temperament"] = Picker("Temperament", temperaments.CAPTIONS.items())
        self.temperament.picked.connect(partial(self._write_pick, "temperament"))
        self.temperament.setFont(theme.font(12))
        form.addWidget(self.notes)
        form.addLayout(self._groups)
        own_fold = Fold(self._session, "Other traits", column(self.own_traits))
        own_fold.suggest(is_open=True)
        form.addWidget(own_fold)
        for title in dict.fromkeys(word.group for word in view.words if word.group):
            words = column(*(self._word(word, 90) for word in view.words if word.group == title), gap=3)
            fold = self._word_folds[title] = Fold(self._session, title, words)
            form.addWidget(fold)
        self._extras_fold = Fold(self._session, "Named pools and counters", column(self._extras))
        rest = column(
            _labeled("Temperament", self.temperament, 48),
            *(self._line_of_writing(name, 48) for name in ("look", "manner")),
            *switches[FIRST_SWITCHES:],
            *(self._word(word, 120) for word in view.words[FIRST_WORDS:] if not word.group),
            *(_labeled(label, self._field(name, label, 0, hint), 120) for name, label, _, hint in view.texts),
            gap=3,
        )
        self._rest_fold = Fold(self._session, "At the table", rest)
        form.addWidget(self._extras_fold)
        form.addWidget(self._rest_fold)
        form.addStretch(1)
        self._rest_fold.suggest(is_open=False)

    def _line_of_writing(self, name: str, label_width: int) -> QLayout:
        self.writing[name].setFont(theme.font(12))
        return _labeled(self.writing[name].accessibleName(), self.writing[name], label_width)

    def _trait(self, trait: SheetTrait, *, is_stacked: bool) -> QLayout:
        if trait.switch:
            return row(self._switch(trait.key, trait.name))
        field = self._field(trait.key, trait.name, 22 if trait.dots else 36)
        field.setFixedHeight(px(18))
        rating = row(field, gap=1)
        if trait.dots:
            dots = self._dots[trait.key] = Dots(12 if is_stacked else 8, trait.highest)
            dots.clicked.connect(partial(self._write, trait.key))
            rating.insertWidget(0, dots)
        if is_stacked:
            rating.addStretch(1)
            return column(_squeezable(trait.name), rating, gap=0)
        rating.insertWidget(0, _squeezable(trait.name), 1)
        return rating

    def _group(self, group: SheetGroup) -> Fold:
        """Attributes stand in a column for each category, as on a printed sheet."""
        columns = group.categories or (1 if _has_long_names(group) else 2)
        rows, grid = -(-len(group.traits) // columns), QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(px(7))
        grid.setVerticalSpacing(px(1))
        for number, trait in enumerate(group.traits):
            grid.addLayout(self._trait(trait, is_stacked=bool(group.categories)), number % rows, number // rows)
        for number in range(columns):
            grid.setColumnStretch(number, 1)
        return Fold(self._session, group.title, grid)

    def _build_groups(self, view: SheetView) -> None:
        for key, _ in self._built_for or ():
            for controls in (self._fields, self._dots, self._switches):
                controls.pop(key, None)
        clear(self._groups)
        self._folds = {group.title: self._group(group) for group in view.groups}
        for fold in self._folds.values():
            self._groups.addWidget(fold)
        # Controls that are built anew would otherwise come last.
        stops = [one for fold in self._folds.values() for one in (fold.heading, *fold.findChildren(QWidget))]
        focusable = (one for one in dict.fromkeys(stops) if one.focusPolicy() != Qt.FocusPolicy.NoFocus)
        for earlier, later in pairwise([self.notes, *focusable]):
            self.setTabOrder(earlier, later)

    def refresh(self) -> None:
        session = self._session
        who = session.selection.subjects or tuple(filter(None, [session.selection.subject]))
        if who != self._who:
            self._save_edits()
            self.own_traits.save_edits()
            for writing in self.writing.values():
                writing.save()
        self._who = who
        self.area.setHidden(not who)
        self._name.setHidden(not who)
        self._note.setText(f"Changes go to all {len(who)}." if who else "Add somebody, and their sheet shows here.")
        self._note.setHidden(len(who) == 1)
        if who:
            self._show(sheet.sheet(session.table, who[0]))

    def _show(self, view: SheetView) -> None:
        if self._built_for is None:
            self._build(view)
        if (layout := [(trait.key, trait.name) for trait in view.traits]) != self._built_for:
            self._build_groups(view)
            self._built_for = layout
        self._name.show_text(view.name)
        self.temperament.setCurrentIndex(self.temperament.findData(temperaments.written(self._session.table, view.id)))
        for word in view.words:
            self._word_rows[word.key].setHidden(not word.applies)
            if word.choices:
                self._pickers[word.key].setCurrentIndex(max(0, self._pickers[word.key].findData(word.value)))
            else:
                self._fields[word.key].show_text(word.value)
        for title, fold in self._word_folds.items():
            words = [word for word in view.words if word.group == title and word.applies]
            fold.setHidden(not words)
            fold.suggest(is_open=len(words) == 1 or any(word.value for word in words))
        for group in view.groups:
            is_written = any(trait.written for trait in group.traits)
            self._folds[group.title].suggest(is_open=is_written or not _has_long_names(group))
            for trait in group.traits:
                self._show_trait(trait)
        for name, _, on in view.switches:
            self._switches[name].setChecked(on)
        for name, _, value, _ in view.texts:
            self._fields[name].show_text(value)
        for name, value in view.writing.items():
            subject = subjects.of_sheet(self._session.table, view.id, name)
            self.writing[name].turn_to(subject, value, partial(_writing_on, self._who, name))
        self.own_traits.show_sheet(self._who, view)
        self._extras.show_sheet(self._who, view)
        self._extras_fold.suggest(is_open=bool(view.pools or view.counters))

    def _show_trait(self, trait: SheetTrait) -> None:
        if trait.switch:
            self._switches[trait.key].setChecked(bool(trait.written))
            return
        self._fields[trait.key].show_text("" if trait.written is None else str(trait.written))
        self._fields[trait.key].setPlaceholderText("" if trait.hint == "0" else trait.hint)
        if dots := self._dots.get(trait.key):
            dots.show_value(trait.written or 0)


def _writing_on(who: tuple[int, ...], name: str, typed: str) -> SetSheetEntries:
    return SetSheetEntries(who=who, entries={name: typed})
