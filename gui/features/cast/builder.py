"""The popover that builds a character from the game's blueprint."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from core.views import Param, builder
from core.views.builder import Dial, Page
from gui.state.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.choosers import Stepper, Switch, Tabs
from gui.widgets.controls import Button, ButtonGroup, Field
from gui.widgets.layout import clear, column, frame, row, rule, scrolling
from gui.widgets.popover import Popover, at_point

WIDTH = 860


class Draft:
    """What has been chosen so far. It outlasts the popover."""

    def __init__(self, _session: Session) -> None:
        self.settings: dict[str, int | str] = {}
        self.dots: dict[str, int] = {}


class DialGrid(QWidget):
    """One page. Its controls are made again only when the traits or their ratings change."""

    def __init__(self, popover: "BuilderPopover") -> None:
        super().__init__()
        self._popover = popover
        self._dials: dict[str, Dial] = {}
        self.controls: dict[str, Stepper | Switch] = {}
        self._box = column(margins=(0, 0, 4, 0))
        self.setLayout(self._box)

    def show_page(self, page: Page) -> None:
        earlier, self._dials = self._dials, {dial.key: dial for dial in page.dials}
        if [(one.key, one.ratings) for one in earlier.values()] != [(one.key, one.ratings) for one in page.dials]:
            self._lay_out(page)
        for dial in page.dials:
            if isinstance(control := self.controls[dial.key], Switch):
                control.setChecked(bool(dial.value))
            else:
                control.show_value(dial.value)

    def _lay_out(self, page: Page) -> None:
        clear(self._box)
        self.controls, grid = {}, QGridLayout()
        grid.setHorizontalSpacing(px(10))
        grid.setVerticalSpacing(px(2))
        rows = -(-len(page.dials) // page.columns)
        for number, dial in enumerate(page.dials):
            cell = self._cell(dial)
            cell.setFixedHeight(px(26))
            text.tip(cell, dial.hint)
            grid.addWidget(cell, number % rows, number // rows)
        for number in range(page.columns):
            grid.setColumnStretch(number, 1)
        self._box.addLayout(grid)
        self._box.addStretch(1)

    def _cell(self, dial: Dial) -> QWidget:
        cell: QWidget
        if dial.is_switch:
            cell = self.controls[dial.key] = Switch(dial.label, bool(dial.value), partial(self._set, dial.key))
        else:
            stepper = self.controls[dial.key] = Stepper(dial.label, dial.value, dial.ratings[0], dial.ratings[-1])
            stepper.changed.connect(partial(self._set, dial.key))
            cell = frame(row(stepper, text.label(dial.label), None))
        return cell

    def _set(self, key: str, wanted: int) -> None:
        self._popover.set_dots(key, self._dials[key].nearest(wanted))


class BuilderPopover(Popover):
    sticky = True

    def __init__(self, session: Session, near: QWidget) -> None:
        super().__init__(session, near, session.heading.builder, WIDTH)
        self._draft = session.form(Draft)
        self._plan = builder.blueprint(session.table, self._draft.settings, self._draft.dots)
        self.settings: dict[str, ButtonGroup | Stepper] = {}
        self.fields: dict[str, Field] = {}
        self._settings_row, self._fields_row, self._tabs_row = row(gap=14), row(), row()
        self.first_title = text.label(size=13, strong=True)
        self.first, self.others = DialGrid(self), DialGrid(self)
        self.first.setFixedHeight(px(88))
        self.tabs = Tabs([], "")
        self._area = scrolling(self.others)
        self._area.setFixedHeight(px(228))
        self.numbers, self.warning = text.label(size=13), text.label("", "warning", 12)
        for label in (self.numbers, self.warning):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.add = Button("Add to the scene", self._add, "primary")
        self.top.insertWidget(1, Button("The rule", self._show_rule, "link"))
        foot = row(column(self.numbers, self.warning, gap=0), self.add)
        foot.setStretch(0, 1)
        self.body.addLayout(column(self._settings_row, self._fields_row, rule(), self.first_title, self.first))
        self.body.addLayout(column(self._tabs_row, self._area, rule(), foot))
        self.refresh()

    def open(self) -> None:
        self.open_at(at_point(self.window().mapToGlobal(QPoint(px(150), px(64)))), next(iter(self.fields.values())))

    def _show_rule(self) -> None:
        self.session.navigation.show_card(self._plan.card)

    def set_dots(self, key: str, dots: int) -> None:
        self._draft.dots[key] = dots
        self.refresh()

    def _set(self, name: str, value: int | str) -> None:
        self._draft.settings[name] = value
        if builder.is_preset(self.session.table, name):
            self._draft.dots.clear()
        self.refresh()

    def _setting(self, param: Param) -> ButtonGroup | Stepper:
        value = self._draft.settings.get(param.name, param.default)
        if not param.choices:
            stepper = Stepper(param.label, int(value), param.min, param.max)
            stepper.changed.connect(partial(self._set, param.name))
            return stepper
        buttons = ButtonGroup([(one.id, one.label) for one in param.choices], str(value))
        buttons.chosen.connect(partial(self._set, param.name))
        return buttons

    def _lay_out(self) -> None:
        for line in (self._settings_row, self._fields_row, self._tabs_row):
            clear(line)
        self.settings = {param.name: self._setting(param) for param in self._plan.settings}
        for param in self._plan.settings:
            self._settings_row.addLayout(row(text.label(param.label, "muted", 12), self.settings[param.name]))
        self._settings_row.addStretch(1)
        self.fields = {key: Field(label, label) for key, label in self._plan.texts.items()}
        for key, field in self.fields.items():
            field.setText(str(self._draft.settings.get(key, "")))
            field.textChanged.connect(partial(self._draft.settings.__setitem__, key))
            field.returnPressed.connect(self._add)
            self._fields_row.addWidget(field)
        titles = [page.title for page in self._plan.pages[1:]]
        self.tabs = Tabs([(title, title) for title in titles], titles[0])
        self.tabs.setAccessibleName("Kinds of trait")
        self.tabs.chosen.connect(self.refresh)
        self._tabs_row.addWidget(self.tabs)

    def refresh(self) -> None:
        plan = self._plan = builder.blueprint(self.session.table, self._draft.settings, self._draft.dots)
        if list(self.settings) != [param.name for param in plan.settings]:
            self._lay_out()
        first, *others = plan.pages
        self.first_title.setText(first.caption)
        self.first.show_page(first)
        for number, page in enumerate(others):
            self.tabs.setTabText(number, page.caption)
        self.others.show_page(others[self.tabs.names.index(self.tabs.value)])
        self.numbers.setText(builder.numbers(self.session.table, plan))
        self.warning.setText(plan.warning)

    def _add(self) -> None:
        # A number that is still being typed counts too.
        self.add.setFocus()
        self.refresh()
        if self.finish(self._plan.command).ok:
            self._draft.settings.clear()
            self._draft.dots.clear()
