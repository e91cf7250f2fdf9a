"""The style sheet. A widget picks its look with the property `look`."""

from PySide6.QtWidgets import QApplication, QWidget

from gui import theme
from gui.theme import icons, px

BASE = "Fusion"


def apply(application: QApplication) -> None:
    theme.load_fonts()
    refresh(application)


def refresh(application: QApplication) -> None:
    application.setPalette(theme.palette())
    application.setFont(theme.font())


def apply_stylesheet(window: QWidget) -> None:
    """Call it once the window is built: under a style sheet, each move into a layout restyles a widget."""
    window.setStyleSheet(_sheet())


def _sheet() -> str:
    c = theme.colors
    tick, arrow = ((icons.FOLDER / f"{name}.svg").as_posix() for name in ("box-tick", "box-arrow"))
    return f"""
QFrame[look=panel] {{ background: {c.panel}; }}
QFrame[look=bar] {{ background: {c.panel}; border-bottom: 1px solid {c.raised}; }}
QFrame[look=sheet] {{ background: {c.panel}; border-radius: 8px; }}
QFrame[look=card] {{ background: {c.raised}; border-radius: 8px; }}
QFrame[look=choice]:hover {{ background: {c.hover}; border-radius: 8px; }}
QFrame[look=action] {{ background: {c.panel}; border: 1px solid {c.aim}; border-radius: 8px; }}
QFrame[look=popover] {{ background: {c.raised}; border: 1px solid {c.outline}; border-radius: 9px; }}
QFrame[look=preview] {{ background: {c.raised}; border: 1px solid {c.aim}; border-radius: 9px; }}
QFrame[look=refusal] {{ background: {c.state}; border: 1px solid {c.marker}; border-radius: 9px; }}
QFrame[look=question] {{ background: {c.question}; border: 1px solid {c.question_line}; border-radius: 8px; }}
QFrame[look=offer] {{ border: 1px dashed {c.question_line}; border-radius: 8px; }}
QFrame[look=rule] {{ background: {c.line}; }}
QLabel[look=muted] {{ color: {c.muted}; }}
QLabel[look=warning] {{ color: {c.lethal}; }}
QPushButton {{ background: {c.raised}; border: 1px solid {c.line}; border-radius: 6px; padding: {px(5)}px {px(11)}px; }}
QPushButton:hover {{ background: {c.hover}; border-color: {c.outline}; }}
QPushButton:disabled {{ color: {c.faint}; }}
QPushButton::menu-indicator {{ width: 0; }}
QPushButton[look=primary] {{ background: {c.accent}; border-color: {c.accent}; color: {c.on_accent}; }}
QPushButton[look=primary]:hover {{ background: {c.accent_hover}; }}
QPushButton[look=primary]:disabled {{ background: {c.raised}; border-color: {c.line}; color: {c.faint}; }}
QPushButton[look=flat] {{ background: transparent; border-color: transparent; padding: {px(4)}px; text-align: left; }}
QPushButton[look=flat]:hover {{ background: {c.hover}; }}
QPushButton[look=link], QPushButton[look=heading] {{ background: transparent; border-color: transparent; }}
QPushButton[look=link] {{ color: {c.link}; padding: 0 {px(5)}px; }}
QPushButton[look=heading] {{ color: {c.muted}; padding: 0; text-align: left; }}
QPushButton[look=link]:hover, QPushButton[look=heading]:hover {{ background: {c.hover}; }}
QPushButton[look=small] {{ padding: {px(3)}px {px(7)}px; }}
QPushButton[look=small]:checked {{ background: {c.place}; border-color: {c.link}; color: {c.on_place}; }}
QPushButton[look=tiny] {{
    background: transparent; border-color: transparent; border-radius: 4px; color: {c.muted}; padding: 0;
}}
QPushButton[look=tiny]:hover {{ background: {c.hover}; }}
QPushButton[look=tiny]:checked {{ background: {c.place}; color: {c.on_place}; }}
QPushButton[look=tab] {{
    background: transparent; border: none; border-bottom: 2px solid transparent; border-radius: 0;
    color: {c.muted}; padding: {px(5)}px 0;
}}
QPushButton[look=tab]:hover {{ color: {c.text}; }}
QPushButton[look=tab]:checked {{ color: {c.text}; border-color: {c.marker}; }}
QPushButton:focus, QPushButton[look]:focus {{ border-color: {c.link}; outline: none; }}
QTabBar {{ outline: none; }}
QTabBar::tab {{
    background: transparent; border: none; border-bottom: 2px solid transparent;
    color: {c.muted}; padding: {px(5)}px 0; margin-right: {px(11)}px;
}}
QTabBar[look=slim]::tab {{ padding: 0 0 {px(2)}px 0; margin-right: {px(14)}px; }}
QTabBar[look=tight]::tab {{ margin-right: {px(9)}px; }}
QTabBar::tab:last, QTabBar[look=tight]::tab:last, QTabBar::tab:only-one {{ margin-right: 0; }}
QTabBar::tab:hover {{ color: {c.text}; }}
QTabBar::tab:selected {{ color: {c.text}; border-color: {c.marker}; }}
QTabBar::tab:selected:focus {{ border-color: {c.link}; }}
QLineEdit, QPlainTextEdit, QComboBox, QSpinBox {{
    background: {c.ground}; border: 1px solid {c.line}; border-radius: 6px; padding: {px(4)}px {px(6)}px;
    selection-background-color: {c.place}; selection-color: {c.text};
}}
QLineEdit:focus, QPlainTextEdit:focus, QComboBox:focus, QSpinBox:focus {{ border-color: {c.link}; }}
QLineEdit[unsaved=true], QPlainTextEdit[unsaved=true] {{ border-color: {c.marker}; }}
QLineEdit[look=small], QSpinBox {{ padding: {px(1)}px; border-radius: 4px; }}
QComboBox {{ combobox-popup: 0; }}
QComboBox::drop-down {{ border: none; width: {px(20)}px; }}
QComboBox::down-arrow {{ image: url("{arrow}"); width: {px(13)}px; height: {px(13)}px; }}
QComboBox QAbstractItemView {{
    background: {c.raised}; border: 1px solid {c.outline}; outline: none;
    selection-background-color: {c.place}; selection-color: {c.text};
}}
QCheckBox {{ spacing: {px(7)}px; }}
QCheckBox::indicator {{ width: {px(13)}px; height: {px(13)}px; border: 1px solid {c.outline}; border-radius: 3px; }}
QCheckBox::indicator:checked {{ background: {c.ticked}; border-color: {c.link}; image: url("{tick}"); }}
QCheckBox::indicator:hover, QCheckBox::indicator:focus {{ border-color: {c.text}; }}
QProgressBar {{ background: {c.line}; border: none; border-radius: 3px; }}
QProgressBar::chunk {{ background: {c.link}; border-radius: 3px; }}
QMenuBar {{ background: {c.raised}; color: {c.muted}; font-size: {px(12)}px; padding-left: {px(4)}px; }}
QMenuBar::item {{ background: transparent; padding: {px(3)}px {px(8)}px; }}
QMenuBar::item:selected {{ background: {c.hover}; color: {c.text}; }}
QMenuBar::item:disabled {{ color: {c.outline}; }}
QMenu {{ font-size: {px(13)}px; }}
QMenu {{ background: {c.raised}; border: 1px solid {c.line}; padding: {px(4)}px; menu-scrollable: 1; }}
QMenu::item {{ padding: {px(5)}px {px(22)}px {px(5)}px {px(10)}px; border-radius: 4px; }}
QMenu::item:selected {{ background: {c.place}; color: {c.on_place}; }}
QMenu::item:disabled {{ color: {c.faint}; }}
QMenu::separator {{ height: 1px; background: {c.line}; margin: {px(4)}px {px(6)}px; }}
QToolTip {{ font-size: {px(13)}px; }}
QToolTip {{ background: {c.raised}; color: {c.text}; border: 1px solid {c.outline}; padding: {px(4)}px; }}
QScrollArea, QListView, QTextBrowser, QFrame[look=clear] {{ background: transparent; border: none; outline: none; }}
QTreeView {{ background: transparent; border: none; outline: none; selection-background-color: {c.place}; }}
QTreeView::item {{ padding: {px(2)}px 0; }}
QTreeView::item:selected {{ background: {c.place}; color: {c.on_place}; }}
QScrollBar:vertical {{ background: transparent; width: {px(9)}px; }}
QScrollBar:horizontal {{ background: transparent; height: {px(9)}px; }}
QScrollBar::handle {{ background: {c.outline}; border-radius: 2px; margin: 2px; min-height: 24px; min-width: 24px; }}
QScrollBar::handle:hover {{ background: {c.muted}; }}
QScrollArea[look=list] {{ border: 1px solid {c.line}; border-radius: 6px; }}
QScrollBar::handle:disabled {{ background: transparent; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; width: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
QSplitter::handle {{ background: transparent; }}
QSplitter::handle:hover {{ background: {c.line}; }}
"""
