#include "views/theme/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QMenuBar>
#include <QProxyStyle>
#include <QWidget>

#include "views/theme/icons.h"

namespace daybook::console {
namespace {

const Colours light_colours{.canvas = 0xf4f5f7,
                            .surface = 0xffffff,
                            .hover = 0xeff1f4,
                            .hairline = 0xeceff2,
                            .line = 0xdde1e7,
                            .outline = 0xc5ccd6,
                            .text = 0x1b2430,
                            .muted = 0x5d6978,
                            .faint = 0x9aa3af,
                            .accent = 0x1a5fd0,
                            .accent_wash = 0xe6eefb,
                            .warning = 0x9a5700,
                            .warning_wash = 0xfff4df,
                            .danger = 0xc21f1f,
                            .danger_wash = 0xfdecec};

const Colours dark_colours{.canvas = 0x11151b,
                           .surface = 0x1a2029,
                           .hover = 0x242c37,
                           .hairline = 0x252c37,
                           .line = 0x2d3542,
                           .outline = 0x3f4a5a,
                           .text = 0xe4e8ee,
                           .muted = 0x9aa5b4,
                           .faint = 0x606b7a,
                           .accent = 0x74abff,
                           .accent_wash = 0x213350,
                           .warning = 0xf0b34d,
                           .warning_wash = 0x322918,
                           .danger = 0xff817d,
                           .danger_wash = 0x381f24};

const Colours* current_colours = &light_colours;

constexpr auto style_rules = R"(
QMenuBar, QMenu, QToolTip { font-family: Inter; font-size: 13px; }
QMenuBar { background: @surface; border-bottom: 1px solid @line; padding: 1px 6px; }
QMenuBar::item { padding: 4px 9px; border-radius: 4px; }
QMenuBar::item:selected { background: @hover; }
QMenu { background: @surface; border: 1px solid @outline; padding: 4px; }
QMenu::item { padding: 6px 20px 6px 10px; border-radius: 4px; }
QMenu::item:selected { background: @wash; color: @text; }
QMenu::item:disabled { color: @faint; }
QMenu::icon, QMenu::indicator { left: 6px; width: 16px; height: 16px; }
QMenu::indicator:checked { image: url(:/icons/check-lg.svg); }
QMenu::right-arrow { image: url(:/icons/chevron-right.svg); width: 10px; height: 10px; right: 6px; }
QMenu::separator { height: 1px; background: @line; margin: 4px 0; }
QToolTip { background: @surface; color: @text; border: 1px solid @outline; padding: 4px; }
QFrame[look=card] { background: @surface; border: 1px solid @line; border-radius: 8px; }
QFrame[look=panel] { background: @surface; border-right: 1px solid @line; }
QFrame[look=footer] { background: @surface; border-top: 1px solid @line; }
QDialog { background: @surface; border: 1px solid @outline; }
QPushButton, QLineEdit, QComboBox, QAbstractSpinBox { background: @surface; color: @text;
  border: 1px solid @outline; border-radius: 6px; min-height: 26px; padding: 0 8px; outline: 0; }
QPlainTextEdit { background: @surface; border: 1px solid @outline; border-radius: 6px; }
QPushButton { padding: 0 12px; }
QPushButton:hover { background: @hover; }
QPushButton:pressed, QPushButton:checked { background: @wash; }
QPushButton:focus, QLineEdit:focus, QComboBox:focus, QAbstractSpinBox:focus,
  QPlainTextEdit:focus { border-color: @accent; }
QPushButton[look=primary] { background: @accent; border-color: @accent; color: @surface; }
QPushButton[look=danger] { background: @danger; border-color: @danger; color: @surface; }
QPushButton[look=primary]:focus, QPushButton[look=danger]:focus { border-color: @text; }
QPushButton:disabled, QLineEdit:disabled, QComboBox:disabled, QAbstractSpinBox:disabled {
  background: transparent; border-color: @line; color: @faint; }
QPushButton[look=link] { background: transparent; border-color: transparent; color: @accent;
  padding: 0 6px; }
QPushButton[look=link]:hover { text-decoration: underline; }
QPushButton[look=link]:disabled { color: @faint; }
QPushButton[look=link]:focus { border-color: @accent; }
QPushButton[look=field] { color: @muted; text-align: left; padding: 0 8px; }
QBalloonTip QLabel { color: black; }
QBalloonTip QPushButton { background: transparent; border: none; min-height: 0; padding: 0; }
QPlainTextEdit[look=bare], QTextBrowser[look=bare] { background: @surface; border: none; }
QPlainTextEdit[look=output] { background: @canvas; border-color: @hairline; }
QPlainTextEdit[look=output]:focus { border-color: @accent; }
QLineEdit[look=search] { padding: 0; }
QLineEdit[look=bare] { border: none; background: transparent; min-height: 36px; }
QComboBox { combobox-popup: 0; }
QComboBox::drop-down, QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { border: none;
  width: 24px; }
QComboBox::down-arrow, QAbstractSpinBox::down-arrow { image: url(:/icons/chevron-down.svg);
  width: 10px; height: 10px; }
QAbstractSpinBox::up-arrow { image: url(:/icons/chevron-up.svg); width: 10px; height: 10px; }
QComboBox QAbstractItemView { background: @surface; border: 1px solid @outline; outline: 0;
  selection-background-color: @wash; selection-color: @text; }
QTableView { background: transparent; border: none; outline: 0; }
QHeaderView { background: transparent; }
QHeaderView::section { background: transparent; color: @muted; border: none;
  border-bottom: 1px solid @line; padding: 5px 8px; }
QTabBar { outline: 0; }
QTabBar::tab { color: @muted; padding: 6px 0; margin-right: 16px;
  border-bottom: 2px solid transparent; }
QTabBar::tab:hover { color: @text; }
QTabBar::tab:selected { color: @accent; border-color: @accent; }
QTabBar::tab:focus { background: @wash; }
QProgressBar { background: @hairline; border: none; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: @accent; border-radius: 3px; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: @outline; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: @faint; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page, QAbstractScrollArea::corner { background: none;
  border: none; }
)";

QString styleSheetFor(const Colours& set) {
  const std::initializer_list<std::pair<const char*, QColor>> names{
      {"@surface", set.surface}, {"@hover", set.hover},      {"@hairline", set.hairline},
      {"@line", set.line},       {"@outline", set.outline},  {"@text", set.text},
      {"@muted", set.muted},     {"@faint", set.faint},      {"@accent", set.accent},
      {"@danger", set.danger},   {"@wash", set.accent_wash}, {"@canvas", set.canvas}};
  QString sheet = style_rules;
  for (const auto& [name, colour] : names) {
    sheet.replace(name, colour.name());
  }
  return sheet;
}

QPalette paletteFor(const Colours& set) {
  QPalette palette(set.text, set.surface, set.surface, set.outline, set.line, set.text, set.surface,
                   set.surface, set.canvas);
  palette.setColor(QPalette::AlternateBase, set.canvas);
  palette.setColor(QPalette::Highlight, set.accent);
  palette.setColor(QPalette::HighlightedText, set.surface);
  palette.setColor(QPalette::Link, set.accent);
  palette.setColor(QPalette::PlaceholderText, set.muted);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(QPalette::Disabled, role, set.faint);
  }
  return palette;
}

// Fusion, less its ornaments.
class QuietStyle : public QProxyStyle {
 public:
  QuietStyle() : QProxyStyle("Fusion") {}

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* result) const override {
    // The menu bar has the focus only while it is worked from the keyboard.
    if (hint == SH_UnderlineShortcut) {
      return qobject_cast<QMenuBar*>(QApplication::focusWidget()) != nullptr ? 1 : 0;
    }
    const bool ornament =
        hint == SH_EtchDisabledText || hint == SH_DialogButtonBox_ButtonsHaveIcons;
    return ornament ? 0 : QProxyStyle::styleHint(hint, option, widget, result);
  }

  QIcon standardIcon(StandardPixmap name, const QStyleOption* option,
                     const QWidget* widget) const override {
    return name == SP_LineEditClearButton ? iconFor(Icon::x_lg, Tone::muted)
                                          : QProxyStyle::standardIcon(name, option, widget);
  }
};

}  // namespace

QColor Colours::ink(Tone tone) const {
  const std::array inks{text, muted, accent, warning, danger};
  return inks.at(static_cast<std::size_t>(tone));
}

QColor Colours::wash(Tone tone) const {
  const std::array washes{surface, surface, accent_wash, warning_wash, danger_wash};
  return washes.at(static_cast<std::size_t>(tone));
}

void applyTheme(Appearance appearance) {
  // Only the first palette is the desktop's.
  static const bool desktop_is_dark = [] {
    const bool is_dark = QApplication::palette().window().color().lightness() < 128;
    QApplication::setStyle(new QuietStyle);
    QApplication::setFont(fontFor(TextStyle::body));
    return is_dark;
  }();
  const bool dark =
      appearance == Appearance::dark || (appearance == Appearance::system && desktop_is_dark);
  current_colours = dark ? &dark_colours : &light_colours;
  QApplication::setPalette(paletteFor(colours()));
  qApp->setStyleSheet(styleSheetFor(colours()));
}

const Colours& colours() {
  return *current_colours;
}

QFont fontFor(TextStyle style) {
  static const auto fonts = [] {
    const auto make = [](int pixels, QFont::Weight weight) {
      QFont font("Inter");
      font.setStyleHint(QFont::SansSerif);
      font.setHintingPreference(QFont::PreferVerticalHinting);
      font.setPixelSize(pixels);
      font.setWeight(weight);
      return font;
    };
    QFont code = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    code.setStyleHint(QFont::Monospace);
    code.setPixelSize(12);
    return std::array{make(12, QFont::Normal),
                      make(12, QFont::Medium),
                      make(13, QFont::Normal),
                      make(13, QFont::DemiBold),
                      make(19, QFont::DemiBold),
                      make(24, QFont::DemiBold),
                      code};
  }();
  return fonts.at(static_cast<std::size_t>(style));
}

void setLook(QWidget* widget, const char* look) {
  widget->setProperty("look", QString(look));
  if (widget->testAttribute(Qt::WA_WState_Polished)) {
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
  }
}

bool showsFocus(const QWidget& widget) {
  return widget.hasFocus() && widget.window()->testAttribute(Qt::WA_KeyboardFocusChange);
}

}  // namespace daybook::console
