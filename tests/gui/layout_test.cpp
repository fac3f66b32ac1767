#include <QAbstractScrollArea>
#include <QMenu>
#include <QMenuBar>
#include <QScrollBar>
#include <QTabBar>

#include "engine/protocol/days.h"
#include "tests/gui/desk.h"

namespace daybook::test {
namespace {

constexpr QSize small_screen(1280, 720);
// A dialog also needs room for its title bar, and a menu hangs below the menu bar.
constexpr int tallest_popup = 660;

QString describeWidget(const QWidget& widget) {
  return QString("%1 “%2%3”")
      .arg(widget.metaObject()->className(), widget.accessibleName(),
           widget.property("text").toString());
}

bool isUnnamedControl(const QWidget& widget) {
  const auto* button = qobject_cast<const QAbstractButton*>(&widget);
  return widget.focusProxy() == nullptr && (widget.focusPolicy() & Qt::TabFocus) != 0 &&
         widget.accessibleName().isEmpty() && (button == nullptr || button->text().isEmpty());
}

bool isClipped(const QWidget& widget) {
  if (const auto* label = qobject_cast<const QLabel*>(&widget)) {
    return label->wordWrap()
               ? label->heightForWidth(label->width()) > label->height()
               // One with a greatest width is cut short on purpose.
               : std::min(label->sizeHint().width(), label->maximumWidth()) > label->width();
  }
  if (const auto* field = qobject_cast<const QLineEdit*>(&widget)) {
    return field->fontMetrics().horizontalAdvance(field->placeholderText()) + 48 > field->width() &&
           !field->placeholderText().isEmpty();
  }
  if (const auto* table = qobject_cast<const console::TableView*>(&widget)) {
    // A transaction may have any number of fields.
    return table->horizontalScrollBar()->maximum() > 0 && table->objectName() != "data";
  }
  const auto* tabs = qobject_cast<const QTabBar*>(&widget);
  for (int tab = 0; tabs != nullptr && tab < tabs->count(); ++tab) {
    if (tabs->isTabVisible(tab) && !tabs->rect().contains(tabs->tabRect(tab))) {
      return true;
    }
  }
  const bool of_text = widget.inherits("QPushButton") || widget.inherits("QTabBar");
  return of_text && widget.size().expandedTo(widget.sizeHint()) != widget.size();
}

QStringList faultsIn(const QWidget& top) {
  QStringList faults;
  for (const QWidget* widget : top.findChildren<QWidget*>()) {
    if (!widget->isVisible() || widget->window() != &top) {
      continue;
    }
    const auto* label = qobject_cast<const QLabel*>(widget);
    const QRect place(widget->mapTo(&top, QPoint()), widget->size());
    if (isUnnamedControl(*widget)) {
      faults << describeWidget(*widget) + " has no name";
    }
    if (isClipped(*widget) || (!place.isEmpty() && !top.rect().contains(place))) {
      faults << describeWidget(*widget) + " is clipped";
    }
    if (label != nullptr && !label->text().isEmpty() && label->textFormat() != Qt::PlainText) {
      faults << describeWidget(*widget) + " may read markup";
    }
  }
  return faults;
}

bool hasLoaded(const QWidget& top) {
  return std::ranges::none_of(top.findChildren<console::TableView*>(), [](const auto* view) {
    return view->isVisible() && static_cast<console::TableModel*>(view->model())->state() ==
                                    console::TableModel::State::loading;
  });
}

}  // namespace

// A fault is text that is cut short, or a control that a screen reader cannot name.
#define TRY_NO_FAULTS(top) \
  QTRY_VERIFY2(hasLoaded(top) && faultsIn(top).isEmpty(), qPrintable(faultsIn(top).join("; ")))

class LayoutTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void everyPageOfANewSiteFits() {
    Desk desk(Desk::Start::welcome);
    TRY_NO_FAULTS(desk.window());
    desk.window().openSite(desk.folder());
    desk.awaitSite();
    checkPages(desk);
  }

  void everyPageAndDialogOfABusySiteWithAFailedCloseFits() {
    Desk desk(Desk::Start::welcome);
    desk.window().openDemo();
    desk.awaitSite();
    QTRY_COMPARE_WITH_TIMEOUT(desk.column("overview-links", "Site").size(), 3, 30'000);
    checkPages(desk);
    checkDialogs(desk);

    Client(desk.site().place().folder)
        .call(protocol::EndDay{desk.site().dayInHand().date, true, "a test"});
    QTRY_COMPARE_WITH_TIMEOUT(desk.site().dayInHand().state, DayState::complete_failed, 30'000);
    checkPages(desk);
  }

  void everyMenuFitsAndGivesEachLetterOnce() {
    Desk desk;
    const QList<QMenu*> menus = desk.window().menuBar()->findChildren<QMenu*>();
    QVERIFY(menus.size() >= 9);
    for (QMenu* menu : menus) {
      int height = 0;
      QSet<QKeySequence> letters;
      for (QAction* item : menu->actions()) {
        height += menu->actionGeometry(item).height();
        const QKeySequence letter = QKeySequence::mnemonic(item->text());
        QVERIFY2(letter.isEmpty() || !letters.contains(letter), qPrintable(item->text()));
        letters << letter;
      }
      QVERIFY2(height <= tallest_popup, qPrintable(menu->title()));
    }
  }

 private:
  static QList<QAction*> pagesOf(Desk& desk) {
    return desk.window().findChildren<QAction*>(QRegularExpression("^view\\.page"));
  }

  static void checkPages(Desk& desk) {
    QCOMPARE(pagesOf(desk).size(), 12);
    for (QAction* page : pagesOf(desk)) {
      page->trigger();
      TRY_NO_FAULTS(desk.window());
      for (QTabBar* tabs : desk.window().findChildren<QTabBar*>()) {
        for (int tab = tabs->count() - 1; tabs->isVisible() && tab >= 0; --tab) {
          tabs->setCurrentIndex(tab);
          TRY_NO_FAULTS(desk.window());
        }
      }
      QCOMPARE(desk.window().size(), small_screen);
      QCOMPARE(desk.window().minimumSizeHint().expandedTo(small_screen), small_screen);
    }
  }

  // Each command that asks for more, on the first page where it is enabled.
  static void checkDialogs(Desk& desk) {
    QSet<QString> seen{"site.open", "view.find"};
    for (QAction* page : pagesOf(desk)) {
      page->trigger();
      QTRY_VERIFY(hasLoaded(desk.window()));
      desk.key(Qt::Key_Down);
      QCoreApplication::processEvents();
      for (QAction* command :
           desk.window().findChildren<QAction*>(QRegularExpression(R"(^\w+\.\w+$)"))) {
        const bool asks =
            command->text().endsWith(u'…') || command->objectName() == "help.shortcuts";
        if (asks && command->isEnabled() && !seen.contains(command->objectName())) {
          seen << command->objectName();
          command->trigger();
          checkDialog(desk.prompt());
        }
      }
    }
    QVERIFY2(seen.size() > 25, qPrintable(seen.values().join(' ')));
  }

  static void checkDialog(console::Prompt& prompt) {
    const auto close = qScopeGuard([&prompt] { prompt.reject(); });
    TRY_NO_FAULTS(prompt);
    QVERIFY2(prompt.width() <= small_screen.width() && prompt.height() <= tallest_popup,
             qPrintable(prompt.windowTitle()));
  }
};

DAYBOOK_TEST(LayoutTest)

}  // namespace daybook::test

#include "layout_test.moc"
