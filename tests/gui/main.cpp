#include <QApplication>

#include "tests/support/suite.h"

int main(int argc, char** argv) {
  qputenv("QT_QPA_PLATFORM", "offscreen");
  QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedKingdom));
  const QApplication application(argc, argv);
  return daybook::test::runNamedTest(argc, argv);
}
