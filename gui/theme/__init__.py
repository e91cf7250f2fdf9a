"""Colours, fonts and sizes."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette

import resources

BODY = "Inter"
DISPLAY = "Cormorant Garamond"


@dataclass(frozen=True)
class Colors:
    ground: str = "#121115"
    panel: str = "#1b1a21"
    raised: str = "#26242f"
    hover: str = "#322f3d"
    line: str = "#3b3847"
    outline: str = "#6c6880"
    text: str = "#e9e5dd"
    muted: str = "#a29eae"
    faint: str = "#75717f"
    link: str = "#8fbcdb"
    accent: str = "#ab2937"
    accent_hover: str = "#c23343"
    on_accent: str = "#ffffff"
    active: str = "#2f1b22"
    marker: str = "#d6404f"
    selected: str = "#232a38"
    aim: str = "#ff9d42"
    aimed: str = "#2c2018"
    gold: str = "#e8b05a"
    question: str = "#272114"
    question_line: str = "#7d6730"
    bashing: str = "#dccb9f"
    lethal: str = "#f2706a"
    aggravated: str = "#ffa23e"
    personal: str = "#412c47"
    on_personal: str = "#e8cdf2"
    place: str = "#1e3748"
    on_place: str = "#b1d6ee"
    state: str = "#4a2027"
    on_state: str = "#ffc2bd"


colors = Colors()


def px(size: float) -> int:
    """A length in the layout, in pixels at the base text size."""
    return round(size)


@cache
def font(size: int = 13, strong: bool = False, display: bool = False, italic: bool = False) -> QFont:
    made = QFont()
    made.setFamilies([DISPLAY, BODY] if display else [BODY])
    made.setPixelSize(px(size))
    made.setWeight(QFont.Weight.DemiBold if strong or display else QFont.Weight.Normal)
    made.setItalic(italic)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


@cache
def load_fonts() -> None:
    for path in sorted((resources.ROOT / "fonts").glob("*.?tf")):
        QFontDatabase.addApplicationFont(str(path))


def palette() -> QPalette:
    role = QPalette.ColorRole
    roles = {
        colors.ground: (role.Window, role.Base, role.Shadow, role.Dark),
        colors.panel: (role.AlternateBase,),
        colors.raised: (role.Button, role.ToolTipBase, role.Midlight),
        colors.line: (role.Mid, role.Light),
        colors.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.BrightText),
        colors.muted: (role.PlaceholderText,),
        colors.link: (role.Link, role.LinkVisited),
        colors.accent: (role.Highlight, role.Accent),
        colors.on_accent: (role.HighlightedText,),
    }
    made = QPalette()
    for color, names in roles.items():
        for name in names:
            made.setColor(name, QColor(color))
    for name in (role.WindowText, role.Text, role.ButtonText, role.PlaceholderText):
        made.setColor(QPalette.ColorGroup.Disabled, name, QColor(colors.faint))
    return made
