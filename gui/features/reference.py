from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from core.commands import DropCard, MarkCard, ShowCard
from core.commands.book_pages import UnmarkPage
from core.views import MenuEntry, book_marks, card_entries, reference, subjects
from core.views.book_marks import BookPlace
from core.views.reference import CardView
from gui import theme
from gui.features.books.reading import reading, used_books
from gui.features.effects import drop_actions
from gui.features.players.actions import show_to_players
from gui.state.changes import Change
from gui.state.session import Session
from gui.theme import icons
from gui.widgets import cards, dragging, game_menu, text
from gui.widgets.card_browser import CardBrowser
from gui.widgets.choosers import Tabs
from gui.widgets.controls import Button, Menu
from gui.widgets.layout import column, frame, row
from gui.widgets.panel import Panel
from gui.widgets.popover import on_screen
from gui.widgets.saved_text import WritingField

if TYPE_CHECKING:
    from core.search.documents import Passage
    from core.views.card_pools import CardPool
    from gui.features.books.card_page import CardPageLink
    from gui.features.books.reader import Reader
    from gui.features.books.reader_window import ReaderWindow

LONGEST_TRAIL = 50
WIDEST_ACTION = 240
# A page that is opened borrows room from the panel above.
READING_HEIGHT = 400


class Title(QLabel):
    """A card that can be put in play is dragged by its title."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._is_power = False
        self.card = ""
        self._pressed: QPoint | None = None
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(theme.font(24, display=True))
        self.setWordWrap(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def show_card(self, view: CardView) -> None:
        self.show_title(view.name, view.id if view.playable or view.usable else "")
        self._is_power = view.usable

    def show_title(self, title: str, draggable_card: str = "") -> None:
        self.card = draggable_card
        self.setText(title)
        self.setCursor(Qt.CursorShape.OpenHandCursor if self.card else Qt.CursorShape.ArrowCursor)
        text.tip(self, "Drag it onto the scene, a zone or a combatant." if self.card else "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        user = (self._session.selection.subject or 0) if self._is_power else 0
        if self.card and (user or not self._is_power) and dragging.has_left(self._pressed, event):
            self._pressed = None
            dragging.start(self, dragging.DragPayload(card=self.card, user=user), self.text())


class Reference(Panel):
    depends_on = Change.CHRONICLE | Change.SELECTION

    def __init__(self, session: Session) -> None:
        super().__init__(session, drawn=True)
        self.view: CardView | None = None
        self._trail: list[str | BookPlace] = []
        self.reader: Reader | None = None
        self.reader_window: ReaderWindow | None = None
        self.book_link: CardPageLink | None = None
        self._listed: object = None
        self._shows_page = self._shows_pinned = self._uses_books = False
        names = reference.main_shelves(session.table)
        self.shelves = Tabs([(name, name) for name in names], names[0])
        self.more = Button("More ▾", self._open_shelves, "tab", hint="The other shelves, and your pins")
        self.more.setCheckable(True)
        self._pools_of: int | None = None
        self.shelves.chosen.connect(self._show_shelf)
        self.title = Title(session)
        self.back = Button("", self._go_back, "flat", "arrow-left", "Back")
        self.put = Button("", self._open_targets, "flat", "circle-plus", "Bring it into play")
        self.write = Button("", self._open_changes, "flat", "pencil", "Notes, rulings and copies")
        self.pin = Button("", self._toggle_pin, "flat", "pin", "Pin this card")
        self.share = Button("", self._share, "flat", "monitor", "Show this card to the players")
        self._heading = frame(row(self.title, self.back, self.put, self.share, self.write, self.pin, gap=0))
        self.note = WritingField(session, "Your note on this card", "Your note")
        self.page = WritingField(session, "Page in your book", "page", 54)
        self._own = frame(row(self.note, self.page, margins=(0, 2, 6, 4)))
        self._own.hide()
        self.browser = CardBrowser("Card", session.navigation.show_card, links_books=True)
        self.browser.pool_clicked.connect(self._roll)
        self.browser.link_pulled.connect(self._drag_link)
        self.act = Button("", self._act, "small")
        self.act.hide()
        self._card_column = column(self._heading, self.act, self._own, self.browser, gap=0, margins=(12, 6, 5, 8))
        self._card = frame(self._card_column, "card")
        self._column = column(row(self.shelves, self.more, None, gap=11), self._card)
        self.setLayout(self._column)
        if place := session.navigation.open_book:
            self._show_book(place)
        elif card_id := session.navigation.open_card:
            self.show_card(card_id)
        else:
            self._show_shelf()
        session.navigation.card_requested.connect(self.show_card)
        session.navigation.page_requested.connect(self._show_page)
        session.navigation.book_requested.connect(self._open_book)
        session.navigation.books_changed.connect(self._offer_book_page)

    def _set_view(self, view: CardView | None) -> None:
        self.view = view
        self._session.navigation.open_card = view.id if view else ""
        self._show_book_link()
        if view is None:
            self.act.hide()

    def _offer_book_page(self) -> None:
        self._uses_books = False
        self._show_book_link()

    def _show_book_link(self) -> None:
        """Listing the books reads their folder, so once there is one it is done only after a change."""
        if self.view and not self._uses_books:
            self._uses_books = bool(used_books(self._session))
        is_offered = bool(self.view and self._uses_books)
        if is_offered and self.book_link is None:
            from gui.features.books.card_page import CardPageLink

            self.book_link = CardPageLink(self._session)
            self._card_column.insertWidget(1, self.book_link)
        if self.book_link:
            self.book_link.setVisible(is_offered)
            if self.view and is_offered:
                self.book_link.show_card(self.view.id)

    def _leave_trace(self, destination: str) -> None:
        """Notes what is shown, for Back. A page that was only highlighted in the search's results is not noted."""
        place = self._session.navigation.open_book
        if self.view and self.view.id != destination:
            self._trail.append(self.view.id)
        elif place and not place.is_preview and place.link != destination:
            self._trail.append(place)
        del self._trail[:-LONGEST_TRAIL]

    def _open_book(self, place: BookPlace, takes_keyboard: bool) -> None:
        self._leave_trace(place.link)
        if self._trail[-1:] == [place]:
            self._trail.pop()
        self._show_book(place)
        if takes_keyboard and self.reader:
            self.reader.setFocus()

    def _show_book(self, place: BookPlace) -> None:
        if self.reader is None:
            from gui.features.books.reader import Reader

            self.reader = Reader(self._session, self)
            self.reader.moved.connect(self._follow_reader)
            self.reader.back_requested.connect(self._go_back)
            self.reader.larger_requested.connect(self._enlarge)
            self._column.addWidget(self.reader)
        self._save_note()
        self._set_view(None)
        self._shows_page = True
        self._unmark_shelf()
        self._follow_reader(place)
        self._card.hide()
        self.reader.show()
        if not place.is_preview:
            self.reader.setMinimumHeight(min(theme.px(READING_HEIGHT), self.window().height() // 2))
        self._column.activate()
        self.reader.open(place)

    def _follow_reader(self, place: BookPlace) -> None:
        self._session.navigation.open_book = place

    def _close_book(self) -> None:
        if self.reader and self._session.navigation.open_book:
            self._session.navigation.open_book = None
            if self.reader.canvas.hasFocus():
                self._session.navigation.release_focus()
            self.reader.hide()
            self.reader.setMinimumHeight(0)
            self._card.show()

    def _enlarge(self) -> None:
        from gui.features.books.reader_window import ReaderWindow

        self.reader_window = self.reader_window or ReaderWindow(self._session, self)
        if self.reader:
            self.reader_window.read(self.reader.place)

    def _entry(self) -> MenuEntry | None:
        if self.view is None or self.view.usable:
            return None
        return card_entries.of_card(self._session.table, self.view.id, self._session.selection.subject)

    def _offer_action(self) -> None:
        if entry := self._entry():
            self.act.set_caption(entry.label, theme.px(WIDEST_ACTION), " ▾" if entry.submenu else "")
        self.act.setHidden(entry is None)

    def _act(self) -> None:
        if (entry := self._entry()) and entry.submenu:
            menu = Menu(self)
            game_menu.add_moves(menu, self._session, entry.submenu)
            menu.open_at(self.act.below())
        elif entry:
            game_menu.run_entry(self._session, self, on_screen(self.act), entry)

    def _drag_link(self, card: str) -> None:
        if card.startswith(book_marks.LINK):
            return
        view = reference.card(self._session.table, card)
        user = (self._session.selection.subject or 0) if view.usable else 0
        if user or (view.playable and not view.usable):
            dragging.start(self, dragging.DragPayload(card=view.id, user=user), view.name)

    def _open_shelves(self) -> None:
        if self._shows_page:
            self._unmark_shelf()
        else:
            self._mark_shelf(self.shelves.value)
        menu = Menu(self)
        for name in reference.SHELVES:
            if name not in self.shelves.names:
                menu.add(name, partial(self.shelves.choose, name), name == self.shelves.value)
        if titles := used_books(self._session):
            books = menu.sub("Your books")
            for book, title in titles.items():
                books.add(title, partial(self._session.navigation.show_book, BookPlace(book, 1), takes_keyboard=True))
        menu.open_at(self.more.below())

    def _mark_shelf(self, name: str) -> None:
        self.shelves.show_value(name)
        self.more.setChecked(name not in self.shelves.names)
        self.more.setText(f"{name.split()[-1] if self.more.isChecked() else 'More'} ▾")

    def _unmark_shelf(self) -> None:
        """A page is on no shelf. Back still leads to the last one."""
        last = self.shelves.value
        self.shelves.show_value("")
        self.shelves.value = last
        self.more.setChecked(False)
        self.more.setText("More ▾")

    def _show_shelf(self) -> None:
        self._mark_shelf(self.shelves.value)
        self._save_note()
        self._close_book()
        self._set_view(None)
        self._trail.clear()
        self._listed, self._shows_page = None, False
        self._heading.hide()
        self._own.hide()
        self._list_shelf()

    def _list_shelf(self) -> None:
        shown = self._session.table.state.library, self.shelves.value
        if shown != self._listed or self.shelves.value == reference.PINS:
            self._listed = shown
            entries = reference.shelf(self._session.table, self.shelves.value)
            if self.shelves.value == reference.PINS and book_marks.pins(self._session.table):
                entries += self._session.form(reading).pinned_pages()
            self.browser.show_html(cards.shelf(entries))

    def show_card(self, card: str, marked: "tuple[Passage, ...]" = ()) -> None:
        if not card:
            self._show_shelf()
            return
        self._save_note()
        view = reference.card(self._session.table, card)
        self._leave_trace(view.id)
        self._own.hide()
        self._show(view, marked)

    def _show(self, view: CardView, marked: "tuple[Passage, ...]" = ()) -> None:
        subject = self._session.selection.subject
        # A question stays on one card for many keystrokes, and `refresh` keeps that card's pools up to date.
        pools = self.browser.pools if view == self.view and subject == self._pools_of else self._pools(view)
        is_new = view != self.view
        self._show_heading(view)
        if is_new:
            self._offer_action()
        elif self.book_link:
            self.book_link.put_off()
        # While the card is hidden, its changes are laid out together.
        self._close_book()
        self.browser.show_card(view, marked, pools)

    def _pools(self, view: CardView) -> "tuple[CardPool, ...]":
        from core.views import card_pools

        self._pools_of = self._session.selection.subject
        return card_pools.of_page(self._session.table, view.page, self._pools_of)

    def _show_heading(self, view: CardView) -> None:
        if view == self.view:
            return
        self._set_view(view)
        if self._shows_page:
            self._mark_shelf(self.shelves.value)
        self._shows_page = False
        if view.shelf and self.shelves.value not in (view.shelf, reference.PINS):
            self._mark_shelf(view.shelf)
        self.title.show_card(view)
        for button in (self.share, self.write, self.pin):
            button.show()
        self.put.setHidden(not (view.playable or view.usable))
        self._heading.show()
        if view.pinned != self._shows_pinned:
            self._shows_pinned = view.pinned
            self.pin.setIcon(icons.icon("pin", theme.colors.gold if view.pinned else ""))
            text.tip(self.pin, "Unpin this card" if view.pinned else "Pin this card")
        self.note.turn_to(
            subjects.of_card(view.id, "note"), view.note, lambda typed: MarkCard(card=view.id, note=typed)
        )
        self.page.turn_to(
            subjects.of_card(view.id, "page"), view.book_page, lambda typed: MarkCard(card=view.id, page=typed)
        )
        if self.note.property("unsaved"):
            self._own.show()

    def _show_page(self, title: str, html: str) -> None:
        self._save_note()
        self._close_book()
        self._set_view(None)
        self._shows_page = True
        self._unmark_shelf()
        self.title.show_title(title)
        self._heading.show()
        for widget in (self.put, self.share, self.write, self.pin, self._own):
            widget.hide()
        self.browser.show_html(html)

    def refresh(self) -> None:
        self._uses_books = False
        if self.view:
            view = reference.card(self._session.table, self.view.id)
            self._show_heading(view)
            self._offer_action()
            self._show_book_link()
            self.browser.refresh_card(view, self._pools(view))
        elif not self._shows_page:
            self._list_shelf()

    def _roll(self, pool: "CardPool") -> None:
        if pool.power:
            self._session.navigation.open_power(pool.who, pool.power, ())
        elif pool.request:
            self._session.navigation.open_roll(pool.who, pool.request)

    def _go_back(self) -> None:
        if not self._trail:
            self._show_shelf()
        elif isinstance(before := self._trail.pop(), BookPlace):
            self._show_book(before)
        else:
            self._save_note()
            self._show(reference.card(self._session.table, before))

    def _open_targets(self) -> None:
        if self.view and self.view.usable:
            if user := self._session.selection.subject:
                self._session.navigation.open_power(user, self.view.id, ())
        elif self.view:
            menu = Menu(self)
            drop_actions.add_targets(menu, self._session, self, self.view.id, self.put.below())
            menu.open_at(self.put.below())

    def _share(self) -> None:
        if self.view:
            show_to_players(self._session, self, ShowCard(card=self.view.id))

    def _toggle_pin(self) -> None:
        if self.view:
            self._session.do(MarkCard(card=self.view.id, pinned=not self.view.pinned))

    def _open_changes(self) -> None:
        if view := self.view:
            menu = Menu(self)
            menu.add("A note and page number", self._toggle_note)
            menu.add("Text from your book…", partial(self._paste, view))
            for clipping in view.clippings:
                remove = partial(self._session.do, UnmarkPage(mark=clipping.mark))
                menu.add(f"Remove the text from {clipping.citation}", remove)
            menu.addSeparator()
            menu.add(view.edit, partial(self._edit, view.id, False))
            menu.add("Copy as your own…", partial(self._edit, view.id, True))
            if view.drop:
                menu.add(view.drop, partial(self._session.do, DropCard(card=view.id)))
            menu.open_at(self.write.below())

    def _edit(self, card: str, as_copy: bool) -> None:
        from core.card_draft import CardDraft
        from gui.features.own_rules.editor import Editor

        Editor(self._session, self, CardDraft.of(self._session.table, card, as_copy)).open()

    def _paste(self, view: CardView) -> None:
        from gui.features.own_rules.packs import BookPopover

        popover = BookPopover(self._session, self, view)
        popover.open_at(on_screen(self.write), popover.words)

    def _toggle_note(self) -> None:
        self._own.setHidden(self._own.isVisible())
        if self._own.isVisible():
            self.note.setFocus()

    def _save_note(self) -> None:
        self.note.save()
        self.page.save()
