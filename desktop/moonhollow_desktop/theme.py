"""The look of the whole window, in one place."""

from functools import cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from moonhollow.showing import palette
from moonhollow_desktop.art.resources import BODY_FONTS, TITLE_FONTS, load_resources

NIGHT, PANEL, RAISED, LINE = palette.NIGHT, palette.PANEL, palette.RAISED, palette.LINE
GOLD, INK, MUTED, FAINT = palette.GOLD, palette.INK, palette.MUTED, palette.FAINT
RED, GREEN, BLUE, VIOLET, PINK = (
    palette.RED,
    palette.GREEN,
    palette.BLUE,
    palette.VIOLET,
    palette.PINK,
)

_text_scale = 1.0

_STYLE = f"""
QToolTip {{ background: {RAISED}; color: {INK}; border: 1px solid {LINE}; padding: 6px; }}
QFrame[kind="bar"] {{ background: {NIGHT}; }}
QFrame[kind="panel"] {{ background: {PANEL}; }}
QFrame[kind="card"] {{
    background: rgba(22, 26, 44, 240); border: 1px solid {LINE}; border-radius: 14px; }}
QFrame[kind="tile"] {{ background: #1c2138; border: 1px solid #2b3150; border-radius: 12px; }}
QFrame[kind="stage"] {{
    background: #121525; border: 1px solid #a88b4c; border-radius: 16px; }}
QFrame[kind="note"] {{ background: #282838; border: 1px solid #6d603f; border-radius: 10px; }}

QPushButton {{
    background: {RAISED}; color: {INK}; border: 1px solid {LINE}; border-radius: 9px;
    padding: 8px 16px; outline: none; }}
QPushButton:hover {{ border-color: {GOLD}; }}
QPushButton:checked {{ border-color: {GOLD}; color: {GOLD}; }}
QPushButton[kind="primary"] {{ background: {GOLD}; color: {NIGHT}; border-color: {GOLD}; }}
QPushButton[kind="primary"]:hover {{ background: #ecca7d; }}
QPushButton[kind="danger"] {{ color: {RED}; border-color: #7d3d4c; background: #2b1c2c; }}
QPushButton[kind="quiet"] {{
    background: transparent; border-color: transparent; color: {MUTED}; padding: 4px 8px; }}
QPushButton[kind="quiet"]:hover, QPushButton[kind="quiet"]:checked {{ color: {GOLD}; }}
QPushButton[kind="quiet"]:checked {{ background: {RAISED}; }}
QPushButton[kind="toggle"] {{ padding: 5px 7px; }}
QPushButton[kind="toggle"]:checked {{ background: {GOLD}; color: {NIGHT}; }}
QPushButton:focus, QPushButton[kind]:focus {{ border-color: white; }}
QPushButton:disabled, QPushButton[kind]:disabled {{
    background: #1a1e32; color: {FAINT}; border-color: #272c47; }}
QPushButton[kind="quiet"]:disabled {{ background: transparent; border-color: transparent; }}

QLineEdit, QPlainTextEdit, QSpinBox, QComboBox {{
    background: {RAISED}; color: {INK}; border: 1px solid {LINE}; border-radius: 8px;
    padding: 5px 8px; selection-background-color: {GOLD}; selection-color: {NIGHT}; }}
QLineEdit:focus, QPlainTextEdit:focus, QSpinBox:focus, QComboBox:focus {{ border-color: {GOLD}; }}
QSpinBox:disabled, QComboBox:disabled {{ color: {FAINT}; background: {PANEL}; }}
QComboBox {{ combobox-popup: 0; }}
QComboBox::drop-down, QSpinBox::up-button, QSpinBox::down-button {{ border: none; width: 22px; }}
QComboBox::down-arrow, QSpinBox::down-arrow {{ image: url(:/controls/down.svg); width: 10px; }}
QSpinBox::up-arrow {{ image: url(:/controls/up.svg); width: 10px; }}
QComboBox QAbstractItemView, QMenu {{
    background: {RAISED}; color: {INK}; border: 1px solid {LINE}; padding: 4px; outline: none;
    selection-background-color: {GOLD}; selection-color: {NIGHT}; }}
QMenu::item {{ padding: 5px 22px 5px 12px; }}
QMenu::item:disabled {{ color: {MUTED}; }}
QMenu::item:enabled:selected {{ background: {GOLD}; color: {NIGHT}; }}
QCheckBox {{ spacing: 9px; outline: none; }}
QCheckBox:focus {{ color: {GOLD}; }}
QCheckBox::indicator {{
    width: 16px; height: 16px; border: 1px solid {FAINT}; border-radius: 5px;
    background: {RAISED}; }}
QCheckBox::indicator:checked {{
    background: {GOLD}; border-color: {GOLD}; image: url(:/controls/tick.svg); }}

QTextEdit, QScrollArea, QScrollArea > QWidget > QWidget {{ background: transparent; border: none; }}
QTableView {{
    background: transparent; border: none; outline: none; selection-background-color: {LINE};
    selection-color: {INK}; }}
QTableView::item {{ border-bottom: 1px solid {RAISED}; }}
QTableView::item:selected {{ background: {LINE}; }}
QHeaderView, QHeaderView::section {{
    background: transparent; color: {MUTED}; border: none; padding-bottom: 3px; }}
QTabWidget::pane {{ border: none; margin-top: 10px; }}
QTabBar {{ qproperty-drawBase: 0; outline: none; }}
QTabBar::tab {{
    color: {MUTED}; background: transparent; padding: 11px 10px 8px; margin: 0 2px;
    border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {GOLD}; border-bottom-color: {GOLD}; }}
QTabBar::tab:selected:focus {{ border-bottom-color: white; }}
QScrollBar:vertical {{ background: transparent; width: 12px; margin: 1px 1px 1px 4px; }}
QScrollBar:horizontal {{ background: transparent; height: 9px; margin: 1px; }}
QScrollBar::handle {{ background: #454c73; border-radius: 3px; min-height: 28px; min-width: 7px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; width: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QSlider {{ min-height: 20px; outline: none; }}
QSlider::groove:horizontal {{ background: {LINE}; height: 4px; border-radius: 2px; }}
QSlider::handle:horizontal {{
    background: {GOLD}; width: 16px; margin: -6px 0; border-radius: 8px; }}
QSlider::handle:horizontal:focus {{ background: white; }}
QProgressBar {{ background: {RAISED}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {GOLD}; border-radius: 3px; }}
"""


def set_text_size(percent: int) -> None:
    """For the widgets made from now on."""
    global _text_scale
    if _text_scale != percent / 100:
        _text_scale = percent / 100
        QApplication.setFont(body_font())


def allow_motion(allowed: bool) -> None:
    QApplication.setEffectEnabled(Qt.UIEffect.UI_General, allowed)


def motion_allowed() -> bool:
    return QApplication.isEffectEnabled(Qt.UIEffect.UI_General)


def body_font(pixels: float = 14, *, bold: bool = False) -> QFont:
    return _font(BODY_FONTS, pixels, bold)


def title_font(pixels: float) -> QFont:
    return _font(TITLE_FONTS, pixels, True)


def tinted(colour: str, alpha: float) -> QColor:
    tint = QColor(colour)
    tint.setAlphaF(alpha)
    return tint


def apply_theme(app: QApplication) -> None:
    load_resources()
    app.setStyle("Fusion")
    palette = QPalette(QColor(RAISED), QColor(NIGHT))
    role = QPalette.ColorRole
    for ink in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(ink, QColor(INK))
    palette.setColor(role.Base, QColor(PANEL))
    palette.setColor(role.PlaceholderText, QColor(FAINT).lighter(125))
    palette.setColor(role.Highlight, QColor(GOLD))
    palette.setColor(role.HighlightedText, QColor(NIGHT))
    app.setPalette(palette)
    app.setFont(body_font())


def style_window(window: QWidget) -> None:
    """Not the application: Qt would then restyle a screen's parts at each step of nesting them."""
    window.setStyleSheet(_STYLE)


def styled_size(widget: QWidget) -> QSize:
    """The size that a widget will want once it is in a window."""
    own = widget.styleSheet()
    widget.setStyleSheet(_STYLE + own)
    size = widget.sizeHint()
    widget.setStyleSheet(own)
    return size


@cache
def _typeface(families: tuple[str, ...]) -> QFont:
    """Setting the families costs more than all the rest of a label."""
    font = QFont()
    font.setFamilies(families)
    return font


def _font(families: tuple[str, ...], pixels: float, bold: bool) -> QFont:
    font = QFont(_typeface(families))
    font.setPixelSize(round(pixels * _text_scale))
    font.setBold(bold)
    return font
